//! The players, and sets of them.

use std::fmt;
use std::ops::{BitOr, Sub};

use serde::{Deserialize, Serialize};

/// A player, by its place in the order of play.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Side {
    /// Moves first, and sits at rank 1.
    #[default]
    White,
    /// Moves second. In a game of two, it sits at the far edge.
    Black,
    /// Moves third, in a game of three or four.
    Third,
    /// Moves last in a game of four.
    Fourth,
}

impl Side {
    /// Every side that a game could have.
    pub(crate) const ALL: [Self; 4] = [Self::White, Self::Black, Self::Third, Self::Fourth];
    /// The sides of a game of two.
    pub(crate) const BOTH: [Self; 2] = [Self::White, Self::Black];

    pub(crate) fn index(self) -> usize {
        self as usize
    }

    /// `white`, `black`, `third` or `fourth`, whatever the game calls it.
    pub fn name(self) -> &'static str {
        ["white", "black", "third", "fourth"][self.index()]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A set of sides, which gives them in the order of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sides(pub(in crate::kernel) u8);

impl Sides {
    pub fn contains(self, side: Side) -> bool {
        self.0 >> side.index() & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Side> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let side = (rest != 0).then(|| Side::ALL[rest.trailing_zeros() as usize % 4]);
            rest &= rest.wrapping_sub(1);
            side
        })
    }

    /// The member whose turn comes next after `side`'s. With none, it is `side` again.
    #[inline]
    pub fn after(self, side: Side) -> Side {
        let from_next_on = (self.0 << 4 | self.0) >> (side.index() + 1) | 0b1000;
        Side::ALL[(side.index() + 1 + from_next_on.trailing_zeros() as usize) % 4]
    }
}

impl From<Side> for Sides {
    fn from(side: Side) -> Self {
        Self(1 << side.index())
    }
}

impl FromIterator<Side> for Sides {
    fn from_iter<T: IntoIterator<Item = Side>>(sides: T) -> Self {
        sides.into_iter().fold(Self::default(), |all, side| all | side.into())
    }
}

impl BitOr for Sides {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Sides {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_turn_passes_over_missing_sides_and_comes_round() {
        let sides: Sides = [Side::Black, Side::Fourth].into_iter().collect();
        assert_eq!(
            Side::ALL.map(|it| sides.after(it).name()),
            ["black", "fourth", "fourth", "black"]
        );
    }
}
