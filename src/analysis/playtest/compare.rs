//! Which differences between arms are larger than chance.

use serde::Serialize;

use super::summary::Summary;
use crate::analysis::stats::{Estimate, stand_out};

/// One of the figures in which arms are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    WhiteScore,
    DrawShare,
    UnfinishedShare,
    Length,
    Branching,
    Checks,
    Captures,
}

#[derive(Serialize)]
pub struct Difference {
    pub figure: Figure,
    /// Two places in the list of arms.
    pub arms: [usize; 2],
    pub values: [Estimate; 2],
}

impl Figure {
    pub const ALL: [Self; 7] = [
        Self::WhiteScore,
        Self::DrawShare,
        Self::UnfinishedShare,
        Self::Length,
        Self::Branching,
        Self::Checks,
        Self::Captures,
    ];

    pub fn of(self, arm: &Summary) -> Option<Estimate> {
        match self {
            Self::WhiteScore => arm.white_score,
            Self::DrawShare => arm.draw_share,
            Self::UnfinishedShare => arm.unfinished_share,
            Self::Length => arm.length,
            Self::Branching => arm.pace.branching,
            Self::Checks => arm.pace.checks,
            Self::Captures => arm.pace.captures,
        }
    }
}

/// Tests every figure in every pair of arms, allowing for the number of tests.
pub fn differences(arms: &[Summary]) -> Vec<Difference> {
    let mut tests = Vec::new();
    for figure in Figure::ALL {
        for second in 0..arms.len() {
            tests.extend((0..second).filter_map(|first| {
                let values = [figure.of(&arms[first])?, figure.of(&arms[second])?];
                Some(Difference { figure, arms: [first, second], values })
            }));
        }
    }
    let p_value = |test: &Difference| match (test.figure, test.arms.map(|it| arms[it].white_bounds))
    {
        // Scores differ only if they would however the unfinished games had ended.
        (Figure::WhiteScore, [Some(first), Some(second)]) => first.p_value(second),
        _ => test.values[0].p_value(test.values[1]),
    };
    let p_values: Vec<f64> = tests.iter().map(p_value).collect();
    tests
        .into_iter()
        .zip(stand_out(&p_values))
        .filter_map(|(it, real)| real.then_some(it))
        .collect()
}
