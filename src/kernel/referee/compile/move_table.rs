//! Where a gait leads from one square, as sets.
//!
//! A [`Line`] is cut into rays, each of which lies in one word of a set and is settled by its first
//! blocker. What does not fit on a ray goes on from a fork. From a1 on a board of 8x8:
//!
//! | Piece | Leaps | Rays | Forks |
//! |---|---|---|---|
//! | knight | b3, c2 | | |
//! | rook | a2, b1 | a2 to a8, and b1 to h1 | |
//! | cannon | a2, b1, to move | the same, to move | on each square, if it is occupied: rays that capture |
//! | draughtsman | b2, to move | | on b2, if an enemy is there: c3, having captured on b2 |

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::lines::{Gate, Line};
use crate::fault::Result;
use crate::kernel::board::{Bitboard, Square, bit_of, word_of};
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

/// A move that a set of targets cannot stand for. It captures on its way, takes a friend, or comes back.
#[derive(Clone)]
pub struct Landing {
    pub to: Square,
    pub on_the_way: SmallVec<[Square; 4]>,
}

/// The moves from one square, by the word in which they end.
#[derive(Default)]
pub struct Moves(pub Vec<WordMoves>);

#[derive(Default)]
pub struct WordMoves {
    pub word: usize,
    /// The leaps that move, and those that capture.
    leaps: [u64; 2],
    /// In the piece's own word: the rays can be skipped unless one of the first is empty, one of the
    /// second holds an enemy, or the third is not 0.
    exits: [u64; 3],
    rays: Vec<Ray>,
}

#[derive(Default)]
struct Ray {
    word: usize,
    squares: u64,
    order: Order,
    /// The squares on which a quiet move can end, and those on which a capture can.
    ends: [u64; 2],
    /// The squares with a fork that an empty square opens, and those with one that a piece opens.
    forked: [u64; 2],
    forks: Vec<Fork>,
}

/// The order in which a piece meets the bits of a ray.
#[derive(Clone, Copy, Default, PartialEq)]
enum Order {
    /// All at once: none blocks another.
    #[default]
    Leaps,
    Rising,
    Falling,
}

struct Fork {
    at: u64,
    holds: Contents,
    rays: Vec<Ray>,
    landings: Vec<Landing>,
}

impl Order {
    /// The squares of a ray as far as the first of the blockers.
    #[inline(always)]
    fn cut(self, squares: u64, blockers: u64) -> u64 {
        let met = squares & blockers;
        match self {
            Self::Leaps => squares,
            Self::Rising => squares & (met ^ met.wrapping_sub(1)),
            Self::Falling => squares & u64::MAX << (met | 1).ilog2(),
        }
    }
}

impl Moves {
    pub fn new(from: Square, lines: &[Line]) -> Result<Self> {
        let mut words = BTreeMap::<usize, Vec<Ray>>::new();
        for line in lines {
            let rays = words.entry(word_of(line.to)).or_default();
            effort::spend(rays.len() + line.gates.len())?;
            insert(rays, &line.gates, line, from);
        }
        Ok(Self(words.into_iter().map(|(word, rays)| WordMoves::new(from, word, rays)).collect()))
    }

    /// What the piece on `from` bears on. Its other moves are added to `landings`.
    #[inline(always)]
    pub fn reach<const N: usize>(
        &self,
        from: Square,
        occupancy: &Occupancy<N>,
        landings: &mut Vec<Landing>,
    ) -> Reach<N> {
        let mut reach = Reach::default();
        for moves in &self.0 {
            [reach.quiet.0[moves.word % N], reach.captures.0[moves.word % N]] =
                moves.reach(from, occupancy, landings);
        }
        reach
    }
}

impl WordMoves {
    fn new(from: Square, word: usize, mut rays: Vec<Ray>) -> Self {
        let mut moves = Self { word, ..Self::default() };
        for ray in rays.iter_mut().filter(|ray| (ray.word, ray.order) == (word, Order::Leaps)) {
            moves.leaps = std::mem::take(&mut ray.ends);
        }
        rays.retain(|ray| ray.ends != [0, 0] || !ray.forks.is_empty());
        for ray in &rays {
            match ray.order {
                _ if ray.word != word_of(from) => moves.exits[2] = 1,
                Order::Rising | Order::Falling => {
                    moves.exits[0] |= ray.order.cut(ray.squares, u64::MAX)
                }
                Order::Leaps => {
                    let sorts =
                        [Contents::EMPTY, Contents::ENEMY, Contents::FRIEND | Contents::OBSTACLE];
                    for (exits, sort) in moves.exits.iter_mut().zip(sorts) {
                        *exits |= ray
                            .forks
                            .iter()
                            .filter(|it| it.holds.has(sort))
                            .fold(0, |all, it| all | it.at);
                    }
                }
            }
        }
        Self { rays, ..moves }
    }

    /// As [`Moves::reach`], within its word.
    #[inline(always)]
    pub fn reach<const N: usize>(
        &self,
        from: Square,
        occupancy: &Occupancy<N>,
        landings: &mut Vec<Landing>,
    ) -> [u64; 2] {
        let ([if_empty, if_enemy, always], home) = (self.exits, word_of(from) % N);
        match if_empty & occupancy.empty.0[home] | if_enemy & occupancy.enemies.0[home] | always {
            0 => self.leaps,
            _ => follow(&self.rays, occupancy, (self.leaps[0], self.leaps[1]), landings).into(),
        }
    }
}

/// Adds the ends of some rays to those that have been `found`.
#[inline(always)]
fn follow<const N: usize>(
    rays: &[Ray],
    occupancy: &Occupancy<N>,
    mut found: (u64, u64),
    landings: &mut Vec<Landing>,
) -> (u64, u64) {
    for ray in rays {
        let empty = occupancy.empty.0[ray.word % N];
        let reached = ray.order.cut(ray.squares, !empty);
        found = (found.0 | ray.ends[0] & reached, found.1 | ray.ends[1] & reached);
        let forked = reached & (ray.forked[0] & empty | ray.forked[1] & !empty);
        if forked != 0 {
            found = follow_forks(ray, forked, occupancy, found, landings);
        }
    }
    found
}

#[inline(never)]
fn follow_forks<const N: usize>(
    ray: &Ray,
    reached: u64,
    occupancy: &Occupancy<N>,
    mut found: (u64, u64),
    landings: &mut Vec<Landing>,
) -> (u64, u64) {
    for fork in &ray.forks {
        if fork.at & reached != 0 && fork.at & occupancy.holding(fork.holds, ray.word) != 0 {
            fork.landings.iter().for_each(|landing| landings.push(landing.clone()));
            found = follow(&fork.rays, occupancy, found, landings);
        }
    }
    found
}

/// Adds what is left of a line, from the first of `gates` on.
fn insert(rays: &mut Vec<Ray>, gates: &[Gate], line: &Line, from: Square) {
    let square = |index: usize| gates.get(index).map_or(line.to, |gate| gate.at);
    let (word, direction) = (word_of(square(0)), square(1).cmp(&square(0)));
    let leads_on = |&index: &usize| {
        let (this, next) = (square(index), square(index + 1));
        gates[index].holds == Contents::EMPTY
            && (word_of(next), next.cmp(&this)) == (word, direction)
            && next != this
    };
    let length = (0..gates.len()).take_while(leads_on).count();
    let order = match length {
        0 => Order::Leaps,
        _ if direction.is_gt() => Order::Rising,
        _ => Order::Falling,
    };
    let (squares, last) = ((0..=length).map(|it| bit_of(square(it))).sum(), bit_of(square(length)));
    let index =
        rays.iter().position(|ray| (ray.word, ray.order) == (word, order) && ray.joins(squares));
    let ray = match index {
        Some(index) => &mut rays[index],
        None => rays.push_mut(Ray { word, order, ..Ray::default() }),
    };
    ray.squares |= squares;
    if let Some(gate) = gates.get(length) {
        return insert(&mut ray.fork(last, gate.holds).rays, &gates[length + 1..], line, from);
    }
    let landing = Landing { to: line.to, on_the_way: line.captures().collect() };
    let mut unusual = line.ends;
    if landing.on_the_way.is_empty() && line.to != from {
        ray.ends[0] |= if line.ends.has(Contents::EMPTY) { last } else { 0 };
        ray.ends[1] |= if line.ends.has(Contents::ENEMY) { last } else { 0 };
        unusual = line.ends & Contents::FRIEND;
    }
    if unusual != Contents::NONE {
        ray.fork(last, unusual).landings.push(landing);
    }
}

impl Ray {
    /// Whether these squares can be part of it: of two rays, one has to be the start of the other.
    fn joins(&self, squares: u64) -> bool {
        let (shared, extra) = (self.squares & squares, self.squares ^ squares);
        self.order == Order::Leaps
            || ((shared == squares || shared == self.squares)
                && self.order.cut(shared | extra, extra) & !extra == shared)
    }

    fn fork(&mut self, at: u64, holds: Contents) -> &mut Fork {
        self.forked[0] |= if holds.has(Contents::EMPTY) { at } else { 0 };
        self.forked[1] |= if holds.has(Contents::OCCUPIED) { at } else { 0 };
        match self.forks.iter().position(|fork| (fork.at, fork.holds) == (at, holds)) {
            Some(index) => &mut self.forks[index],
            None => self.forks.push_mut(Fork { at, holds, rays: Vec::new(), landings: Vec::new() }),
        }
    }
}
