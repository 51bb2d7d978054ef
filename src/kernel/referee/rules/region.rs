//! Descriptions of squares, which each position turns into a set.

use std::sync::Arc;

use super::condition::Condition;
use super::gait::Gait;
use super::hook::{Hook, Name};
use crate::kernel::board::{Shape, Square, Squares, Step};
use crate::kernel::state::{Action, Kinds, LinkKind, Slot};

/// A set of squares, described so that it holds for any position and either side.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Region {
    All,
    Shape(Shape),
    Own,
    Enemy,
    Neutral,
    Occupied,
    /// The squares with no piece, nothing buried and no hole.
    Open,
    /// The squares where a piece is buried.
    Covered,
    Holes,
    Kinds(Kinds),
    /// Marked squares, marked pieces, or the starts of links.
    Marked(Name<Slot>),
    /// Pieces that carry at least so many.
    Carrying(usize),
    /// The pieces that may have started the game where they stand.
    Home,
    /// The side's pieces that must not be left attacked.
    Royal,
    /// Where the opponent could capture.
    Attacked,
    /// Where a royal piece would be in check.
    Threatened,
    /// The squares that the side's legal actions would touch, were it its turn.
    Reachable,
    Point(Point),
    /// The squares of the pieces that the action captures.
    Victims,
    /// The squares to which the action has brought pieces.
    Moved,
    /// The ends of the links that start in a region.
    Linked(Name<LinkKind>, Box<Region>),
    /// The squares strictly between two, if they lie on a line.
    Between(Box<[Region; 2]>),
    /// The next square on the line from the first through the second.
    Beyond(Box<[Region; 2]>),
    Shifted(Box<Region>, Step),
    /// Repeated steps, up to and including the first square that is not open.
    Ray(Box<Region>, Step),
    /// Where a gait leads from each square.
    Reach(Box<Region>, Arc<Gait>),
    /// As `Reach` from the first region, and on from each square of the second that it comes to.
    Flood(Box<[Region; 2]>, Arc<Gait>),
    /// The whole file, rank or layer of each square.
    Sharing(Box<Region>, Axis),
    /// The same squares on the other layers.
    Twin(Box<Region>),
    /// The squares whose highest buried piece fits the region.
    Beneath(Box<Region>),
    /// The region as any opponent sees it.
    Opponent(Box<Region>),
    /// It has no squares unless the condition holds.
    If(Box<Condition>, Box<Region>),
    And(Box<[Region; 2]>),
    Or(Box<[Region; 2]>),
    Not(Box<Region>),
    Script(Hook<Squares>),
    /// No script builds this or the next four. Folding puts them
    /// in place of other regions, each with the index of a table. This is one that the board decides.
    Fixed(usize),
    /// A `Shifted`, a `Sharing`, a `Twin`, or a `Reach` by leaps.
    Mapped(Box<Region>, usize),
    /// A `Flood` by leaps.
    Flooded(Box<[Region; 2]>, usize),
    /// A `Reach` that pieces can block.
    Ridden(Box<Region>, usize),
    /// A region of several parts, which is run as a flat program.
    Program(Box<Region>, usize),
}

/// One of an action's squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point {
    Origin,
    Target,
    Partner,
}

impl Point {
    pub fn of(self, action: Action) -> Option<Square> {
        match self {
            Self::Origin => action.from(),
            Self::Target => action.to(),
            Self::Partner => action.partner(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    File,
    Rank,
    Layer,
}

impl Region {
    pub const NOWHERE: Self = Self::Kinds(Kinds::NONE);

    pub fn is_nowhere(&self) -> bool {
        matches!(self, Self::Kinds(Kinds::NONE))
    }

    pub fn and(self, other: Self) -> Self {
        Self::And(Box::new([self, other]))
    }

    pub fn or(self, other: Self) -> Self {
        Self::Or(Box::new([self, other]))
    }

    /// The regions that a square has to be in, all of them, to be in this one.
    pub fn factors(&self) -> Vec<&Self> {
        match self {
            Self::And(both) => both.iter().flat_map(Self::factors).collect(),
            Self::Program(inner, _) => inner.factors(),
            _ => vec![self],
        }
    }

    /// The kinds that a piece in the region can have.
    pub fn possible_kinds(&self) -> Kinds {
        match self {
            &Self::Kinds(kinds) => kinds,
            Self::If(_, inner) | Self::Program(inner, _) => inner.possible_kinds(),
            Self::And(both) => both[0].possible_kinds() & both[1].possible_kinds(),
            Self::Or(either) => either[0].possible_kinds() | either[1].possible_kinds(),
            _ => Kinds::ALL,
        }
    }
}
