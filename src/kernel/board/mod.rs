//! The board as a graph: its cells, the steps between them, and how each side sees them.
//!
//! Nothing here knows about pieces, or about squares, hexagons and cubes: `geometry/` builds each
//! [`Graph`]. Start with [`Board`], which turns the [`Square`] indices that the rest of the kernel uses
//! into the [`Coord`] names that people use.

mod graph;
mod seats;
mod set;
mod shape;
mod side;
mod square;
mod squares;
mod step;

pub use graph::{Board, Cell, Graph};
pub use seats::{Seat, Sight};
pub use set::{Member, Set, bit_of, members, word_of};
pub use shape::Shape;
pub use side::{Side, Sides};
pub use square::{Coord, Square};
pub(crate) use squares::with_width;
pub use squares::{Bitboard, SKIPPED_WIDTH, Squares, width};
pub use step::{Course, Directions, Frame, Pose, Poses, Ride, Step};
