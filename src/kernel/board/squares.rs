//! Sets of squares, as bitboards.

use std::ops::{BitAnd, BitOr, Sub};

use super::grid::Board;
use super::square::Square;
use crate::kernel::fault::Result;

/// A set of squares with one bit for each, in so many words of 64 bits.
///
/// Code that runs often is generic over the number of words, so that a small board pays for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitboard<const WORDS: usize>([u64; WORDS]);

/// A set that is large enough for any board.
pub type Squares = Bitboard<{ Board::MAX_CELLS / 64 }>;

impl<const WORDS: usize> Bitboard<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The set with the word that `word` gives for each of the first `count` indices.
    #[inline]
    pub fn from_words(count: usize, word: impl Fn(usize) -> u64) -> Self {
        let mut set = Self::EMPTY;
        (0..count.min(WORDS)).for_each(|index| set.0[index] = word(index));
        set
    }

    /// The same set in more or fewer words.
    #[inline]
    pub fn resized<const OTHER: usize>(&self) -> Bitboard<OTHER> {
        Bitboard::from_words(WORDS, |index| self.0[index])
    }

    pub fn word(&self, index: usize) -> u64 {
        self.0[index]
    }

    pub fn contains(&self, square: Square) -> bool {
        self.0[square.index() / 64 % WORDS] >> (square.index() % 64) & 1 != 0
    }

    pub fn insert(&mut self, square: Square) {
        self.0[square.index() / 64 % WORDS] |= 1 << (square.index() % 64);
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The members, rank by rank from a1.
    pub fn iter(&self) -> impl Iterator<Item = Square> {
        members(self.0.iter().copied())
    }

    /// The members from the lowest up, or else from the highest down, as far as the first blocker.
    #[inline(always)]
    pub fn as_far_as(&self, blockers: Self, rises: bool) -> Self {
        let mut seen = Self::EMPTY;
        for step in 0..WORDS {
            let index = if rises { step } else { WORDS - 1 - step };
            let met = self.0[index] & blockers.0[index];
            let reach =
                if rises { met ^ met.wrapping_sub(1) } else { u64::MAX << (met | 1).ilog2() };
            seen.0[index] = self.0[index] & reach;
            if met != 0 {
                break;
            }
        }
        seen
    }

    /// The members for which `keep` gives `true`.
    pub fn filter<E>(&self, mut keep: impl FnMut(Square) -> Result<bool, E>) -> Result<Self, E> {
        self.iter().filter_map(|it| keep(it).map(|kept| kept.then_some(it)).transpose()).collect()
    }
}

/// The squares whose bits are set in the word with this index.
#[inline]
pub fn members_of_word(index: usize, mut word: u64) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(Square::new(index * 64 + bit))
    })
}

/// The squares whose bits are set in a run of words.
pub fn members(mut words: impl Iterator<Item = u64>) -> impl Iterator<Item = Square> {
    let (mut word, mut next_base) = (0_u64, 0);
    std::iter::from_fn(move || {
        while word == 0 {
            word = words.next()?;
            next_base += 64;
        }
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(Square::new(next_base - 64 + bit))
    })
}

impl<const WORDS: usize> Default for Bitboard<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> BitAnd for Bitboard<WORDS> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self::from_words(WORDS, |index| self.0[index] & other.0[index])
    }
}

impl<const WORDS: usize> BitOr for Bitboard<WORDS> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self::from_words(WORDS, |index| self.0[index] | other.0[index])
    }
}

impl<const WORDS: usize> Sub for Bitboard<WORDS> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::from_words(WORDS, |index| self.0[index] & !other.0[index])
    }
}

impl<const WORDS: usize> Extend<Square> for Bitboard<WORDS> {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        squares.into_iter().for_each(|square| self.insert(square));
    }
}

impl<const WORDS: usize> FromIterator<Square> for Bitboard<WORDS> {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut set = Self::EMPTY;
        set.extend(squares);
        set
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
    fn a_line_ends_at_its_first_blocker_either_way() {
        let (line, blockers) = (set(&[3, 60, 70, 130]), set(&[5, 60, 70]));
        assert_eq!(line.as_far_as(blockers, true), set(&[3, 60]));
        assert_eq!(line.as_far_as(blockers, false), set(&[70, 130]));
    }

    #[test]
    fn fewer_words_keep_the_first_squares() {
        assert_eq!(set(&[5, 64]).resized::<1>().resized(), set(&[5]));
    }
}
