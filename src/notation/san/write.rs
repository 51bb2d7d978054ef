//! The shortest SAN that reads back as the same action.

use super::pattern::{is_unlettered, own_spelling, remark, tidy};
use super::read::{candidates, tags};
use crate::game::{NULL_MOVE, REFUSED};
use crate::kernel::{Action, Node, Result};
use crate::notation::pgn;

/// A playable action in SAN, with its sign for check or mate. Where SAN cannot say it, its id.
pub fn write(node: &Node, action: Action) -> Result<String> {
    write_played(node, action, &node.play(action)?)
}

/// As [`write`], for a caller that already has the node after the action.
pub fn write_played(before: &Node, action: Action, after: &Node) -> Result<String> {
    let text = unsigned(before, action);
    if action.kind().is_none() || !after.position().gives_check(action.side())? {
        return Ok(text);
    }
    let mates = after.outcome().is_some_and(|outcome| outcome.winners().contains(action.side()));
    let signed = format!("{text}{}", if mates { '#' } else { '+' });
    // After an id, a `+` may mean a promotion.
    Ok(if names(before, action, &signed) { signed } else { text })
}

/// As [`write_played`], as one word of a record, which reads back as this action.
pub fn write_recorded(before: &Node, action: Action, after: &Node) -> Result<String> {
    let word = write_played(before, action, after)?.split_whitespace().collect::<String>();
    let is_fit = pgn::is_one_move(&word) && names(before, action, &word);
    let id = before.id(action);
    Ok(match is_fit {
        true => word,
        false if id == NULL_MOVE || names(before, action, &id) => pgn::guarded(id),
        false => format!(":{id}"),
    })
}

/// An action's SAN without what its rule adds for the reader, as snapshots hold it.
pub fn without_remark(node: &Node, action: Action, text: &str) -> String {
    remark(node.rules(), action).map_or(text.into(), |remark| text.replacen(remark, "", 1))
}

pub(super) fn unsigned(node: &Node, action: Action) -> String {
    if let Some((view, attempt)) = node.refused(action) {
        return unsigned(&view, attempt) + REFUSED;
    }
    let own = own_spelling(node.rules(), action).map(str::to_owned);
    let usual =
        (own.is_none() && !node.rules().is_pass(action)).then(|| spellings(node, action)).flatten();
    let mut texts = own.into_iter().chain(usual.into_iter().flatten());
    texts.find(|text| names(node, action, text)).unwrap_or_else(|| node.id(action))
}

fn names(node: &Node, action: Action, text: &str) -> bool {
    candidates(node, &tidy(text))[..] == [action]
}

/// A move on the board, with more and more of its origin.
fn spellings(node: &Node, action: Action) -> Option<Vec<String>> {
    let board = node.position().board();
    let (kind, from, to) = (action.kind()?, board.label(action.from()?), board.label(action.to()?));
    let unlettered = is_unlettered(node.rules(), kind);
    let letter = if unlettered { String::new() } else { kind.to_string() };
    let sign = if action.is_capture() { "x" } else { "" };
    let mut rest: String =
        node.via(action).iter().map(|&it| format!("{sign}{}", board.label(it))).collect();
    // After a stop on the way, an `x` before the target says that a chain goes on or a piece is taken there.
    let rule = node.rules().action_rule(action);
    let takes_there = rule.chain.is_some() && rule.onward.is_none()
        || node.victims(action).any(|it| Some(it) == action.to());
    rest += &format!("{}{to}", if rest.is_empty() || takes_there { sign } else { "-" });
    rest.extend(action.becomes().map(|kind| format!("={kind}")));
    rest.extend(Some(tags(node, action)).filter(|it| !it.is_empty()).map(|it| format!(":{it}")));
    rest.extend(remark(node.rules(), action));

    // Numbered squares are written as in draughts: `32-28`, and a chain by its ends where that will do.
    if from.is_number() || to.is_number() {
        let by_ends = format!("{from}{}{to}", if sign.is_empty() { "-" } else { sign });
        let dash = if rest.starts_with('x') { "" } else { "-" };
        return Some(vec![by_ends, format!("{from}{dash}{rest}")]);
    }
    let needs_file = unlettered && (action.is_capture() || from.file != to.file);
    let origins = [
        (!needs_file).then(String::new),
        Some(from.file_letter().to_string()),
        // A word that begins with a digit would pass for a move number.
        (!unlettered).then(|| from.number().to_string()),
        Some(from.to_string()),
    ];
    Some(
        origins
            .into_iter()
            .flatten()
            .map(move |origin| format!("{letter}{origin}{rest}"))
            .collect(),
    )
}
