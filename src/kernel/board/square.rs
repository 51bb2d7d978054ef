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

/// A square's name, with each part counted from 0. It is written `e4`, or `e4.2` on the second layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coord {
    pub layer: u8,
    pub rank: u8,
    pub file: u8,
    /// Whether the layer is a level of cubes, which is written as a capital in front: `Be4`.
    pub is_level: bool,
}

impl Coord {
    pub fn new(file: u8, rank: u8, layer: u8) -> Self {
        Self { layer, rank, file, is_level: false }
    }

    pub fn parse(name: &str) -> Option<Self> {
        let ordinal = |digits: &str| {
            let plain = digits.bytes().all(|b| b.is_ascii_digit()) && !digits.starts_with('0');
            digits.parse::<u8>().ok().filter(|_| plain).map(|n| n - 1)
        };
        if let [level @ b'A'..=b'Z', b'a'..=b'z', ..] = name.as_bytes() {
            let at = Self::parse(&name[1..]).filter(|_| !name.contains('.'))?;
            return Some(Self { layer: level - b'A', is_level: true, ..at });
        }
        let file = name.bytes().next().filter(u8::is_ascii_lowercase)? - b'a';
        let (rank, layer) = name[1..].split_once('.').unwrap_or((&name[1..], "1"));
        Some(Self::new(file, ordinal(rank)?, ordinal(layer)?))
    }

    pub fn file_letter(self) -> char {
        char::from(b'a' + self.file)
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
        let (file, rank) = (self.file_letter(), u16::from(self.rank) + 1);
        match self.layer {
            _ if self.is_level => write!(f, "{}{file}{rank}", self.level_letter()),
            0 => write!(f, "{file}{rank}"),
            layer => write!(f, "{file}{rank}.{}", layer + 1),
        }
    }
}
