//! Sets with one bit for each member: of squares, of sides, or of kinds of piece.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, Sub};

use crate::fault::Result;

/// What a [`Set`] can hold.
pub trait Member: Copy {
    fn bit(self) -> usize;
    fn of_bit(bit: usize) -> Self;
}

/// A set in so many words of 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Set<T, const WORDS: usize>(pub [u64; WORDS], PhantomData<T>);

impl<T: Member, const WORDS: usize> Set<T, WORDS> {
    pub const EMPTY: Self = Self::from_words([0; WORDS]);

    pub const fn from_words(words: [u64; WORDS]) -> Self {
        Self(words, PhantomData)
    }

    #[inline(always)]
    pub fn from_fn(word: impl FnMut(usize) -> u64) -> Self {
        Self::from_words(std::array::from_fn(word))
    }

    /// The set of one member. It is empty if that lies beyond the last word, as `Square::NONE` does.
    #[inline(always)]
    pub fn of(member: T) -> Self {
        Self::from_fn(|index| if index == word_of(member) { bit_of(member) } else { 0 })
    }

    pub fn contains(&self, member: T) -> bool {
        self.0[word_of(member) % WORDS] & bit_of(member) != 0
    }

    pub fn insert(&mut self, member: T) {
        self.0[word_of(member) % WORDS] |= bit_of(member);
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn has_several(&self) -> bool {
        self.iter().nth(1).is_some()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The members, from the lowest bit up.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = T> + Clone + use<T, WORDS> {
        members(self.0.into_iter())
    }

    /// The members for which `keep` gives `true`.
    pub fn filter(&self, mut keep: impl FnMut(T) -> Result<bool>) -> Result<Self> {
        self.iter().filter_map(|it| keep(it).map(|kept| kept.then_some(it)).transpose()).collect()
    }
}

/// The index of the word that holds a member.
pub fn word_of(member: impl Member) -> usize {
    member.bit() / 64
}

/// A member's bit within its word.
pub fn bit_of(member: impl Member) -> u64 {
    1 << (member.bit() % 64)
}

/// The members whose bits are set in a run of words.
#[inline(always)]
pub fn members<T: Member>(
    mut words: impl Iterator<Item = u64> + Clone,
) -> impl Iterator<Item = T> + Clone {
    let (mut word, mut base) = (words.next().unwrap_or(0), 0);
    std::iter::from_fn(move || {
        while word == 0 {
            (word, base) = (words.next()?, base + 64);
        }
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(T::of_bit(base + bit))
    })
}

impl<T: Member, const WORDS: usize> From<T> for Set<T, WORDS> {
    fn from(member: T) -> Self {
        Self::of(member)
    }
}

impl<T: Member, const WORDS: usize> Default for Set<T, WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Member, const WORDS: usize> BitAnd for Set<T, WORDS> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|index| self.0[index] & other.0[index])
    }
}

impl<T: Member, const WORDS: usize> BitOr for Set<T, WORDS> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|index| self.0[index] | other.0[index])
    }
}

impl<T: Member, const WORDS: usize> Sub for Set<T, WORDS> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::from_fn(|index| self.0[index] & !other.0[index])
    }
}

impl<T: Member, const WORDS: usize> Extend<T> for Set<T, WORDS> {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = T>>(&mut self, members: I) {
        for member in members {
            self.insert(member);
        }
    }
}

impl<T: Member, const WORDS: usize> FromIterator<T> for Set<T, WORDS> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        set.extend(members);
        set
    }
}
