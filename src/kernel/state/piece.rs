//! Pieces, with all that travels with them.

use super::data::mix;
use super::kind::Kind;
use super::schema::plane;
use crate::kernel::board::{Side, Square};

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

/// The kind and the owner of the piece on top of a square, or the lack of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupant(pub(super) u16);

impl Occupant {
    pub const EMPTY: Self = Self((Kind::NONE.0 as u16) << 8 | u8::MAX as u16);

    pub fn new(side: Option<Side>, kind: Kind) -> Self {
        Self(u16::from(kind.0) << 8 | side.map_or(plane::NEUTRAL, Side::index) as u16)
    }

    /// The plane that holds its owner's pieces.
    pub fn owner(self) -> usize {
        usize::from(self.0 as u8)
    }

    pub fn is_piece(self) -> bool {
        self != Self::EMPTY
    }

    pub fn side(self) -> Option<Side> {
        Side::ALL.get(self.owner()).copied()
    }

    pub fn kind(self) -> Kind {
        Kind((self.0 >> 8) as u8)
    }

    /// What a piece on a square adds to the key of a position.
    pub fn key_on(self, square: Square) -> u64 {
        mix(1 << 32 | u64::from(self.0) << 16 | square.index() as u64)
    }
}
