//! How a game has ended.

use std::fmt;

use crate::kernel::board::Side;

/// The result of a game: a score for each side, and the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub scores: Scores,
    /// `None` if the result was given with the position, or no rule says what having no action means.
    pub rule: Option<RuleId>,
}

/// Each side's score, in parts of a point. They are written as in `1-0` and `3/4-1/4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scores(pub [i32; Side::ALL.len()]);

impl Outcome {
    /// A win for one side, or a draw, that no rule stands behind.
    pub fn of(winner: Option<Side>) -> Self {
        Self { scores: Scores::shared(winner, Scores::POINT), rule: None }
    }

    /// The side with the highest score, unless they are level.
    pub fn winner(&self) -> Option<Side> {
        Side::ALL
            .into_iter()
            .find(|side| self.scores.0[side.index()] > self.scores.0[side.opponent().index()])
    }
}

impl Scores {
    /// The parts of one point, which divides into halves, thirds, quarters, fifths and tenths.
    pub const POINT: i32 = 60;

    /// One point, of which a side gets so many parts and its opponent the rest. With no side, each gets half.
    pub fn shared(side: Option<Side>, parts: i32) -> Self {
        let score = |own| {
            side.map_or(
                Self::POINT / 2,
                |side| if own == side { parts } else { Self::POINT - parts },
            )
        };
        Self(Side::ALL.map(score))
    }

    /// Reads scores as they are written.
    pub fn parse(text: &str) -> Option<Self> {
        let read = |score: &str| {
            let (count, size) = score.split_once('/').unwrap_or((score, "1"));
            count.parse::<i32>().ok()?.checked_mul(Self::POINT)?.checked_div(size.parse().ok()?)
        };
        let scores = Self(text.split('-').map(read).collect::<Option<Vec<_>>>()?.try_into().ok()?);
        (scores.to_string() == text).then_some(scores)
    }
}

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let write = |parts: i32| match (1..=Self::POINT)
            .find(|size| parts % Self::POINT * size % Self::POINT == 0)
        {
            Some(size @ 2..) => format!("{}/{size}", parts / (Self::POINT / size)),
            _ => (parts / Self::POINT).to_string(),
        };
        f.write_str(&self.0.map(write).join("-"))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.scores, f)
    }
}

/// An index into a game's rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleId(pub(in crate::kernel) u16);

impl RuleId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_written_in_lowest_terms_and_only_read_so() {
        for text in ["1-0", "1/2-1/2", "1/4-3/4", "12-7"] {
            assert_eq!(Scores::parse(text).unwrap().to_string(), text);
        }
        assert_eq!(["2/4-2/4", "1", "1-0-0", "1/0-0"].map(Scores::parse), [None; 4]);
    }
}
