//! Who sits where at a board. Two sides face each other; three or four each have a [`Seat`].

use std::sync::Mutex;

use super::grid::Board;
use super::lattice::Lattice;
use super::outline::intern;
use super::side::{Side, Sides};
use super::step::Step;
use crate::kernel::fault::{Fault, Result};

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

impl Board {
    /// The board with these seats, in the order of play.
    pub fn seated(mut self, seats: Vec<Seat>) -> Self {
        static KNOWN: Mutex<Vec<&Vec<Seat>>> = Mutex::new(Vec::new());
        self.sides = Side::ALL.into_iter().take(seats.len()).collect();
        self.seats = Some(intern(&KNOWN, seats));
        self
    }

    /// A side's seat, unless the game has only two sides.
    #[inline]
    pub fn seat(&self, side: Side) -> Option<&'static Seat> {
        self.seats?.get(side.index())
    }

    pub fn has_two_sides(&self) -> bool {
        self.seats.is_none()
    }

    pub fn sides(&self) -> Sides {
        self.sides
    }

    /// A side and its partners.
    #[inline]
    pub fn team(&self, side: Side) -> Sides {
        self.seat(side).map_or(side.into(), |seat| seat.team)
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

    /// What scripts and programs call a side. In a game of two, that is always white or black.
    pub fn side_id(&self, side: Side) -> &'static str {
        self.seat(side).map_or(side.name(), |seat| &seat.name)
    }

    pub fn side_named(&self, name: &str) -> Result<Side> {
        let found = self.sides.iter().find(|&side| self.side_id(side) == name);
        found.ok_or_else(|| {
            Fault::unknown("side", name, self.sides.iter().map(|it| self.side_id(it)))
        })
    }

    /// The first letter of a side's name, which stands for it in a FEN.
    pub fn initial(&self, side: Side) -> char {
        self.side_id(side).chars().next().unwrap_or_default()
    }

    /// See [`Seat::facing`].
    pub fn facing(&self, side: Side) -> u16 {
        self.seat(side).map_or(if side == Side::White { 0 } else { 180 }, |seat| seat.facing)
    }

    /// A step as a side makes it from its own edge. Gaits turn with the player in this way.
    pub fn turned(&self, step: Step, side: Side) -> Step {
        match self.seat(side) {
            Some(seat) => self.lattice().rotated(step, seat.facing),
            None => self.lattice().turned(step, side),
        }
    }

    /// A step of a region as a side sees it. Two sides see mirror images, and more are turned.
    #[inline]
    pub fn mirrored(&self, step: Step, side: Side) -> Step {
        if self.has_two_sides() {
            self.lattice().mirrored(step, side)
        } else {
            self.turned(step, side)
        }
    }

    /// Checks that the board looks the same from every seat.
    pub fn check_seats(&self) -> Result<()> {
        let angle = self.lattice().angle();
        for Seat { name, facing, .. } in self.seats.into_iter().flatten() {
            if self.grows || self.lattice() == Lattice::Cubes {
                return Err(Fault::new(
                    "a board that grows, or one of cubes, has room for only two sides",
                ));
            }
            if facing % angle != 0 {
                return Err(Fault::new(format!(
                    "{name} faces {facing} degrees, but this board turns in steps of {angle}"
                ))
                .with_help("give each side's direction, as in `facings: [0, 90, 180]`"));
            }
            if self.squares().any(|square| self.rotated(square, *facing).is_none()) {
                return Err(Fault::new(format!(
                    "the board has another shape when it is seen from {name}'s side"
                ))
                .with_help("use a square, a cross or a regular hexagon"));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::board::Coord;

    fn seated(board: Board, facings: &[u16]) -> Board {
        let seat = |(side, &facing): (Side, _)| Seat {
            name: side.to_string(),
            colour: [0; 3],
            facing,
            team: side.into(),
        };
        board.seated(Side::ALL.into_iter().zip(facings).map(seat).collect())
    }

    #[test]
    fn each_side_counts_from_its_own_left_corner() {
        let board = seated(Board::default(), &[0, 90, 180, 270]);
        let a2 = board.locate(Coord::new(0, 1, 0)).unwrap();
        assert_eq!(
            Side::ALL.map(|side| board.seen_by(side, a2).to_string()),
            ["a2", "g1", "h7", "b8"]
        );
        assert_eq!(board.turned(Step::flat(0, 1), Side::Black), Step::flat(1, 0));
    }

    #[test]
    fn a_board_has_to_look_the_same_from_every_seat() {
        let oblong = Board::default().resized(8, 10, 1).unwrap();
        assert!(seated(oblong, &[0, 90, 180]).check_seats().is_err());
        assert!(seated(Board::default(), &[0, 120, 240]).check_seats().is_err());
        assert!(seated(Board::default(), &[0, 90, 180]).check_seats().is_ok());
    }
}
