//! Moves and positions as Fairy-Stockfish spells them for UCI and XBoard.
//!
//! A move is all that a side does before its opponent's turn, with commas between the actions. An
//! action that Fairy-Stockfish has no spelling for keeps its id.

pub mod fen;
pub mod setup;

use std::collections::HashMap;

use crate::game::{NULL_MOVE, PASS};
use crate::kernel::{Action, Body, Fault, Kinds, Node, Phase, Result, Rules, Square};
use crate::notation::declared::Role;

#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect {
    /// Castling is the king's move onto its rook.
    pub is_960: bool,
    pub is_xboard: bool,
    /// The kinds for which a pass is written, unless those are the royal ones.
    pub kings: Option<Kinds>,
}

/// How a wall is spelt, where it is not an action that follows the move.
#[derive(Clone, Copy, PartialEq)]
enum Wall {
    Trail,
    InPlaceOfMove,
}

fn wall(rules: &Rules) -> Option<Wall> {
    match &rules.iter().find(|(_, rule)| rule.name == Role::Wall.holder(rules))?.1.body {
        Body::Trigger { .. } => Some(Wall::Trail),
        Body::Action(rule)
            if rules.phases()[usize::from(*rule.phase.get())].name == Phase::MAIN =>
        {
            Some(Wall::InPlaceOfMove)
        }
        _ => None,
    }
}

fn is_pass(node: &Node, action: Action) -> bool {
    let rule = node.rules().action_rule(action);
    node.rules().is_pass(action) || rule.tag.as_deref() == Some(PASS) && action.to().is_none()
}

/// Whether the side that has just acted has more to do.
pub fn goes_on(action: Action, next: &Node) -> bool {
    !next.playable().is_empty() && next.position().flow().side == action.side()
}

impl Dialect {
    /// XBoard counts ten ranks from 0, and knows no game's own names.
    pub fn square(self, node: &Node, square: Square) -> String {
        let board = node.position().board();
        let at = board.cell(square).address;
        match (self.is_xboard && board.is_plain() && board.layers() == 1, board.ranks()) {
            (true, 10) => format!("{}{}", at.file_letter(), at.rank),
            (true, _) => at.to_string(),
            (false, _) => board.label(square).to_string(),
        }
    }

    /// Each playable action with its text. `previous` is the action before it in the same move.
    pub fn actions(self, node: &Node, previous: Option<Action>) -> Result<Vec<(String, Action)>> {
        let wall = wall(node.rules());
        let spell = |dialect: Self, action| dialect.action(node, action, previous, wall);
        let spelt = node.playable().iter().map(|&action| Ok((spell(self, action)?, action)));
        let mut spelt = spelt.collect::<Result<Vec<_>>>()?;
        let mut counts = HashMap::<String, usize>::new();
        spelt.iter().for_each(|(text, _)| *counts.entry(text.clone()).or_default() += 1);
        for (text, action) in spelt.iter_mut().filter(|(text, _)| counts[text] > 1) {
            let onto_rook = spell(Self { is_960: true, ..self }, *action)?;
            if onto_rook != *text {
                *text = onto_rook;
            } else if !node.tags(*action).is_empty() || action.becomes().is_some() {
                *text = node.id(*action);
            }
        }
        Ok(spelt)
    }

    fn action(
        self,
        node: &Node,
        action: Action,
        previous: Option<Action>,
        wall: Option<Wall>,
    ) -> Result<String> {
        let (rules, position) = (node.rules(), node.position());
        let (rule, declared) = (rules.rule(rules.rule_of(action)), rules.action_rule(action));
        let name = |square| self.square(node, square);
        let leg = |from, to| format!("{}{}", name(from), name(to));
        // A move that no piece makes is written for the king, or else for the side's first piece.
        let own = || position.pieces().filter(|piece| piece.1 == Some(action.side()));
        let first = || own().next().map(|piece| piece.0);
        let king = || {
            own()
                .find(|piece| self.kings.unwrap_or(rules.royal_kinds()).contains(piece.2))
                .map(|piece| piece.0)
        };

        if is_pass(node, action) {
            let square = king().or_else(first).filter(|_| !self.is_xboard);
            return Ok(square.map_or(if self.is_xboard { "@@@@" } else { "0000" }.into(), |it| {
                name(it).repeat(2)
            }));
        }
        let is_plain =
            declared.tag.is_none() && declared.choices.is_none() && !declared.takes_amount;
        let Some(mut to) = action.to().filter(|_| is_plain && node.via(action).is_empty()) else {
            return Ok(node.id(action));
        };
        // A wall's leg starts where the move was written to end.
        let (from, kind) = match (
            action.from(),
            action.kind(),
            previous.and_then(|it| it.partner().filter(|_| self.is_960).or(it.to())),
        ) {
            (Some(from), Some(kind), _) => (from, kind),
            (None, Some(kind), _) if action.is_drop() => {
                return Ok(format!("{}@{}", action.becomes().unwrap_or(kind), name(to)));
            }
            (None, _, Some(last)) => return Ok(leg(last, to)),
            _ => {
                let piece = first().filter(|_| wall == Some(Wall::InPlaceOfMove));
                return Ok(piece.map_or_else(
                    || node.id(action),
                    |it| format!("{0}{0},{0}{1}", name(it), name(to)),
                ));
            }
        };
        let suffix = match (action.becomes(), rules.variation_tag(action)) {
            (Some(new), None) if new.has_plus() => "+".into(),
            (Some(new), None) if kind.has_plus() && new.letter() == kind.letter() => "-".into(),
            (Some(new), None) => new.small_letter(),
            (None, None) => String::new(),
            // These are the tags of `lib/gating`.
            (None, Some(tag)) if tag.trim_end_matches("-rook").len() == 1 => tag.into(),
            _ => return Ok(node.id(action)),
        };
        if Role::Castling.is_played_by(rules, rule) {
            let rook = action.partner().unwrap_or(to);
            if let Some(letter) = suffix.strip_suffix("-rook") {
                return Ok(leg(rook, from) + letter);
            }
            to = if self.is_960 {
                rook
            } else {
                landing(node, action, kind.into())?.unwrap_or(from)
            };
        }
        let last_leg = match wall {
            None => String::new(),
            Some(Wall::Trail) => format!(",{}", leg(to, from)),
            Some(Wall::InPlaceOfMove) => format!(",{}", leg(to, Square::new(0))),
        };
        Ok(format!("{}{suffix}{last_leg}", leg(from, to)))
    }

    /// Calls `visit` with each move's text and the node that it leads to.
    pub fn each_move(
        self,
        node: &Node,
        visit: &mut impl FnMut(String, Node) -> Result<()>,
    ) -> Result<()> {
        self.complete(node, "", None, visit)
    }

    fn complete(
        self,
        node: &Node,
        so_far: &str,
        previous: Option<Action>,
        visit: &mut impl FnMut(String, Node) -> Result<()>,
    ) -> Result<()> {
        for (text, action) in self.actions(node, previous)? {
            let (text, next) = (format!("{so_far}{text}"), node.play(action)?);
            match goes_on(action, &next) {
                true => self.complete(&next, &(text + ","), Some(action), visit)?,
                false => visit(text, next)?,
            }
        }
        Ok(())
    }

    /// The actions of the move with this text.
    pub fn read(self, node: &Node, text: &str) -> Result<Vec<Action>> {
        let illegal = || Fault::new(format!("`{text}` is not a legal move"));
        let (mut node, mut rest) = (node.clone(), text.trim_end_matches('='));
        let mut actions = Vec::new();
        loop {
            let previous = actions.last().copied();
            let fits = |spelt: &str| {
                let (head, tail) = rest.split_at_checked(spelt.len())?;
                (head.eq_ignore_ascii_case(spelt) && (tail.is_empty() || tail.starts_with(',')))
                    .then(|| tail.trim_start_matches(','))
            };
            // Either spelling of castling is understood, and so is an action's id.
            let find = |dialect: Self| {
                Ok(dialect
                    .actions(&node, previous)?
                    .into_iter()
                    .find_map(|(spelt, action)| Some((action, fits(&spelt)?))))
            };
            let by_id = || {
                node.playable().iter().find_map(|&action| Some((action, fits(&node.id(action))?)))
            };
            let found: Result<_> = find(self).and_then(|it: Option<_>| {
                it.map_or_else(|| find(Self { is_960: !self.is_960, ..self }), |it| Ok(Some(it)))
            });
            let by_null = || {
                let tail = fits("0000").or_else(|| fits("@@@@"))?;
                let pass = node.playable().iter().copied().find(|&it| is_pass(&node, it));
                Some((pass.or_else(|| node.find(NULL_MOVE))?, tail))
            };
            // XBoard sends `O-O` where the king's move would not tell castling.
            let by_name = || {
                node.playable().iter().find_map(|&action| {
                    let is_plain = node.rules().variation_tag(action).is_none();
                    let name = node.rules().action_rule(action).san.as_deref();
                    Some((action, fits(name.filter(|_| is_plain)?)?))
                })
            };
            let found = found?.or_else(by_id).or_else(by_null).or_else(by_name);
            let (action, tail) = found.ok_or_else(illegal)?;
            (node, rest) = (node.play(action)?, tail);
            actions.push(action);
            match (goes_on(action, &node), rest.is_empty()) {
                (true, false) => {}
                (false, true) => return Ok(actions),
                _ => return Err(illegal()),
            }
        }
    }

    /// The whole moves that a line of actions makes up.
    pub fn line(self, node: &Node, actions: &[Action]) -> Result<Vec<String>> {
        let (mut node, mut previous, mut moves) = (node.clone(), None, Vec::<String>::new());
        for &action in actions {
            let Some((text, _)) =
                self.actions(&node, previous)?.into_iter().find(|it| it.1 == action)
            else {
                break;
            };
            match moves.last_mut().filter(|_| previous.is_some()) {
                Some(last) => *last += &format!(",{text}"),
                None => moves.push(text),
            }
            node = node.play(action)?;
            previous = goes_on(action, &node).then_some(action);
        }
        moves.truncate(moves.len() - usize::from(previous.is_some()));
        Ok(moves)
    }
}

/// Where a castling king ends, unless it stays where it was.
fn landing(node: &Node, action: Action, king: Kinds) -> Result<Option<Square>> {
    if action.partner().is_some() {
        return Ok(action.to());
    }
    let before: Vec<Square> = node.position().squares_of(action.side(), king).collect();
    Ok(node
        .play(action)?
        .position()
        .squares_of(action.side(), king)
        .find(|it| !before.contains(it)))
}
