//! The cells of a board, and their names.

use std::collections::BTreeMap;

use super::seats::{Seat, Sight};
use super::side::{Side, Sides};
use super::square::{Coord, Square};
use super::step::{Directions, Frame};
use crate::fault::{Fault, Result};

/// A [`Graph`] that is kept for good. Equal graphs are kept once, so boards compare as pointers.
#[derive(Clone, Copy, derive_more::Debug, derive_more::Deref)]
#[debug("Board({})", _0.extent)]
pub struct Board(pub &'static Graph);

pub struct Graph {
    /// By index, which is the order of their addresses. Each layer has the same cells.
    pub cells: Vec<Cell>,
    pub by_name: BTreeMap<Coord, Square>,
    /// The first and the last name, as in `a1 to h8`.
    pub extent: String,
    /// The files, ranks and layers that the addresses take up.
    pub size: [u8; 3],
    pub directions: Box<dyn Directions>,
    /// Every frame that a piece can come to have, if steps can turn it.
    pub turns: Vec<Frame>,
    pub sides: Sides,
    /// By side: itself and its partners.
    pub teams: [Sides; Side::ALL.len()],
    /// Without any, there are two sides.
    pub seats: Vec<Seat>,
    /// By side and square.
    pub sights: Vec<Vec<Sight>>,
    /// By side and rank: the squares on which an army may start, in parts. A row may stop after any part.
    pub rows: Vec<Vec<Vec<Vec<Square>>>>,
    /// Why the seats do not suit the board. A later script may still change either.
    pub misfit: Option<Fault>,
    /// Whether the board may change its size in play.
    pub grows: bool,
    /// Whether action ids leave out the layer, as no two actions differ by it alone.
    pub flat_ids: bool,
}

pub struct Cell {
    pub name: Coord,
    /// A name that is read, but never written.
    pub alias: Option<Coord>,
    /// Its column, row and layer in a FEN. On most boards, that is its name.
    pub address: Coord,
    /// 0 is the darkest. Cells that share a side differ, which takes three colours for hexagons.
    pub colour: u8,
    pub is_on_edge: bool,
    /// It lies beside the board, in no file and no rank.
    pub is_beside: bool,
}

impl Cell {
    pub fn names(&self) -> impl Iterator<Item = Coord> {
        [self.name].into_iter().chain(self.alias)
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Board {}

impl Board {
    pub const MAX_CELLS: usize = 1024;

    pub fn layers(&self) -> u8 {
        self.size[2]
    }

    /// The number of squares. Every index below it is one.
    pub fn cells(&self) -> usize {
        self.cells.len()
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        (0..self.cells()).map(Square::new)
    }

    pub fn cell(&self, square: Square) -> &'static Cell {
        &self.0.cells[square.index()]
    }

    pub fn coord(&self, square: Square) -> Coord {
        self.cell(square).name
    }

    pub fn square(&self, name: Coord) -> Option<Square> {
        self.by_name.get(&name).copied()
    }

    /// The square with a name, or an error that gives the board's extent.
    pub fn locate(&self, name: Coord) -> Result<Square> {
        self.square(name).ok_or_else(|| {
            Fault::new(format!("`{name}` is off the board, which runs from {}", self.extent))
        })
    }

    /// The same square on the next layer, and from the last layer on the first.
    pub fn twin(&self, square: Square) -> Square {
        let next = square.index() + self.cells() / usize::from(self.layers());
        Square::new(next.checked_sub(self.cells()).unwrap_or(next))
    }

    /// The same square on each of the other layers.
    pub fn twins(&self, mut square: Square) -> impl Iterator<Item = Square> {
        (1..self.layers()).map(move |_| {
            square = self.twin(square);
            square
        })
    }
}
