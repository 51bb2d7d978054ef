//! Parts of the board that stay the same whatever stands on it.

use super::grid::Board;
use super::side::Side;
use super::square::{Coord, Square};

/// A fixed part of the board. Bounds count from 1, or from -1 at the far end, and are inclusive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Counted from the side's own edge.
    Ranks(i64, i64),
    /// Counted from the a-file for both sides.
    Files(i64, i64),
    Layer(i64),
    OwnHalf,
    Light,
    Edge,
    /// Named squares, on every layer.
    Columns(Vec<Coord>),
    /// Exactly these squares.
    Cells(Vec<Coord>),
}

impl Shape {
    pub fn contains(&self, board: &Board, side: Side, square: Square) -> bool {
        let at = board.coord(square);
        let own_rank = match side {
            Side::White => at.rank,
            Side::Black => board.ranks() - 1 - at.rank,
        };
        let within = |at: u8, first: i64, last: i64, size: u8| {
            let index = |bound: i64| if bound < 0 { bound + i64::from(size) } else { bound - 1 };
            (index(first)..=index(last)).contains(&at.into())
        };
        let at_end = |at: u8, size: u8, wraps: bool| !wraps && (at == 0 || at == size - 1);
        match self {
            &Self::Ranks(first, last) => within(own_rank, first, last, board.ranks()),
            &Self::Files(first, last) => within(at.file, first, last, board.files()),
            &Self::Layer(layer) => within(at.layer, layer, layer, board.layers()),
            Self::OwnHalf => own_rank < board.ranks() / 2,
            Self::Light => (at.file + at.rank) % 2 == 1,
            Self::Edge => {
                at_end(at.file, board.files(), board.wraps_files)
                    || at_end(at.rank, board.ranks(), board.wraps_ranks)
            }
            Self::Columns(columns) => columns.contains(&at.flat()),
            Self::Cells(cells) => cells.contains(&at),
        }
    }
}
