//! How to play a game with ordinary chess sets.

use std::sync::Arc;

use super::pieces;
use crate::game::PieceType;
use crate::kernel::{Kind, Position, Rules, Side};
use crate::view::text;

/// Each piece of a chess set: its letter, its name and how many a side has.
const SET: [(char, &str, usize); 6] = [
    ('K', "king", 1),
    ('Q', "queen", 1),
    ('R', "rook", 2),
    ('B', "bishop", 2),
    ('N', "knight", 2),
    ('P', "pawn", 8),
];

/// The index in [`SET`] of what stands in for a kind: the piece of its letter, or else a spare one.
fn stand_in(rules: &Arc<Rules>, kind: Kind) -> Option<usize> {
    let own = |kind: Kind| SET.iter().position(|set| set.0.to_string() == kind.to_string());
    let in_play: Vec<Kind> = pieces(rules).map(|piece| piece.kind).collect();
    let kinds = || in_play.iter().copied();
    let spares = (0..SET.len()).filter(|&index| !kinds().any(|kind| own(kind) == Some(index)));
    let strangers = kinds().filter(|&kind| own(kind).is_none() && !kind.has_plus());
    own(kind).or_else(|| strangers.zip(spares).find(|pair| pair.0 == kind).map(|pair| pair.1))
}

/// What to put on the board for a piece, unless its name says so.
pub fn advice(rules: &Arc<Rules>, piece: &PieceType) -> Option<String> {
    match stand_in(rules, piece.kind).map(|index| SET[index].1) {
        Some(name) if name.eq_ignore_ascii_case(&piece.name) => None,
        Some(name) => Some(format!("Use a {name}.")),
        None => Some(format!("Use a slip of paper marked {}.", piece.kind)),
    }
}

/// What is needed beyond one set and its board.
pub fn equipment(start: &Position) -> Vec<String> {
    let (rules, board) = (start.rules(), start.board());
    let mut needs = Vec::new();
    let size = format!("{} by {} squares", board.files(), board.ranks());
    match (board.layers(), (board.files(), board.ranks())) {
        _ if !board.is_plain() => needs
            .push(format!("Draw the board as it is shown, with its {}.", text::board_size(board))),
        (1, (8, 8)) => {}
        (1, (..=8, ..=8)) => needs.push(format!("Use {size} of the board.")),
        (1, _) => needs.push(format!("Draw a board of {size}.")),
        (layers, _) => needs.push(format!("You need {layers} boards of {size}.")),
    }
    needs.extend(
        (!board.has_two_sides()).then(|| "Each side needs pieces of its own colour.".into()),
    );
    needs.extend(board.grows.then(|| "The board changes its size in play.".into()));
    needs.extend(
        board.blueprint().wraps_files.then(|| "The left and right edges are joined.".into()),
    );
    needs
        .extend(board.blueprint().wraps_ranks.then(|| "The near and far edges are joined.".into()));
    let sets_for = |side: Side, index: usize| {
        let kinds = pieces(rules).map(|piece| piece.kind);
        let kinds = kinds.filter(|&kind| stand_in(rules, kind) == Some(index)).collect();
        let count = start.squares_of(side, kinds).count();
        count.div_ceil(SET[index].2)
    };
    let sides = board.sides().iter();
    let sets = sides.flat_map(|side| (0..SET.len()).map(move |index| sets_for(side, index))).max();
    let advice = "Where one set has too few of a piece, use coins or slips of paper.";
    needs.extend((sets > Some(1)).then(|| advice.into()));
    needs
}
