//! What squares hold, as one side sees them.

use bitflags::bitflags;

use crate::kernel::board::{Bitboard, Square};

bitflags! {
    /// A set of the things that a square can hold.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Contents: u8 {
        const NONE = 0;
        const EMPTY = 1;
        const ENEMY = 2;
        const FRIEND = 4;
        /// A neutral piece, a hole, or buried pieces with none on top.
        const OBSTACLE = 8;
        const OCCUPIED = 14;
        const ANY = 15;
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
        Contents::from_bits_retain(
            1 << sets.iter().position(|set| set.contains(square)).unwrap_or(sets.len()),
        )
    }
}
