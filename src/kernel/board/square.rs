//! The cells of a board, by index and by name.

use std::fmt;

use super::set::Member;

/// A cell of a [`Board`], by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u16);

impl Square {
    /// Stands for "no square" where an `Option` would cost space.
    pub const NONE: Self = Self(u16::MAX);

    pub fn new(index: usize) -> Self {
        Self(index as u16)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn some(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

impl Member for Square {
    fn bit(self) -> usize {
        self.index()
    }

    fn of_bit(bit: usize) -> Self {
        Self::new(bit)
    }
}

/// A square's name, with each part counted from 0. It is written `e4`, or `e4.2` on the second layer.
///
/// A game's own names may have the number 0, as in `a0`, or no letter, as in `32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coord {
    pub layer: u8,
    pub rank: u8,
    pub file: u8,
    /// Whether the layer is a level of cubes, which is written as a capital in front: `Be4`.
    pub is_level: bool,
}

impl Coord {
    /// The file of a name that is only a number.
    pub const NO_LETTER: u8 = u8::MAX;

    pub fn new(file: u8, rank: u8, layer: u8) -> Self {
        Self { layer, rank, file, is_level: false }
    }

    /// The number in the name.
    pub fn number(self) -> u8 {
        self.rank.wrapping_add(1)
    }

    /// The letter in the name, if it has one.
    pub fn file_letter(self) -> &'static str {
        "abcdefghijklmnopqrstuvwxyz".get(self.file.into()..=self.file.into()).unwrap_or_default()
    }

    pub fn level_letter(self) -> char {
        char::from(b'A' + self.layer)
    }

    /// The same file and rank on the first layer.
    pub fn flat(self) -> Self {
        Self::new(self.file, self.rank, 0)
    }
}

impl fmt::Display for Coord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, rank) = (self.file_letter(), self.number());
        match self.layer {
            _ if self.is_level => write!(f, "{}{file}{rank}", self.level_letter()),
            0 => write!(f, "{file}{rank}"),
            layer => write!(f, "{file}{rank}.{}", layer + 1),
        }
    }
}
