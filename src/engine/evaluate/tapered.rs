//! Scores that pass from a middlegame value to an endgame value as the officers leave the board.

use std::ops::{Add, AddAssign, Mul};

/// From 0, when no officer is left, to [`MIDDLEGAME`](Self::MIDDLEGAME).
#[derive(Clone, Copy)]
pub struct Phase(i64);

impl Phase {
    const MIDDLEGAME: i64 = 64;
    pub const HALFWAY: Self = Self(Self::MIDDLEGAME / 2);

    pub fn new(force: i32, full_force: i32) -> Self {
        let phase = i64::from(force) * Self::MIDDLEGAME / i64::from(full_force);
        Self(phase.clamp(0, Self::MIDDLEGAME))
    }
}

/// Both values in one word, so that one addition serves both. Sums wrap, as a script's values can
/// be of any size.
#[derive(Clone, Copy, Default)]
pub struct Tapered(i64);

impl Tapered {
    pub const fn new(middlegame: i32, endgame: i32) -> Self {
        Self(((endgame as i64) << 32).wrapping_add(middlegame as i64))
    }

    /// The same in every phase.
    pub const fn flat(points: i32) -> Self {
        Self::new(points, points)
    }

    #[inline]
    pub fn at(self, Phase(phase): Phase) -> i32 {
        let (middlegame, endgame) = (i64::from(self.0 as i32), self.0.wrapping_add(1 << 31) >> 32);
        ((middlegame * phase + endgame * (Phase::MIDDLEGAME - phase)) / Phase::MIDDLEGAME) as i32
    }
}

impl Add for Tapered {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl AddAssign for Tapered {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<i32> for Tapered {
    type Output = Self;

    fn mul(self, count: i32) -> Self {
        Self(self.0.wrapping_mul(count.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_keeps_its_phases_apart_whatever_their_signs() {
        let ends = |sum: Tapered| [1, 0].map(|force| sum.at(Phase::new(force, 1)));
        let sum = Tapered::new(-5, 7) + Tapered::new(3, -400) * -2;
        assert_eq!(ends(sum), [-11, 807]);
        assert_eq!(ends(sum + Tapered::new(20, -1000)), [9, -193]);
    }
}
