//! Pieces, with all that travels with them.

use std::fmt;

use super::kind::Kind;
use crate::kernel::board::Side;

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
}

/// It is written as a capital for White, a small letter for Black, and `?` before a neutral piece.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.side {
            Some(Side::White) => write!(f, "{}", self.kind),
            Some(Side::Black) => f.write_str(&self.kind.to_string().to_lowercase()),
            None => write!(f, "?{}", self.kind),
        }
    }
}
