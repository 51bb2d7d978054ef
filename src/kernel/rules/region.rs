//! Descriptions of squares, which each position turns into a set.

use std::sync::Arc;

use super::condition::Condition;
use super::gait::Gait;
use super::hook::{Hook, Name};
use crate::kernel::board::{Board, Shape, Side, Square, Squares, Step};
use crate::kernel::state::{Action, Kinds, LinkKind, Slot};

/// A set of squares, described so that it holds for any position and either side.
#[derive(Clone, Debug)]
pub enum Region {
    All,
    /// A fixed part of the board, with its index among the shapes that are worked out in advance.
    Shape(Shape, Option<usize>),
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
    /// Where a gait leads from each square, with its index among the tables of leaps if it has one.
    Reach(Box<Region>, Arc<Gait>, Option<usize>),
    /// As `Reach` from the first region, and on from each square of the second that it comes to.
    Flood(Box<[Region; 2]>, Arc<Gait>, Option<usize>),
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
    pub fn and(self, other: Self) -> Self {
        Self::And(Box::new([self, other]))
    }

    pub fn or(self, other: Self) -> Self {
        Self::Or(Box::new([self, other]))
    }

    /// Whether a square is in the region, if the board alone decides that.
    pub fn decide(&self, board: &Board, side: Side, square: Square) -> Option<bool> {
        use Region::*;
        let decide = |region: &Self| region.decide(board, side, square);
        match self {
            All => Some(true),
            Shape(shape, _) => Some(shape.contains(board, side, square)),
            // With more sides, it depends on which are out.
            Opponent(inner) => {
                inner.decide(board, side.other(), square).filter(|_| board.has_two_sides())
            }
            And(both) => Some(decide(&both[0])? & decide(&both[1])?),
            Or(either) => Some(decide(&either[0])? | decide(&either[1])?),
            Not(inner) => Some(!decide(inner)?),
            If(condition, inner) => {
                let Condition::IsSide(wanted) = &**condition else { return None };
                Some((side == *wanted.get()) & decide(inner)?)
            }
            Own | Enemy | Neutral | Occupied | Open | Covered | Holes | Kinds(_) | Marked(_)
            | Carrying(_) | Home | Royal | Attacked | Threatened | Reachable | Point(_)
            | Victims | Moved | Linked(..) | Between(_) | Beyond(_) | Shifted(..) | Ray(..)
            | Reach(..) | Flood(..) | Sharing(..) | Twin(_) | Beneath(_) | Script(_) => None,
        }
    }

    /// Whether the board alone decides every square.
    pub fn is_fixed(&self, board: &Board) -> bool {
        self.decide(board, Side::White, Square::new(0)).is_some()
    }

    /// The kinds that a piece in the region can have.
    pub fn possible_kinds(&self) -> Kinds {
        use Region::*;
        match self {
            &Kinds(kinds) => kinds,
            If(_, inner) => inner.possible_kinds(),
            And(both) => both[0].possible_kinds() & both[1].possible_kinds(),
            Or(either) => either[0].possible_kinds() | either[1].possible_kinds(),
            All | Shape(..) | Own | Enemy | Neutral | Occupied | Open | Covered | Holes
            | Marked(_) | Carrying(_) | Home | Royal | Attacked | Threatened | Reachable
            | Point(_) | Victims | Moved | Linked(..) | Between(_) | Beyond(_) | Shifted(..)
            | Ray(..) | Reach(..) | Flood(..) | Sharing(..) | Twin(_) | Beneath(_)
            | Opponent(_) | Not(_) | Script(_) => crate::kernel::state::Kinds::ALL,
        }
    }
}
