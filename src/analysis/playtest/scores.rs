//! Results as counts, and the sides' scores that follow from them.

use serde::Serialize;

use super::tally::Tally;
use crate::analysis::stats::{Estimate, Weight};
use crate::kernel::{Board, Scores, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub games: u64,
    /// White's wins.
    pub white: u64,
    /// Black's wins, or with more sides, those of any but the first.
    pub black: u64,
    pub draws: u64,
    /// Games that reached the cap.
    pub unfinished: u64,
    /// The parts of a point that each side, in the games that it won, left to the loser.
    #[serde(skip)]
    conceded: [u64; 2],
}

/// A side's points per game, had it lost every unfinished game, and had it won them all.
#[derive(Clone, Copy, Serialize)]
pub struct Bounds {
    pub worst: Estimate,
    pub best: Estimate,
}

/// How scores get their intervals.
#[derive(Clone, Copy)]
pub(super) struct Scoring {
    /// The run may stop because of its scores.
    pub is_sequential: bool,
    /// The intervals are those of a run so many times as long.
    pub factor: f64,
}

impl Counts {
    /// `result` holds the winner of a game that finished.
    pub(super) fn add(&mut self, result: Option<Option<Side>>) {
        self.games += 1;
        *match result {
            Some(Some(Side::White)) => &mut self.white,
            Some(Some(_)) => &mut self.black,
            Some(None) => &mut self.draws,
            None => &mut self.unfinished,
        } += 1;
    }

    /// Notes what a winner left to the loser, if they shared one point.
    pub(super) fn concede(&mut self, winner: Side, scores: Scores) {
        if scores.iter().count() == 2 && scores.iter().sum::<i32>() == Scores::POINT {
            self.conceded[winner.index()] +=
                scores.iter().min().map_or(0, |parts| u64::from(parts.unsigned_abs()));
        }
    }

    pub(super) fn join(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            white: self.white + other.white,
            black: self.black + other.black,
            draws: self.draws + other.draws,
            unfinished: self.unfinished + other.unfinished,
            conceded: [0, 1].map(|side| self.conceded[side] + other.conceded[side]),
        }
    }

    /// The wins and the draws of one of two sides. A result of 3/4 counts as half of each.
    pub(super) fn results(self, side: usize) -> [f64; 2] {
        let drawn = self.conceded.map(|parts| 2.0 * parts as f64 / f64::from(Scores::POINT));
        [
            [self.white, self.black][side] as f64 - drawn[side],
            self.draws as f64 + drawn[0] + drawn[1],
        ]
    }
}

impl Scoring {
    fn weigh(self, weight: Weight) -> Weight {
        weight.times(self.factor).sequential(self.is_sequential)
    }

    /// Points per finished game, for whoever has these wins and draws.
    pub fn score(self, tally: &Tally, results: impl Fn(&Tally) -> [f64; 2]) -> Option<Estimate> {
        tally.estimate(|it, weight| {
            let [wins, draws] = results(it);
            self.weigh(weight).score(wins, draws, it.counts.games - it.counts.unfinished)
        })
    }

    pub fn of_side(self, tally: &Tally, board: &Board, side: Side) -> Option<Estimate> {
        self.score(tally, |it| results(it, board, side))
    }

    pub fn bounds(self, tally: &Tally, board: &Board, side: Side) -> Option<Bounds> {
        let with = |points: f64| {
            tally.estimate(|it, weight| {
                let [wins, draws] = results(it, board, side);
                let wins = wins + points * it.counts.unfinished as f64;
                self.weigh(weight).score(wins, draws, it.counts.games)
            })
        };
        Some(Bounds { worst: with(0.0)?, best: with(1.0)? })
    }
}

/// A side's wins and draws.
fn results(tally: &Tally, board: &Board, side: Side) -> [f64; 2] {
    match board.has_two_sides() {
        true => tally.counts.results(side.index()),
        false => tally.seats[side.index()].map(|count| count as f64),
    }
}

impl Bounds {
    /// The interval that holds the score however the unfinished games would have ended.
    pub fn interval(self) -> Option<[f64; 2]> {
        Some([self.worst.interval?[0], self.best.interval?[1]])
    }

    /// How often chance alone would leave as wide a gap between two scores' bounds.
    pub(super) fn p_value(self, other: Self) -> f64 {
        let gaps = [(self.worst, other.best), (other.worst, self.best)];
        let gap = gaps.into_iter().find(|(above, below)| above.value > below.value);
        gap.map_or(1.0, |(above, below)| above.p_value(below))
    }
}
