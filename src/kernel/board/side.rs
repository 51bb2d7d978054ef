//! The players, each of whom sits at one edge of the board.

use std::fmt;

use crate::kernel::fault::{Fault, Result};

/// A player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Side {
    /// Sits at rank 1.
    White,
    /// Sits at the far edge.
    Black,
}

impl Side {
    pub(crate) const ALL: [Self; 2] = [Self::White, Self::Black];

    pub(crate) fn index(self) -> usize {
        self as usize
    }

    pub(crate) fn opponent(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }

    /// `white` or `black`.
    pub fn name(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Black => "black",
        }
    }

    pub(crate) fn named(name: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|side| side.name() == name);
        found.ok_or_else(|| Fault::unknown("side", name, Self::ALL.map(Self::name)))
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
