//! Pieces, with all that travels with them.

use super::kind::Kind;
use crate::kernel::board::{Board, Side};

/// A piece, with all that travels with it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// `None` for a neutral piece.
    pub side: Option<Side>,
    pub kind: Kind,
    /// Read and written through a [`Bits`](super::Bits).
    pub marks: u64,
    /// The pieces that it carries. They carry none themselves.
    pub load: Vec<Piece>,
}

impl Piece {
    pub fn new(side: Option<Side>, kind: Kind) -> Self {
        Self { side, kind, marks: 0, load: Vec::new() }
    }

    /// This piece without its load, and then each piece of the load.
    pub fn unloaded(mut self) -> impl Iterator<Item = Self> {
        let load = std::mem::take(&mut self.load);
        std::iter::once(self).chain(load)
    }

    /// How it is written: `N` for White's, `n` for Black's and `?N` for a neutral one. With more
    /// sides its owner's initial comes first, as in `rN`.
    pub fn letter(&self, board: &Board) -> String {
        match self.side {
            None => format!("?{}", self.kind),
            Some(side) if !board.has_two_sides() => format!("{}{}", board.initial(side), self.kind),
            Some(Side::White) => self.kind.to_string(),
            Some(_) => self.kind.to_string().to_lowercase(),
        }
    }
}
