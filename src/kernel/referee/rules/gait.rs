//! How a piece gets from one square to another.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use crate::fault::Result;
use crate::kernel::board::{Board, Step};
use crate::kernel::state::Contents;

/// A way of moving. The piece may take any one of its paths.
#[derive(Clone, Debug, Default)]
pub struct Gait {
    pub paths: Vec<Path>,
    pub recipe: Option<Arc<dyn Recipe>>,
}

/// How a gait was written. A later script may change the shape of the cells, and with it the paths.
pub trait Recipe: Any + fmt::Debug + Send + Sync {
    /// The paths on a board, unless they are those that the gait has already.
    fn paths_on(&self, board: &Board) -> Result<Option<Vec<Path>>>;
}

impl PartialEq for Gait {
    fn eq(&self, other: &Self) -> bool {
        self.paths == other.paths
    }
}

impl Eq for Gait {}

/// Legs that are walked one after the other. Once the piece has left its square, or has captured
/// a piece on the way, that square counts as empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    pub legs: Vec<Leg>,
}

/// One step, repeated in a straight line over empty squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Leg {
    /// As the first side sees it: right and forward are positive.
    pub step: Step,
    /// The fewest repeats.
    pub min: u8,
    /// The most repeats: 1 for a leap, [`Leg::ENDLESS`] for a rider.
    pub max: u8,
    /// What may stand on the squares that each step leaps over. See [`Step::passed`].
    pub jumps: Contents,
    /// What may stand on the leg's last square if the move ends there. A piece there is captured.
    pub ends: Contents,
    /// What may stand on that square if the next leg starts there.
    pub continues: Contents,
    /// Whether the piece there is captured. If so, `continues` does not allow an empty square.
    pub captures_on_the_way: bool,
}

impl Leg {
    pub const ENDLESS: u8 = u8::MAX;

    /// A single step that moves or captures.
    pub fn leap(step: Step) -> Self {
        Self {
            step,
            min: 1,
            max: 1,
            jumps: Contents::ANY,
            ends: Contents::EMPTY | Contents::ENEMY,
            continues: Contents::NONE,
            captures_on_the_way: false,
        }
    }
}

impl Path {
    /// Whether all its legs have the same step.
    pub fn is_straight(&self) -> bool {
        self.legs.iter().all(|leg| leg.step == self.legs[0].step)
    }
}

impl Gait {
    pub const MAX_PATHS: usize = 4096;

    pub fn legs(&self) -> impl Iterator<Item = &Leg> {
        self.paths.iter().flat_map(|path| &path.legs)
    }

    /// Whether it only has single leaps that move or capture and that nothing can block.
    pub fn only_leaps(&self) -> bool {
        self.paths.iter().all(|path| path.legs == [Leg::leap(path.legs[0].step)])
    }

    pub fn captures_on_the_way(&self) -> bool {
        self.legs().any(|leg| leg.captures_on_the_way)
    }

    /// Whether a move may end on a square that holds this.
    pub fn ends_on(&self, contents: Contents) -> bool {
        self.legs().any(|leg| leg.ends.intersects(contents))
    }

    /// Whether it can capture an enemy.
    pub fn captures(&self) -> bool {
        self.ends_on(Contents::ENEMY) || self.captures_on_the_way()
    }

    /// Whether a move's origin and target always tell what it captures, which they do if it goes
    /// straight and steps on every square between them.
    pub fn is_told_by_its_ends(&self) -> bool {
        self.paths.iter().all(Path::is_straight) && self.legs().all(|leg| leg.step.length() == 1)
    }
}
