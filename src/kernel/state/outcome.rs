//! How a game has ended.

use crate::kernel::board::{Side, Sides};

/// The result of a game: a score for each side, and the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub scores: Scores,
    /// `None` if the result was given with the position, or no rule says what having no action means.
    pub rule: Option<RuleId>,
}

/// Each side's score, in parts of a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scores([i32; Side::ALL.len()]);

impl Outcome {
    /// The sides with the highest score. There are none in a draw, in which either all are level or
    /// the best share less than a point each.
    pub fn winners(&self) -> Sides {
        let best = self.scores.iter().max().unwrap_or(0);
        let winners: Sides =
            Side::ALL.into_iter().filter(|&it| self.scores.of(it) == best).collect();
        let is_draw = winners.len() == self.scores.iter().count()
            || (winners.len() > 1 && best < Scores::POINT);
        if is_draw { Sides::default() } else { winners }
    }

    /// The first of the [`winners`](Self::winners).
    pub fn winner(&self) -> Option<Side> {
        self.winners().iter().next()
    }
}

impl Scores {
    /// The parts of one point, which divides into halves, thirds, quarters, fifths and tenths.
    pub const POINT: i32 = 60;
    /// Stands in the place of a side that the game does not have.
    const ABSENT: i32 = -1;

    /// The scores of a game's sides, in the order of play.
    pub fn new(parts: impl IntoIterator<Item = i32>) -> Self {
        let mut parts = parts.into_iter().fuse();
        Self(Side::ALL.map(|_| parts.next().unwrap_or(Self::ABSENT)))
    }

    pub fn of(&self, side: Side) -> i32 {
        self.0[side.index()]
    }

    pub fn iter(&self) -> impl Iterator<Item = i32> {
        self.0.into_iter().filter(|&parts| parts != Self::ABSENT)
    }
}

/// An index into a game's rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleId(pub u16);

impl RuleId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}
