//! The two things that can be done with a position's terms: add up their weights, or list them.

use super::Chart;
use super::terms::{Pair, Term, WIDTH};
use crate::kernel::{Bitboard, Side, Sides, Square};

/// Takes the terms that count for each side.
pub trait Tally {
    fn add(&mut self, side: Side, term: Term, row: usize, column: usize, count: i32);
    /// Stands for a piece's material, square, rank and file. `slot` is its place in the terrain.
    fn piece(&mut self, side: Side, row: usize, square: Square, slot: usize);

    #[inline(always)]
    fn add_each<const N: usize>(&mut self, side: Side, at: (Term, usize, usize), set: Bitboard<N>) {
        if !set.is_empty() {
            self.add(side, at.0, at.1, at.2, set.len() as i32);
        }
    }
}

/// A [`Pair`] in one word, so that one addition serves both phases.
#[derive(Clone, Copy, Default)]
pub struct Packed(i64);

impl Packed {
    pub fn new([whole, bare]: Pair) -> Self {
        Self((i64::from(bare) << 32).wrapping_add(whole.into()))
    }

    #[inline(always)]
    pub fn pair(self) -> Pair {
        [self.0 as i32, (self.0.wrapping_add(1 << 31) >> 32) as i32]
    }

    /// A script's values and a learnt file's weights can be large enough to overflow.
    #[inline(always)]
    pub fn add(&mut self, weight: Self, count: i32) {
        self.0 = self.0.wrapping_add(weight.0.wrapping_mul(count.into()));
    }
}

/// Adds up each side's points.
pub struct Sum<'a> {
    chart: &'a Chart,
    by_row: &'a [[Packed; WIDTH]],
    squares: &'a [Packed],
    pub sums: [Packed; Side::ALL.len()],
}

impl<'a> Sum<'a> {
    pub fn new(chart: &'a Chart) -> Self {
        Self { chart, by_row: &chart.by_row, squares: &chart.squares, sums: Default::default() }
    }
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, side: Side, term: Term, row: usize, column: usize, count: i32) {
        let weight = match term.offset() {
            Some(offset) => self.by_row[row][(offset + column) % WIDTH],
            None => self.chart.weights[self.chart.layout.index(term, row, column)],
        };
        self.sums[side.index()].add(weight, count);
    }

    #[inline(always)]
    fn piece(&mut self, side: Side, _: usize, _: Square, slot: usize) {
        self.sums[side.index()].add(self.squares[slot], 1);
    }
}

/// Lists the weights that count, and how often each does for a team and not against it.
pub struct List<'a> {
    pub chart: &'a Chart,
    pub team: Sides,
    pub counts: Vec<(usize, i32)>,
}

impl List<'_> {
    fn push(&mut self, side: Side, index: usize, count: i32) {
        self.counts.push((index, if self.team.contains(side) { count } else { -count }));
    }
}

impl Tally for List<'_> {
    #[inline(never)]
    fn add(&mut self, side: Side, term: Term, row: usize, column: usize, count: i32) {
        self.push(side, self.chart.layout.index(term, row, column), count);
    }

    #[inline(never)]
    fn piece(&mut self, side: Side, row: usize, square: Square, _: usize) {
        self.chart.indices(side, row, square).into_iter().for_each(|it| self.push(side, it, 1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_packed_sum_keeps_its_phases_apart_whatever_their_signs() {
        let mut sum = Packed::new([-5, 7]);
        sum.add(Packed::new([3, -400]), -2);
        assert_eq!(sum.pair(), [-11, 807]);
        sum.add(Packed::new([20, -1000]), 1);
        assert_eq!(sum.pair(), [9, -193]);
    }
}
