//! Parts of the board that stay the same whatever stands on it.

use super::grid::Board;
use super::side::Side;
use super::square::{Coord, Square};

/// A fixed part of the board. Bounds count from 1, or from -1 at the far end, and are inclusive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Counted from the side's own edge.
    Ranks(i64, i64),
    /// Counted from the a-file for two sides, and from a side's own left if there are more.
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
        let (at, own) = (board.coord(square), board.seen_by(side, square));
        let within = |at: u8, first: i64, last: i64, size: u8| {
            let index = |bound: i64| if bound < 0 { bound + i64::from(size) } else { bound - 1 };
            (index(first)..=index(last)).contains(&at.into())
        };
        match self {
            &Self::Ranks(first, last) => within(own.rank, first, last, board.file_length(own.file)),
            &Self::Files(first, last) => within(own.file, first, last, board.files()),
            &Self::Layer(layer) => within(own.layer, layer, layer, board.layers()),
            Self::OwnHalf if at.is_level => {
                2 * (own.rank + own.layer + 1) < board.ranks() + board.layers()
            }
            Self::OwnHalf => own.rank < board.file_length(own.file) / 2,
            Self::Light => board.colour(square) == 1,
            Self::Edge => board.lattice().sides().any(|step| board.step(square, step).is_none()),
            Self::Columns(columns) => columns.contains(&at.flat()),
            Self::Cells(cells) => cells.iter().any(|&cell| board.square(cell) == Some(square)),
        }
    }
}
