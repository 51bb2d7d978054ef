//! Positions and lists as text.
//!
//! What [`board`], [`changes`], [`status`] and [`squares`] give is part of the format of `.test` snapshots.
//! Everything here is safe to print, whatever a script has put in its names.

mod cell;
mod grid;
pub mod hexagons;
mod legend;
mod lists;
mod paint;

use std::borrow::Cow;
use std::fmt::Display;

use anstyle::Style;

use super::fault::printable;
use crate::game::Turn;
use crate::geometry::Lattice;
use crate::kernel::{Board, Node, Outcome, Position, Rules, Side, Square, Squares};
use crate::notation::values::Variable;

pub use lists::{catalog, catalog_search, table, wrapped};
pub use paint::{Screen, painted};

/// The board with its coordinates, then a line for each hand, mark and variable in use.
pub fn board(position: &Position) -> String {
    let grid = grid::plain(position.board(), |square| cell::Cell::new(position, square).text());
    grid.into_iter()
        .chain(grid::notes(position.board()))
        .chain(legend::lines(position))
        .collect::<Vec<_>>()
        .join("\n")
}

/// A board in a few words, as in `8x8` or `91 hexagons`.
pub fn board_size(board: &Board) -> String {
    let count = board.squares().count();
    match board.lattice() {
        _ if board.is_plain() => format!("{}x{}", board.files(), board.ranks()),
        Lattice::Squares => counted(count, "square"),
        Lattice::HexagonsInFiles | Lattice::HexagonsInRanks => counted(count, "hexagon"),
        Lattice::Cubes => counted(count, "cube"),
    }
}

/// The board with a short text on each square.
pub fn labelled(board: &Board, text: impl Fn(Square) -> String) -> Vec<String> {
    grid::plain(board, text)
}

/// A set of squares, as an `x` on each.
pub fn squares(position: &Position, set: &Squares) -> String {
    let symbol = |square| if set.contains(square) { "x" } else { "." }.to_owned();
    grid::plain(position.board(), symbol).join("\n")
}

/// How two positions of a game differ, a line for each square and each other part of the state.
/// With `all`, that includes the state that a board does not show, and a list has only the items
/// that differ.
pub fn changes(before: &Position, after: &Position, all: bool) -> Vec<String> {
    let (old, new) = (before.board(), after.board());
    let size = |board: &Board| format!("{}x{}", board.files(), board.ranks());
    let mut lines = Vec::new();
    let mut compare = |title: &dyn Display, old: String, new: String| {
        lines.extend((old != new).then(|| format!("{title}: {old} -> {new}")));
    };
    compare(&"board", size(old), size(new));
    for square in new.squares().filter(|_| old == new) {
        let shown = |position: &Position| match position.is_hole(square) {
            true => "hole".into(),
            false => cell::Cell::new(position, square).text(),
        };
        compare(&new.coord(square), shown(before), shown(after));
    }
    let listed =
        |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(", ") };
    let entries = legend::entries(before, all).into_iter().zip(legend::entries(after, all));
    for ((title, old), (_, new)) in entries.filter(|((_, old), (_, new))| old != new) {
        let missing = |items: &[String], from: &[String]| {
            items.iter().filter(|item| !(all && from.contains(item))).cloned().collect::<Vec<_>>()
        };
        let (gone, come) = (missing(&old, &new), missing(&new, &old));
        lines.push(match (gone.is_empty(), come.is_empty()) {
            (true, _) if !old.is_empty() => format!("{title}: now also {}", listed(come)),
            (_, true) if !new.is_empty() => format!("{title}: no longer {}", listed(gone)),
            _ => format!("{title}: {} -> {}", listed(gone), listed(come)),
        });
    }
    lines
}

/// What is due, as in `white to push a pawn` or `black to move (2 of 3)`, or how the game ended.
pub fn status(node: &Node) -> String {
    status_naming(node, &|side| node.position().board().side_id(side))
}

/// As [`status`], for people: the sides have the names that the script gives them.
pub fn caption(node: &Node) -> String {
    status_naming(node, &|side| node.rules().side_name(side))
}

fn status_naming<'a>(node: &Node, name: &dyn Fn(Side) -> &'a str) -> String {
    if let Some(outcome) = node.outcome() {
        return format!("{outcome}, {}", verdict_naming(node.rules(), outcome, name));
    }
    let position = node.position();
    let (flow, phase, turn) = (position.flow(), position.phase(), position.turn());
    let task = inline(phase.prompt.as_ref().unwrap_or(&phase.name));
    let who = if let Turn::Side(side) = turn { name(side) } else { turn.name() };
    let mut status = format!("{who} to {task}");
    let (made, left) = (u32::from(flow.made), u32::from(flow.left));
    if made + left > 1 {
        status += &format!(" ({} of {})", made + 1, made + left);
    }
    match turn {
        Turn::Chance => status + " for " + name(flow.side),
        Turn::Side(side) if position.in_check(side) == Ok(true) => status + ", in check",
        _ => status,
    }
}

/// A result with its rule, as in `1-0, white wins: checkmate`.
pub fn ending(rules: &Rules, outcome: Outcome) -> String {
    format!("{outcome}, {}", verdict_naming(rules, outcome, &|side| rules.board().side_id(side)))
}

/// Who has won and why, for people, as in `red wins: checkmate`.
pub fn verdict(rules: &Rules, outcome: Outcome) -> String {
    verdict_naming(rules, outcome, &|side| rules.side_name(side))
}

fn verdict_naming<'a>(rules: &Rules, outcome: Outcome, name: &dyn Fn(Side) -> &'a str) -> String {
    let verdict = match outcome.winners().iter().map(name).collect::<Vec<_>>()[..] {
        [] => "drawn".into(),
        [winner] => format!("{winner} wins"),
        ref winners => format!("{} win", winners.join(" and ")),
    };
    match outcome.rule {
        Some(rule) => format!("{verdict}: {}", inline(&rules.rule(rule).name)),
        None => verdict,
    }
}

/// An ending that the last action reached and a rule set aside, as at the end of a round: who won
/// and why, and then each labelled variable that it changed, which is how a script keeps the score.
pub fn set_aside(node: &Node) -> Option<String> {
    let ((outcome, reached), now) = (node.set_aside()?, node.position());
    let mut told = format!("{}, but play goes on", verdict(node.rules(), outcome));
    for variable in Variable::all(now.schema()) {
        let (field, sides) = (variable.field, now.board().sides());
        let Some(label) = field.label.as_ref().filter(|_| !field.is_secret) else { continue };
        let values = |position: &Position| {
            sides.iter().map(|side| variable.shown(position, side)).collect::<Vec<_>>()
        };
        if field.per_side && (values(reached) != values(now) || outcome.winner().is_none()) {
            let each = sides
                .iter()
                .map(|it| format!("{} {}", now.rules().side_name(it), variable.shown(now, it)));
            told += &format!("; {}: {}", inline(label), each.collect::<Vec<_>>().join(", "));
        } else if values(reached) != values(now) {
            told += &format!("; {}: {}", inline(label), values(now)[0]);
        }
    }
    Some(told)
}

/// As [`printable`], for text that has to stay on one line.
pub fn inline(text: &str) -> Cow<'_, str> {
    match printable(text) {
        text if text.contains(['\n', '\t']) => text.replace(['\n', '\t'], " ").into(),
        text => text,
    }
}

/// Text that stands back, on a terminal.
pub fn dim(text: &str) -> String {
    let style = Style::new().dimmed();
    format!("{style}{text}{style:#}")
}

/// Text that stands out, on a terminal.
pub fn bold(text: &str) -> String {
    let style = Style::new().bold();
    format!("{style}{text}{style:#}")
}

/// A number with its noun, as in `1 game` or `2 games`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
