//! The directions that lead from cell to cell. They may fork, and turn whoever follows them.

use std::any::Any;
use std::mem;

use smallvec::{SmallVec, smallvec};

use super::graph::Board;
use super::square::Square;

/// A direction: so far to the right, ahead and up, in the [`Frame`] of whoever takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub files: i8,
    pub ranks: i8,
    pub layers: i8,
}

impl Step {
    pub fn reversed(self) -> Self {
        Self {
            files: self.files.saturating_neg(),
            ranks: self.ranks.saturating_neg(),
            layers: self.layers.saturating_neg(),
        }
    }

    /// How many files, ranks or layers it crosses, whichever is most.
    pub fn length(self) -> i8 {
        self.files
            .saturating_abs()
            .max(self.ranks.saturating_abs())
            .max(self.layers.saturating_abs())
    }

    /// The squares that a leap passes over, as steps from its start. It goes straight along its longer
    /// axis first, and then diagonally.
    pub fn passed(self) -> impl Iterator<Item = Self> {
        let length = self.length();
        (1..length).map(move |done| {
            let part = |axis: i8| axis.signum() * (axis.saturating_abs() - (length - done)).max(0);
            Self { files: part(self.files), ranks: part(self.ranks), layers: part(self.layers) }
        })
    }
}

/// Which ways right, ahead and up lead on one cell. Only the board's [`Directions`] read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub right: [i8; 2],
    pub ahead: [i8; 2],
    pub up: i8,
}

/// Where a piece is on its way, and how it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    pub square: Square,
    pub frame: Frame,
}

pub type Poses = SmallVec<[Pose; 2]>;

/// The line from one square to another.
pub struct Course {
    pub between: SmallVec<[Square; 8]>,
    /// On the second square, from where `step` leads on.
    pub arrival: Pose,
    pub step: Step,
}

/// The edges of a board's graph.
pub trait Directions: Any + Send + Sync {
    /// Where a step leads: nowhere at an edge, and to two cells at a fork. The reversed step leads back.
    fn step(&self, from: Pose, step: Step) -> Poses;

    /// The shortest line between two different squares.
    fn course(&self, from: Square, to: Square) -> Option<Course>;
}

/// One repeat of a step.
#[derive(Clone, Copy)]
pub struct Landing {
    /// 1 for the first.
    pub repeats: usize,
    pub from: Pose,
    pub to: Pose,
}

/// Where repeating a step lands, up to the edge or once round the board. After a fork, one branch
/// comes whole before the other.
pub struct Ride<'a> {
    directions: &'a dyn Directions,
    step: Step,
    /// From the start to the last landing.
    way: SmallVec<[Pose; 16]>,
    /// The landings that are due, each with its repeats.
    due: SmallVec<[(usize, Pose); 2]>,
    is_blocked: bool,
}

impl<'a> Ride<'a> {
    pub fn new(directions: &'a dyn Directions, from: Pose, step: Step) -> Self {
        Self { directions, step, way: smallvec![from], due: SmallVec::new(), is_blocked: false }
    }

    /// Goes no further than the last landing.
    pub fn block(&mut self) {
        self.is_blocked = true;
    }
}

impl Iterator for Ride<'_> {
    type Item = Landing;

    fn next(&mut self) -> Option<Landing> {
        let way = &mut self.way;
        if !mem::replace(&mut self.is_blocked, true) {
            for to in self.directions.step(*way.last()?, self.step) {
                if to.square != way[0].square && !way.contains(&to) {
                    self.due.push((way.len(), to));
                }
            }
        }
        let (repeats, to) = self.due.pop()?;
        way.truncate(repeats);
        way.push(to);
        self.is_blocked = false;
        Some(Landing { repeats, from: way[repeats - 1], to })
    }
}

impl Board {
    /// See [`Directions::step`].
    pub fn step(&self, from: Pose, step: Step) -> impl Iterator<Item = Square> + use<> {
        self.directions.step(from, step).into_iter().map(|to| to.square)
    }

    pub fn line(&self, from: Pose, step: Step) -> Ride<'static> {
        Ride::new(&*self.0.directions, from, step)
    }

    /// The squares that a leap passes over. See [`Step::passed`].
    pub fn passed(&self, from: Pose, step: Step) -> impl Iterator<Item = Square> {
        step.passed().flat_map(move |part| self.step(from, part))
    }

    /// The squares strictly between two, if they lie on a line.
    pub fn between(&self, from: Square, to: Square) -> impl Iterator<Item = Square> + use<> {
        self.directions.course(from, to).into_iter().flat_map(|course| course.between)
    }

    /// The next square on the line from one square through another, or both at a fork.
    pub fn beyond(&self, from: Square, to: Square) -> impl Iterator<Item = Square> {
        let course = self.directions.course(from, to).into_iter();
        course.flat_map(|it| self.step(it.arrival, it.step)).filter(move |&next| next != to)
    }
}
