//! The `actions` command, which lists the legal actions and groups them when there are many.

use super::Prompt;
use super::play::spelt;
use super::words::misuse;
use crate::kernel::{Action, Coord, Kind, Node, Result, Squares};
use crate::view::text::{self, counted};

/// Up to this many actions are listed without groups.
const FEW: usize = 12;
/// A larger group than this is only summarised, unless the user has asked for it.
const MANY: usize = 48;

impl Prompt {
    pub(super) fn actions(&mut self, filter: &str) -> Result<()> {
        let now = self.known();
        let mut actions = chosen(&now, filter)?;
        actions.retain(|_| self.session.concession().is_none());
        if self.screen().is_none() {
            let ids = now.sorted_ids(&actions);
            self.say(if ids.is_empty() { "none".into() } else { text::wrapped("", ids, 0, 80) });
            return Ok(());
        }
        if actions.is_empty() {
            self.say(format!("none ({})", self.status()));
            return Ok(());
        }
        if !filter.is_empty() && !self.viewer().is_page() {
            let mut squares = Squares::default();
            let ends = actions.iter().flat_map(|action| [action.from(), action.to()]);
            ends.flatten().for_each(|square| squares.insert(square));
            self.show_board(Some(squares));
        }
        if actions.len() <= FEW {
            self.say(text::wrapped("", names(&now, &actions), 0, self.columns()));
            return Ok(());
        }
        let groups = grouped(&now, &actions);
        let is_summed = |group: &[Action]| filter.is_empty() && group.len() > MANY;
        let row = |(title, group): &(String, Vec<Action>)| match is_summed(group) {
            true => (title.clone(), summary(&now, group)),
            false => (title.clone(), names(&now, group).join(" ")),
        };
        self.said.push(text::table(&groups.iter().map(row).collect::<Vec<_>>(), self.columns()));
        let more = match groups.iter().any(|(_, group)| is_summed(group)) {
            true => " For all of one piece's, write `actions SQUARE` or `actions LETTER`.",
            false => "",
        };
        self.hint(format!("{}.{more}", counted(actions.len(), "action")));
        Ok(())
    }
}

/// The actions that a filter selects. A square selects the actions from it, or else those to it,
/// and a letter selects the actions of that kind of piece.
fn chosen(node: &Node, filter: &str) -> Result<Vec<Action>> {
    let board = node.position().board();
    let those = |wanted: &dyn Fn(&Action) -> bool| -> Vec<Action> {
        node.actions().iter().copied().filter(wanted).collect()
    };
    if filter.is_empty() {
        return Ok(node.actions().into());
    }
    if let Some(at) = board.parse(filter) {
        let wanted = board.label(board.locate(at)?);
        let is_there = |square: Option<_>| square.is_some_and(|it| board.label(it) == wanted);
        let own = those(&|action| is_there(action.from()));
        return Ok(if own.is_empty() { those(&|action| is_there(action.to())) } else { own });
    }
    let kind = Kind::parse(&filter.to_uppercase())
        .map_err(|_| misuse("actions", "takes a square or a piece's letter"))?;
    node.rules().schema().check_kind(kind)?;
    Ok(those(&|action| action.kind() == Some(kind)))
}

fn names(node: &Node, actions: &[Action]) -> Vec<String> {
    let mut actions = actions.to_vec();
    let at = |square: Option<_>| square.map(|it| node.position().board().coord(it));
    let place = |square| at(square).map(|at| (at.file, at.rank));
    actions.sort_by_cached_key(|it| (place(it.from()), place(it.to()), node.id(*it)));
    actions.into_iter().map(|action| spelt(node, action)).collect()
}

/// Groups actions by piece, and in real time by side first.
fn grouped(node: &Node, actions: &[Action]) -> Vec<(String, Vec<Action>)> {
    let (rules, mut groups) = (node.rules(), Vec::<(String, Vec<Action>)>::new());
    let order = |kind| rules.pieces().iter().position(|piece| Some(piece.kind) == kind);
    let mut actions = actions.to_vec();
    actions.sort_by_key(|it| (it.kind().is_none(), it.side(), it.is_drop(), order(it.kind())));
    for action in actions {
        let piece = action.kind().and_then(|kind| rules.piece(kind));
        let mut title =
            piece.map_or("other".into(), |piece| format!("{} {}", piece.kind, piece.name));
        if action.is_drop() {
            title += &format!(" ({})", rules.hands().unwrap_or("hand"));
        }
        if node.position().is_simultaneous() && piece.is_some() {
            title = format!("{} {title}", rules.side_name(action.side()));
        }
        match groups.iter_mut().find(|(known, _)| *known == title) {
            Some((_, group)) => group.push(action),
            None => groups.push((title, vec![action])),
        }
    }
    groups
}

fn summary(node: &Node, group: &[Action]) -> String {
    const EXAMPLES: usize = 3;
    let board = node.position().board();
    let mut origins: Vec<Coord> =
        group.iter().filter_map(|it| Some(board.label(it.from()?))).collect();
    origins.sort();
    origins.dedup();
    let origins: Vec<String> = origins.iter().map(Coord::to_string).collect();
    let from =
        if origins.is_empty() { String::new() } else { format!(" from {}", origins.join(" ")) };
    let examples = names(node, &group[..EXAMPLES]).join(" ");
    format!("{}{from}, such as {examples}", counted(group.len(), "action"))
}
