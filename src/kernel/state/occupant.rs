//! What stands on a square, in the compact form that move generation reads.

use std::ops::{BitAnd, BitOr};

use super::data::mix;
use super::kind::Kind;
use super::schema::set;
use crate::kernel::board::{Board, Side, Square};

/// The kind and the owner of the piece on top of a square, or the lack of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupant(u16);

const NEUTRAL: u16 = set::NEUTRAL as u16;

impl Occupant {
    pub const EMPTY: Self = Self::of(Kind::NONE, NEUTRAL + 1);
    /// A hole, or buried pieces with none on top. It is in the way, and cannot be captured.
    pub const WALL: Self = Self::of(Kind::NONE, NEUTRAL + 2);

    const fn of(kind: Kind, owner: u16) -> Self {
        Self((kind.0 as u16) << 8 | owner)
    }

    pub fn new(side: Option<Side>, kind: Kind) -> Self {
        Self::of(kind, side.map_or(NEUTRAL, |side| side.index() as u16))
    }

    /// The index of the set of squares that holds its owner's pieces.
    pub fn owner(self) -> usize {
        usize::from(self.0 as u8)
    }

    pub fn is_piece(self) -> bool {
        self.owner() <= set::NEUTRAL
    }

    pub fn belongs_to(self, side: Side) -> bool {
        self.owner() == side.index()
    }

    pub fn side(self) -> Option<Side> {
        Side::ALL.get(self.owner()).copied()
    }

    pub fn kind(self) -> Kind {
        Kind((self.0 >> 8) as u8)
    }

    /// What it adds to the key of a position. Seeded games depend on this, so it never changes.
    pub fn key_on(self, square: Square) -> u64 {
        const OWNERS: [u64; set::NEUTRAL + 1] = [1, 2, 1 << 40, 1 << 41, 3];
        let code = self.kind().index() << 2;
        let parts = code >> 8 << 24 | square.index() << 8 | code & 0xff;
        OWNERS.get(self.owner()).map_or(0, |owner| mix(parts as u64 | owner))
    }
}

/// A set of the things that a square can hold, as one side sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contents(u8);

impl Contents {
    pub const NONE: Self = Self(0);
    pub const EMPTY: Self = Self(1);
    pub const ENEMY: Self = Self(2);
    pub const FRIEND: Self = Self(4);
    /// A neutral piece or a wall.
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

/// Tells friend from enemy for one side. It holds four bits of [`Contents`] for each owner.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint(u32);

impl Viewpoint {
    pub(super) fn of(board: &Board, side: Side) -> Self {
        let regard = |other: Side| {
            if board.team(side).contains(other) { Contents::FRIEND } else { Contents::ENEMY }
        };
        let sides = Side::ALL.map(|other| (other.index(), regard(other)));
        let rest = [
            (set::NEUTRAL, Contents::OBSTACLE),
            (Occupant::EMPTY.owner(), Contents::EMPTY),
            (Occupant::WALL.owner(), Contents::OBSTACLE),
        ];
        Self(
            sides
                .iter()
                .chain(&rest)
                .map(|(owner, contents)| u32::from(contents.0) << (4 * owner))
                .sum(),
        )
    }

    #[inline]
    pub fn sees(self, occupant: Occupant) -> Contents {
        Contents(self.0.wrapping_shr(4 * u32::from(occupant.0)) as u8 & Contents::ANY.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_tells_friends_from_enemies_and_obstacles() {
        let (black, kind) =
            (Viewpoint::of(&Board::default(), Side::Black), Kind::parse("+Z'").unwrap());
        assert_eq!(black.sees(Occupant::new(Some(Side::Black), kind)), Contents::FRIEND);
        assert_eq!(black.sees(Occupant::new(Some(Side::White), kind)), Contents::ENEMY);
        assert_eq!(black.sees(Occupant::new(None, kind)), Contents::OBSTACLE);
        assert_eq!(black.sees(Occupant::WALL), Contents::OBSTACLE);
        assert_eq!(black.sees(Occupant::EMPTY), Contents::EMPTY);
    }
}
