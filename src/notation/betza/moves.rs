//! Gaits as scripts put them together, from Betza strings and single leaps.

use std::any::Any;
use std::sync::Arc;

use super::{add, read};
use crate::geometry::{Blueprint, Lattice};
use crate::kernel::{Board, Contents, Gait, Leg, Path, Recipe, Result, Step};

/// What some Betza strings say. Two of their letters ask for more than one gait can tell.
#[derive(Clone, Debug, Default)]
pub struct Moves {
    pub gait: Gait,
    /// The moves with an `i`, which are for a piece that has not moved.
    pub initial: Gait,
    /// The moves with an `e`, as moves to the empty square that a piece has just passed.
    pub en_passant: Gait,
    parts: Parts,
}

#[derive(Clone, Debug, Default)]
struct Parts {
    list: Arc<[Part]>,
    /// One of them means nothing on squares, so the gaits have no paths until the lattice is known.
    is_unread: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Part {
    source: Source,
    limits: Vec<Only>,
}

#[derive(Clone, Debug, PartialEq)]
enum Source {
    Text(Arc<str>),
    Leap(Step),
    Neighbours,
}

/// What is kept of some moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Only {
    Moves,
    Captures,
    /// Those without an `i` or an `e`.
    Plain,
}

/// One of the three gaits that some parts come to.
#[derive(Debug)]
struct Reading {
    parts: Parts,
    index: usize,
}

impl Recipe for Reading {
    fn paths_on(&self, board: &Board) -> Result<Option<Vec<Path>>> {
        let lattice = board.lattice();
        if lattice == Lattice::Squares && !self.parts.is_unread {
            return Ok(None);
        }
        let mut paths = Vec::new();
        for part in self.parts.list.iter() {
            let own = std::mem::take(&mut part.read(lattice)?[self.index]);
            own.into_iter().try_for_each(|path| add(&mut paths, path))?;
        }
        Ok(Some(paths))
    }
}

impl Part {
    fn read(&self, lattice: Lattice) -> Result<[Vec<Path>; 3]> {
        let paths = match &self.source {
            Source::Text(text) => read(text, lattice)?,
            &Source::Leap(step) => {
                [vec![Path { legs: vec![Leg::leap(step)] }], Vec::new(), Vec::new()]
            }
            // A king's step through a hexagon's corner leads to a cell that does not touch it.
            Source::Neighbours => read(if lattice.is_hexagonal() { "W" } else { "K" }, lattice)?,
        };
        Ok(self.limits.iter().fold(paths, |paths, only| only.of(paths)))
    }
}

impl Only {
    fn of(self, [plain, initial, en_passant]: [Vec<Path>; 3]) -> [Vec<Path>; 3] {
        let (quiet, capturing) =
            ([Contents::EMPTY, Contents::NONE], [Contents::OCCUPIED, Contents::ANY]);
        match self {
            Self::Moves => [ending_on(plain, quiet), ending_on(initial, quiet), Vec::new()],
            Self::Captures => {
                [ending_on(plain, capturing), ending_on(initial, capturing), en_passant]
            }
            Self::Plain => [plain, Vec::new(), Vec::new()],
        }
    }
}

/// Some paths with fewer things to end on: the first set until they have captured, and then the second.
fn ending_on(mut paths: Vec<Path>, [before, after]: [Contents; 2]) -> Vec<Path> {
    paths.retain_mut(|path| {
        let mut allowed = before;
        for leg in &mut path.legs {
            leg.ends &= allowed;
            allowed = if leg.captures_on_the_way { after } else { allowed };
        }
        let Some(last) = path.legs.iter().rposition(|leg| leg.ends != Contents::NONE) else {
            return false;
        };
        path.legs.truncate(last + 1);
        (path.legs[last].continues, path.legs[last].captures_on_the_way) = (Contents::NONE, false);
        true
    });
    paths
}

impl Moves {
    fn new(paths: [Vec<Path>; 3], parts: Parts) -> Self {
        let mut readings =
            (0..).map(|index| Arc::new(Reading { parts: parts.clone(), index }) as _);
        let [gait, initial, en_passant] =
            paths.map(|paths| Gait { paths, recipe: readings.next() });
        Self { gait, initial, en_passant, parts }
    }

    fn from_source(source: Source) -> Result<Self> {
        let part = Part { source, limits: Vec::new() };
        let others = [Lattice::HexagonsInFiles, Lattice::Cubes];
        let (paths, is_unread) = match part.read(Lattice::Squares) {
            Ok(paths) => (paths, false),
            Err(_) if others.into_iter().any(|it| part.read(it).is_ok()) => {
                (Default::default(), true)
            }
            Err(fault) => return Err(fault),
        };
        Ok(Self::new(paths, Parts { list: [part].into(), is_unread }))
    }

    pub(super) fn written(text: &str) -> Result<Self> {
        Self::from_source(Source::Text(text.into()))
    }

    /// One leap, in just this direction.
    pub fn leap(step: Step) -> Result<Self> {
        Self::from_source(Source::Leap(step))
    }

    /// A step to any cell that touches the piece's own.
    pub fn neighbours() -> Result<Self> {
        Self::from_source(Source::Neighbours)
    }

    fn into_paths(self) -> [Vec<Path>; 3] {
        [self.gait.paths, self.initial.paths, self.en_passant.paths]
    }

    /// The moves of both.
    pub fn join(self, other: Self) -> Result<Self> {
        let (own, more) = (&self.parts.list, other.parts.list.iter());
        let list = own.iter().chain(more.filter(|part| !own.contains(part))).cloned().collect();
        let parts = Parts { list, is_unread: self.parts.is_unread || other.parts.is_unread };
        let mut all = self.into_paths();
        for (paths, more) in all.iter_mut().zip(other.into_paths()) {
            more.into_iter().try_for_each(|path| add(paths, path))?;
        }
        Ok(Self::new(all, parts))
    }

    pub fn only(self, only: Only) -> Self {
        let mut list = self.parts.list.to_vec();
        list.iter_mut()
            .filter(|part| !part.limits.contains(&only))
            .for_each(|part| part.limits.push(only));
        let parts = Parts { list: list.into(), ..self.parts };
        Self::new(only.of(self.into_paths()), parts)
    }

    /// The same moves on another lattice.
    pub fn on(mut self, lattice: Lattice) -> Result<Self> {
        let board = Blueprint::default().filled(lattice).build()?;
        for gait in [&mut self.gait, &mut self.initial, &mut self.en_passant] {
            gait.on(&board)?.into_iter().for_each(|adapted| *gait = adapted);
        }
        Ok(self)
    }

    /// Whether both have the same paths, in whatever order.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let pairs = [
            (&self.gait, &other.gait),
            (&self.initial, &other.initial),
            (&self.en_passant, &other.en_passant),
        ];
        pairs.iter().all(|(a, b)| {
            a.paths.len() == b.paths.len() && a.paths.iter().all(|it| b.paths.contains(it))
        })
    }
}

fn parts_of(gait: &Gait) -> Option<&Parts> {
    let recipe: &dyn Any = gait.recipe.as_deref()?;
    Some(&recipe.downcast_ref::<Reading>()?.parts)
}

/// A piece's plain moves, so that a script can build on them.
impl Gait {
    /// The gait as it is on a board, if that makes a difference.
    pub fn on(&self, board: &Board) -> Result<Option<Self>> {
        let paths = self.recipe.as_ref().map_or(Ok(None), |recipe| recipe.paths_on(board))?;
        Ok(paths.map(|paths| Self { paths, recipe: self.recipe.clone() }))
    }
}

impl From<Gait> for Moves {
    fn from(gait: Gait) -> Self {
        let parts = parts_of(&gait).cloned().unwrap_or_default();
        Self::new([gait.paths, Vec::new(), Vec::new()], parts).only(Only::Plain)
    }
}

/// Whether a gait is that of [`Moves::neighbours`].
pub fn is_neighbours(gait: &Gait) -> bool {
    parts_of(gait)
        .is_some_and(|parts| matches!(&*parts.list, [Part { source: Source::Neighbours, .. }]))
}
