//! The players, and sets of them.

use serde::{Deserialize, Serialize};

use super::set::{Member, Set};

/// A player, by its place in the order of play.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    derive_more::Display,
)]
#[display("{}", self.name())]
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

    pub(crate) fn index(self) -> usize {
        self as usize
    }

    /// `white`, `black`, `third` or `fourth`, whatever the game calls it.
    pub fn name(self) -> &'static str {
        ["white", "black", "third", "fourth"][self.index()]
    }
}

impl Member for Side {
    fn bit(self) -> usize {
        self.index()
    }

    fn of_bit(bit: usize) -> Self {
        Self::ALL[bit % 4]
    }
}

/// A set of sides, which gives them in the order of play.
pub type Sides = Set<Side, 1>;

impl Sides {
    /// The member whose turn comes next after `side`'s. With none, it is `side` again.
    #[inline]
    pub fn after(self, side: Side) -> Side {
        let from_next_on = (self.0[0] << 4 | self.0[0]) >> (side.index() + 1) | 0b1000;
        Side::of_bit(side.index() + 1 + from_next_on.trailing_zeros() as usize)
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
