//! Sets of squares, as bitboards.

use super::set::Set;
use super::{Board, Square};

/// A set of squares. Code that runs often is generic over the number of words, so that a small board
/// pays for one.
pub type Bitboard<const WORDS: usize> = Set<Square, WORDS>;

/// A set that is large enough for any board.
pub type Squares = Bitboard<{ Board::MAX_CELLS / 64 }>;

/// The number of words in each set of a board's squares.
pub fn width(board: &Board) -> usize {
    let words = board.cells().div_ceil(64).next_power_of_two();
    if words == SKIPPED_WIDTH { 2 * words } else { words }
}

/// Each width has its own copy of the move generator, so a browser is spared the rarest.
pub const SKIPPED_WIDTH: usize = if cfg!(target_family = "wasm") { 8 } else { 0 };

/// Evaluates `$work` with the constant `$N` equal to a [`width`].
macro_rules! with_width {
    ($width:expr, $N:ident => $work:expr) => {
        with_width!($width, $N, $work, 1 2 4 8)
    };
    ($width:expr, $N:ident, $work:expr, $($words:literal)*) => {
        match $width {
            $($words if const { $words != $crate::kernel::SKIPPED_WIDTH } => {
                const $N: usize = $words;
                $work
            })*
            _ => {
                const $N: usize = 16;
                $work
            }
        }
    };
}
pub(crate) use with_width;

impl<const WORDS: usize> Bitboard<WORDS> {
    /// Every bit, whether or not a board has its square.
    pub const FULL: Self = Self::from_words([u64::MAX; WORDS]);

    /// The set with this index, among several that lie end to end.
    #[inline(always)]
    pub fn nth(words: &[u64], index: usize) -> Self {
        Self::from_words(words.as_chunks().0[index])
    }

    /// The same set in more or fewer words.
    #[inline(always)]
    pub fn resized<const OTHER: usize>(&self) -> Bitboard<OTHER> {
        Bitboard::from_fn(|index| self.0.get(index).copied().unwrap_or(0))
    }

    /// The set with `offset` added to the index of each member. What leaves one end comes in at the other.
    #[inline(always)]
    pub fn rotated(&self, offset: isize) -> Self {
        let (mut words, bits) = (self.0, offset as u32 % 64);
        // Each step moves by a constant number of words, which keeps them in registers.
        for step in [1, 2, 4, 8] {
            if step < WORDS && (offset as usize / 64) & step != 0 {
                words = std::array::from_fn(|it| words[it.wrapping_sub(step) % WORDS]);
            }
        }
        let word = |index: usize| u128::from(words[index % WORDS]);
        Self::from_fn(|it| ((word(it) << 64 | word(it.wrapping_sub(1))) << bits >> 64) as u64)
    }

    /// Every bit as far as the lowest member, or all if it has none.
    #[inline(always)]
    pub fn up_to_lowest(&self) -> Self {
        let (mut bits, mut borrow) = (*self, true);
        for index in 0..WORDS {
            bits.0[index] ^= self.0[index].wrapping_sub(borrow.into());
            borrow &= self.0[index] == 0;
        }
        bits
    }

    /// Every bit from the highest member on, or all if it has none.
    #[inline(always)]
    pub fn down_to_highest(&self) -> Self {
        let (mut bits, mut is_open) = (Self::EMPTY, true);
        for index in (0..WORDS).rev() {
            bits.0[index] = if is_open { u64::MAX << (self.0[index] | 1).ilog2() } else { 0 };
            is_open &= self.0[index] == 0;
        }
        bits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(indices: &[usize]) -> Squares {
        indices.iter().copied().map(Square::new).collect()
    }

    #[test]
    fn operators_work_across_words() {
        let (one, other) = (set(&[0, 63, 64, 1023]), set(&[63, 500, 1023]));
        assert_eq!(one & other, set(&[63, 1023]));
        assert_eq!(one | other, set(&[0, 63, 64, 500, 1023]));
        assert_eq!((one - other).iter().map(Square::index).collect::<Vec<_>>(), [0, 64]);
    }

    #[test]
    fn a_rotation_crosses_words_either_way_and_comes_round() {
        assert_eq!(set(&[3, 60, 1020]).rotated(10), set(&[6, 13, 70]));
        assert_eq!(set(&[3, 70, 200]).rotated(-64), set(&[6, 136, 963]));
        assert_eq!(set(&[3, 70, 200]).rotated(-9), set(&[61, 191, 1018]));
    }

    #[test]
    fn a_ray_is_cut_at_its_first_blocker_in_any_word() {
        let (ray, blockers) = (set(&[3, 60, 70, 130, 200, 900]), set(&[70, 200]));
        assert_eq!(ray & blockers.up_to_lowest(), set(&[3, 60, 70]));
        assert_eq!(ray & blockers.down_to_highest(), set(&[200, 900]));
        assert_eq!(ray & Squares::EMPTY.up_to_lowest() & Squares::EMPTY.down_to_highest(), ray);
    }

    #[test]
    fn fewer_words_keep_the_first_squares() {
        assert_eq!(set(&[5, 64]).resized::<1>().resized(), set(&[5]));
    }
}
