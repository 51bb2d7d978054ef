//! Who sits where at a board, and what each sees. Two sides face each other; three or four each have a [`Seat`].

use super::graph::Board;
use super::side::{Side, Sides};
use super::square::{Coord, Square};
use super::step::{Frame, Pose};

/// One side's place in a game of three or four.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Seat {
    pub name: String,
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// Which way its pieces go, in degrees clockwise from straight up the board.
    pub facing: u16,
    /// Itself and its partners.
    pub team: Sides,
}

/// A cell as one side sees it.
#[derive(Clone, Copy)]
pub struct Sight {
    /// Its file, rank and layer, of which the rank counts from the side's own edge.
    pub at: Coord,
    /// The last of each, counted in the same way.
    pub last: Coord,
    pub is_own_half: bool,
    /// The frame of the side's gaits there, which turn with the player.
    pub turned: Frame,
    /// The frame of its regions. Two sides see mirror images, and more are turned.
    pub mirrored: Frame,
}

impl Board {
    /// A side's seat, unless the game has only two sides.
    #[inline]
    pub fn seat(&self, side: Side) -> Option<&'static Seat> {
        self.0.seats.get(side.index())
    }

    pub fn has_two_sides(&self) -> bool {
        self.seats.is_empty()
    }

    pub fn sides(&self) -> Sides {
        self.sides
    }

    /// A side and its partners.
    #[inline]
    pub fn team(&self, side: Side) -> Sides {
        self.teams[side.index()]
    }

    /// The sides whose pieces a side may capture.
    #[inline]
    pub fn enemies(&self, side: Side) -> Sides {
        self.sides - self.team(side)
    }

    /// The sides by which to ask for each copy of a field. The first stands for a copy that all share.
    pub fn owners(&self, per_side: bool) -> Sides {
        if per_side { self.sides } else { Side::White.into() }
    }

    pub fn sight(&self, side: Side, square: Square) -> &Sight {
        &self.sights[side.index()][square.index()]
    }

    /// Where a gait of a side starts from a square.
    pub fn turned(&self, side: Side, square: Square) -> Pose {
        Pose { square, frame: self.sight(side, square).turned }
    }

    /// Where a step of a side's region starts from a square.
    pub fn mirrored(&self, side: Side, square: Square) -> Pose {
        Pose { square, frame: self.sight(side, square).mirrored }
    }
}
