//! The cells of a board, by index and by name.

use std::fmt;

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

/// Where a square lies, each part counted from 0. Written `e4`, or `e4.2` on the second layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coord {
    pub layer: u8,
    pub rank: u8,
    pub file: u8,
}

impl Coord {
    pub fn parse(name: &str) -> Option<Self> {
        let ordinal = |digits: &str| {
            let plain = digits.bytes().all(|b| b.is_ascii_digit()) && !digits.starts_with('0');
            digits.parse::<u8>().ok().filter(|_| plain).map(|n| n - 1)
        };
        let file = name.bytes().next().filter(u8::is_ascii_lowercase)? - b'a';
        let (rank, layer) = name[1..].split_once('.').unwrap_or((&name[1..], "1"));
        Some(Self { file, rank: ordinal(rank)?, layer: ordinal(layer)? })
    }

    pub fn file_letter(self) -> char {
        char::from(b'a' + self.file)
    }

    /// The same file and rank on the first layer.
    pub fn flat(self) -> Self {
        Self { layer: 0, ..self }
    }
}

impl fmt::Display for Coord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank + 1)?;
        match self.layer {
            0 => Ok(()),
            layer => write!(f, ".{}", layer + 1),
        }
    }
}
