//! The inputs for two pieces, by their kinds and by the step from one to the other.
//!
//! "A white pawn with a black knight one file to its right and one rank ahead" is one input, wherever
//! on the board the two stand. So a few games teach what a pawn's attack is worth, where the hidden
//! units would have to learn it for each square. Pawn chains, open files and a king's shelter are sums
//! of such pairs too.

use std::iter::Sum;

use super::inputs::{Block, Grid, Input, Sort, coordinates};
use super::{POINTS_PER_LOGIT, has_two_teams};
use crate::kernel::{Board, Side};

/// A game that would have more has none.
const MAX_PAIRS: usize = 1_500_000;
/// The pairs of one piece lie within so many indices. A network has as many weights to spare at the
/// end, so that no index has to be checked.
pub const WINDOW: usize = 1 << u16::BITS;
/// A position has hundreds of pairs, so their weights are in parts of a point.
const PARTS_PER_POINT: i32 = 8;
pub const PAIR_ONE: i32 = PARTS_PER_POINT * POINTS_PER_LOGIT;

/// What a pair adds to the first side's lead: always, and times the [phase](Pairs::phase).
/// The two are the halves of one number, so that one addition sums both.
#[derive(Clone, Copy, Default, Debug, PartialEq)]
pub struct PairWeights(i32);

impl PairWeights {
    /// So many can be summed before a half might overflow.
    pub const MAX_TERMS: usize = 32;
    pub const MAX: i32 = i16::MAX as i32 / Self::MAX_TERMS as i32;

    /// Neither may be beyond [`MAX`](Self::MAX).
    pub fn new([always, by_phase]: [i32; 2]) -> Self {
        Self(always + (by_phase << 16))
    }

    #[inline(always)]
    pub fn both(self) -> [i32; 2] {
        let always = i32::from(self.0 as i16);
        [always, (self.0 - always) >> 16]
    }
}

impl Sum for PairWeights {
    #[inline(always)]
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        Self(terms.map(|it| it.0).sum())
    }
}

#[derive(Default)]
pub struct Pairs {
    /// The name and the owner of each group. A side's pieces of one kind are a group, and so are all
    /// the neutral pieces, the holes, and the covered squares.
    pub groups: Vec<(String, Option<Side>)>,
    /// The number of steps along each axis, from the longest backwards to the longest forwards.
    span: [usize; 3],
    cells: usize,
    /// By input.
    members: Vec<Option<Member>>,
}

/// A piece on a cell, as the two numbers that it adds to a pair's index.
#[derive(Clone, Copy, PartialEq)]
pub struct Member {
    pub as_first: u32,
    pub as_second: u16,
}

#[derive(Clone, Copy)]
pub struct Pair {
    pub groups: [usize; 2],
    /// The index of the step from the first piece to the second.
    pub step: usize,
}

impl Member {
    /// The index of its pair with another.
    #[inline(always)]
    pub fn with(self, other: Self) -> usize {
        self.as_first as usize + usize::from(other.as_second)
    }
}

impl Pairs {
    /// There are none among three teams, as one's gain is not another's loss.
    pub fn new(board: &Board, blocks: &[Block], grid: Grid) -> Self {
        let group = |block: &Block| match (block.sort, block.owner) {
            (Sort::Piece(_), None) => Some(("neutral piece".to_owned(), None)),
            (Sort::Piece(_) | Sort::Obstacle, _) => Some((block.name.clone(), block.owner)),
            _ => None,
        };
        let mut groups: Vec<_> = blocks.iter().filter_map(group).collect();
        groups.dedup();
        let mut pairs =
            Self { groups, span: span(grid), cells: Sort::Mark.len(grid), members: Vec::new() };
        if pairs.len() > MAX_PAIRS
            || pairs.groups.len() * pairs.steps() > WINDOW
            || !has_two_teams(board)
        {
            return Self::default();
        }
        for block in blocks {
            let number = pairs.groups.iter().position(|it| Some(it) == group(block).as_ref());
            let member = |cell| Some(pairs.member(number?, coordinates(cell, grid)));
            let members: Vec<_> = (0..block.inputs.len()).map(member).collect();
            pairs.members.extend(members);
        }
        pairs
    }

    fn member(&self, group: usize, at: [u8; 3]) -> Member {
        let as_first = group * self.groups.len() * self.steps() + self.step(at, [0; 3]);
        let as_second = group * self.steps() + self.step([0; 3], at) - self.steps() / 2;
        Member { as_first: as_first as u32, as_second: as_second as u16 }
    }

    pub fn len(&self) -> usize {
        self.groups.len().pow(2) * self.steps()
    }

    pub fn steps(&self) -> usize {
        self.span.iter().product()
    }

    /// The index of the step between the coordinates of two cells.
    pub fn step(&self, from: [u8; 3], to: [u8; 3]) -> usize {
        let along =
            |axis: usize| self.span[axis] / 2 + usize::from(to[axis]) - usize::from(from[axis]);
        (along(2) * self.span[1] + along(1)) * self.span[0] + along(0)
    }

    /// For each step: the index of the same one on another grid, if that has it.
    pub fn steps_on(&self, grid: Grid) -> impl Iterator<Item = Option<usize>> {
        let (own, other) = (self.span, span(grid));
        (0..self.steps()).map(move |step| {
            let along = [step % own[0], step / own[0] % own[1], step / own[0] / own[1]];
            (0..3).rev().try_fold(0, |index, axis| {
                let along = (along[axis] + other[axis] / 2).checked_sub(own[axis] / 2)?;
                (along < other[axis]).then_some(index * other[axis] + along)
            })
        })
    }

    pub fn index(&self, Pair { groups: [first, second], step }: Pair) -> usize {
        (first * self.groups.len() + second) * self.steps() + step
    }

    pub fn pair(&self, index: usize) -> Pair {
        let (groups, count) = (index / self.steps(), self.groups.len());
        Pair { groups: [groups / count, groups % count], step: index % self.steps() }
    }

    /// The same two pieces, with the second first. A network has the same weights for both.
    pub fn reversed(&self, Pair { groups: [first, second], step }: Pair) -> Pair {
        Pair { groups: [second, first], step: self.steps() - 1 - step }
    }

    /// Those of some inputs that form pairs.
    #[inline(always)]
    pub fn members<'a>(&'a self, inputs: &'a [Input]) -> impl Iterator<Item = Member> + 'a {
        inputs.iter().filter_map(|&input| *self.members.get(usize::from(input))?)
    }

    /// How crowded a board with so many members is, as a fraction. It is 1 for the middlegame of a
    /// board that is half full, and -2 for an empty one.
    #[inline(always)]
    pub fn phase(&self, members: usize) -> (i32, i32) {
        (6 * members as i32 - 2 * self.cells as i32, self.cells.max(1) as i32)
    }

    /// The points that the summed weights of all the pairs come to.
    #[inline(always)]
    pub fn points(&self, [always, by_phase]: [i32; 2], members: usize) -> i32 {
        let (phase, whole) = self.phase(members);
        let parts = i64::from(always) + i64::from(by_phase) * i64::from(phase) / i64::from(whole);
        (parts / i64::from(PARTS_PER_POINT)).clamp(-100_000, 100_000) as i32
    }
}

/// See [`Pairs::span`].
pub fn span(grid: Grid) -> [usize; 3] {
    grid.map(|length| 2 * usize::from(length) - 1)
}
