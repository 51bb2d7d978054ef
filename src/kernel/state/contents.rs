//! What squares hold, as one side sees them.

use std::ops::{BitAnd, BitOr};

use crate::kernel::board::{Bitboard, Square};

/// A set of the things that a square can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contents(u8);

impl Contents {
    pub const NONE: Self = Self(0);
    pub const EMPTY: Self = Self(1);
    pub const ENEMY: Self = Self(2);
    pub const FRIEND: Self = Self(4);
    /// A neutral piece, a hole, or buried pieces with none on top.
    pub const OBSTACLE: Self = Self(8);
    pub const OCCUPIED: Self = Self(14);
    pub const ANY: Self = Self(15);

    /// Whether the two sets share a member.
    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Contents {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Contents {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// The squares that hold each of the [`Contents`]. Those in none of these sets hold obstacles.
#[derive(Clone, Copy)]
pub struct Occupancy<const N: usize> {
    pub empty: Bitboard<N>,
    pub enemies: Bitboard<N>,
    pub friends: Bitboard<N>,
}

impl<const N: usize> Occupancy<N> {
    #[inline]
    pub fn at(&self, square: Square) -> Contents {
        let sets = [self.empty, self.enemies, self.friends];
        Contents(1 << sets.iter().position(|set| set.contains(square)).unwrap_or(sets.len()))
    }
}
