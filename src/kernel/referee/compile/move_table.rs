//! Where a gait leads from one square, as sets.
//!
//! The end of a [`Line`] is a leap, or lies on a ray that its first blocker settles. Any gates before
//! that make a barrier, and the lines with the same barrier are a branch. From a1 on a board of 8x8:
//!
//! | Piece | Leaps | Rays | Branches |
//! |---|---|---|---|
//! | knight | b3, c2 | | |
//! | rook | a2, b1 | a2 to a8, and b1 to h1 | |
//! | cannon | a2, b1, to move | the same, to move | if a2 is empty and a3 is not: a4 to a8, to capture; and so on |
//! | draughtsman | b2, to move | | if an enemy is on b2: c3, having captured on b2 |

use std::collections::HashMap;

use smallvec::SmallVec;

use super::lines::{Barrier, Gate, Line};
use crate::fault::Result;
use crate::kernel::board::{Bitboard, Square};
use crate::kernel::effort;
use crate::kernel::state::{Contents, Occupancy};

/// The squares that a piece bears on, whatever stands there.
#[derive(Clone, Copy, Default)]
pub struct Reach<const N: usize> {
    /// Where it could go if the square were empty.
    pub quiet: Bitboard<N>,
    /// Where it could capture if an enemy were there.
    pub captures: Bitboard<N>,
}

impl<const N: usize> Reach<N> {
    pub(super) fn add(&mut self, line: &Line) {
        self.quiet.extend(line.ends.intersects(Contents::EMPTY).then_some(line.to));
        self.captures.extend(line.ends.intersects(Contents::ENEMY).then_some(line.to));
    }

    /// Its moves to some free squares, and its captures of some prey.
    #[inline(always)]
    pub fn among(&self, free: Bitboard<N>, prey: Bitboard<N>) -> Bitboard<N> {
        self.quiet & free | self.captures & prey
    }
}

/// A move that a set of targets cannot stand for. It captures on its way, takes a friend, or comes back.
pub struct Landing {
    pub to: Square,
    ends: Contents,
    pub on_the_way: SmallVec<[Square; 4]>,
}

/// The moves from one square.
#[derive(Default)]
pub struct Moves<const N: usize> {
    /// Those behind no barrier.
    fan: Fan<N>,
    branches: Vec<Branch<N>>,
    /// Whether an earlier rule may offer one of the same moves.
    pub may_repeat: bool,
    /// Whether a branch has landings, or gates that ask whose piece is there.
    pub is_particular: bool,
}

#[derive(Default)]
struct Fan<const N: usize> {
    leaps: Reach<N>,
    /// The first square of each ray. While none is empty, the rays add nothing to the leaps.
    exits: Bitboard<N>,
    rays: Vec<Ray<N>>,
}

struct Ray<const N: usize> {
    squares: Bitboard<N>,
    /// Whether the piece meets them from the lowest up.
    is_rising: bool,
    ends: Reach<N>,
}

struct Branch<const N: usize> {
    barrier: Barrier<N>,
    fan: Fan<N>,
    landings: Vec<Landing>,
}

impl<const N: usize> Moves<N> {
    pub fn new(from: Square, lines: &[Line]) -> Result<Self> {
        let (mut moves, mut numbers) = (Self::default(), HashMap::new());
        let targets: Bitboard<N> = lines.iter().map(|line| line.to).collect();
        for line in lines {
            effort::spend(8 + line.gates.len())?;
            let mut landing =
                Landing { to: line.to, ends: line.ends, on_the_way: line.captures().collect() };
            if landing.on_the_way.is_empty() && line.to != from {
                match line.gates.split_at(ray_start(line, targets)) {
                    ([], ray) => moves.fan.add(ray, line),
                    (gates, ray) => moves.branch(&mut numbers, gates)?.fan.add(ray, line),
                }
                landing.ends = line.ends & Contents::FRIEND;
            }
            if landing.ends != Contents::NONE {
                moves.branch(&mut numbers, &line.gates)?.landings.push(landing);
            }
        }
        let is_plain = |it: &Branch<N>| it.barrier.particular.is_empty() && it.landings.is_empty();
        Ok(Self { is_particular: !moves.branches.iter().all(is_plain), ..moves })
    }

    /// The branch behind some gates. `numbers` has the index of each that there is so far.
    fn branch<'l>(
        &mut self,
        numbers: &mut HashMap<&'l [Gate], usize>,
        gates: &'l [Gate],
    ) -> Result<&mut Branch<N>> {
        let number = *numbers.entry(gates).or_insert(self.branches.len());
        if number == self.branches.len() {
            effort::spend(size_of::<Branch<N>>())?;
            let barrier = Barrier::new(gates);
            self.branches.push(Branch { barrier, fan: Fan::default(), landings: Vec::new() });
        }
        Ok(&mut self.branches[number])
    }

    /// About the memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        let of_branch = |it: &Branch<N>| size_of_val(&*it.fan.rays) + size_of_val(&*it.landings);
        let direct =
            size_of::<Self>() + size_of_val(&*self.fan.rays) + size_of_val(&*self.branches);
        direct + self.branches.iter().map(of_branch).sum::<usize>()
    }

    /// What the piece bears on. Each of its other moves is given to `land`.
    #[inline(always)]
    pub fn reach<'m>(
        &'m self,
        occupancy: &Occupancy<N>,
        mut land: impl FnMut(&'m Landing),
    ) -> Reach<N> {
        self.spread(occupancy.empty, |branch| {
            let is_open = branch.barrier.admits(occupancy);
            let landings = branch.landings.iter().filter(|_| is_open);
            landings.filter(|it| it.ends.intersects(occupancy.at(it.to))).for_each(&mut land);
            is_open
        })
    }

    /// The same, for moves that are not [particular](Self::is_particular).
    #[inline(always)]
    pub fn plain_reach(&self, empty: Bitboard<N>) -> Reach<N> {
        self.spread(empty, |_| true)
    }

    #[inline(always)]
    fn spread<'m>(
        &'m self,
        empty: Bitboard<N>,
        mut admits: impl FnMut(&'m Branch<N>) -> bool,
    ) -> Reach<N> {
        let mut reach = Reach::default();
        self.fan.spread(empty, &mut reach);
        for branch in &self.branches {
            if branch.barrier.fits(empty) && admits(branch) {
                branch.fan.spread(empty, &mut reach);
            }
        }
        reach
    }
}

/// The index of the first of a line's gates that lie on a ray with its end. Each has to be a target
/// itself: the square that blocks a lame knight is better asked about once, for both its leaps.
fn ray_start<const N: usize>(line: &Line, targets: Bitboard<N>) -> usize {
    let direction = line.gates.last().map(|gate| line.to.cmp(&gate.at)).filter(|it| it.is_ne());
    let mut next = line.to;
    let before = line.gates.iter().rposition(|gate| {
        let leads_on = Some(std::mem::replace(&mut next, gate.at).cmp(&gate.at)) == direction;
        !(leads_on && gate.holds == Contents::EMPTY && targets.contains(gate.at))
    });
    before.map_or(0, |index| index + 1)
}

impl<const N: usize> Fan<N> {
    /// Adds the end of a line, which leads over these empty squares.
    fn add(&mut self, over: &[Gate], line: &Line) {
        let mut ends = &mut self.leaps;
        if let Some(exit) = over.first() {
            let squares = over.iter().map(|gate| gate.at).chain([line.to]).collect();
            let new = Ray { squares, is_rising: line.to > exit.at, ends: Reach::default() };
            let ray = match self.rays.iter().position(|ray| ray.joins(&new)) {
                Some(index) => &mut self.rays[index],
                None => self.rays.push_mut(new),
            };
            self.exits.insert(exit.at);
            (ray.squares, ends) = (ray.squares | squares, &mut ray.ends);
        }
        ends.add(line);
    }

    #[inline(always)]
    fn spread(&self, empty: Bitboard<N>, reach: &mut Reach<N>) {
        reach.quiet = reach.quiet | self.leaps.quiet;
        reach.captures = reach.captures | self.leaps.captures;
        if !(self.exits & empty).is_empty() {
            for ray in &self.rays {
                let reached = ray.as_far_as(ray.squares - empty);
                reach.quiet = reach.quiet | ray.ends.quiet & reached;
                reach.captures = reach.captures | ray.ends.captures & reached;
            }
        }
    }
}

impl<const N: usize> Ray<N> {
    /// Every bit that does not lie beyond the first of some blockers.
    #[inline(always)]
    fn as_far_as(&self, blockers: Bitboard<N>) -> Bitboard<N> {
        if self.is_rising { blockers.up_to_lowest() } else { blockers.down_to_highest() }
    }

    /// Whether one of the two is the start of the other.
    fn joins(&self, other: &Self) -> bool {
        let (shared, all) = (self.squares & other.squares, self.squares | other.squares);
        self.is_rising == other.is_rising
            && (shared == self.squares || shared == other.squares)
            && (shared - self.as_far_as(all - shared)).is_empty()
    }
}
