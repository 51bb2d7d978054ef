//! Learning a game's evaluation by self-play.
//!
//! Each round plays some games with the weights so far (`play.rs`), and fits new weights to what
//! became of their positions (`fit.rs`). A match against the first guesses then measures the gain.

mod fit;
mod play;

use std::cmp::Ordering::{Equal, Greater, Less};
use std::collections::VecDeque;
use std::time::Duration;

use super::stats::{Estimate, Weight};
use crate::engine::{Engine, Learnt, Player};
use crate::host::Instant;
use crate::host::thread::parallel::*;
use crate::kernel::{Fault, Kind, Node, Result, Side};
use crate::script::interrupt;
use fit::Sample;
use play::{Bout, Start};

/// How hard the engine tries in self-play. More games teach more than deeper ones do.
pub const NODES: u64 = 700;
/// The part of the time that goes to the trial.
const TRIAL_SHARE: f64 = 0.12;
const FIRST_ROUND: u64 = 24;
const MAX_TRIAL_GAMES: u64 = 1000;
/// The most terms that the positions kept for fitting may have in all. Each takes four bytes.
const MAX_TERMS: usize = 24 << 20;

#[derive(Clone, Copy)]
pub enum Budget {
    Time(Duration),
    /// So many games of self-play. The same seed then gives the same weights.
    Games(u64),
}

pub struct Course<'a> {
    /// The engine that has learnt nothing.
    pub novice: &'a Engine,
    pub title: &'a str,
    /// Gives the first position of a game for a seed.
    pub start: Start<'a>,
    pub seed: u64,
    pub budget: Budget,
    /// Hears of each game's end, with the share of the work that is done.
    pub progress: &'a (dyn Fn(f64) + Sync),
}

/// What a course has come to.
pub struct Lesson {
    pub engine: Engine,
    /// The games of self-play in this course.
    pub games: u64,
    /// How many of them had a winner.
    pub decisive: u64,
    /// By kind: what one more piece is worth in those games, in points. `None` if there was none.
    pub values: Vec<(Kind, Option<f64>)>,
}

/// The score of so many wins, draws and losses.
pub fn score([wins, draws, losses]: [u64; 3]) -> Option<Estimate> {
    Weight::new(1, 1).score(
        wins as f64,
        draws as f64,
        wins.saturating_add(draws).saturating_add(losses),
    )
}

impl Course<'_> {
    /// Goes on from `earlier` on the current pool's threads. `keep` gets the weights after each round,
    /// so that an interrupt loses one round at most.
    pub fn run(
        &self,
        earlier: Option<Learnt>,
        keep: impl Fn(&Learnt) -> Result<()>,
    ) -> Result<Lesson> {
        if (self.start)(self.seed)?.outcome().is_some() {
            return Err(Fault::new(
                "the game is over before it begins, so there is nothing to learn",
            ));
        }
        let (began, judge) = (Instant::now(), self.novice.judge());
        let earlier =
            earlier.unwrap_or_else(|| Learnt::new(self.title, 0, &judge.layout, &judge.learnt));
        let before = earlier.games;
        let mut lesson = Lesson {
            engine: self.novice.knowing(earlier)?,
            games: 0,
            decisive: 0,
            values: Vec::new(),
        };
        let mut fitter = fit::Fitter::new(lesson.engine.judge(), before);
        let (mut samples, mut terms, mut seen) = (VecDeque::<Sample>::new(), 0, Vec::new());
        let time_used = |share: f64| match self.budget {
            Budget::Time(time) => began.elapsed().as_secs_f64() / time.as_secs_f64() >= share,
            Budget::Games(_) => false,
        };
        let is_late = || time_used(1.0 - TRIAL_SHARE);
        let planned = if let Budget::Games(games) = self.budget { games } else { u64::MAX };
        let trial_games = (planned / 16).clamp(2, MAX_TRIAL_GAMES / 2) * 2;
        let report = |games: u64| {
            (self.progress)(match self.budget {
                Budget::Time(time) => began.elapsed().div_duration_f64(time),
                Budget::Games(_) => games as f64 / (planned as f64 + trial_games as f64),
            })
        };
        let mut number = 0;
        while number < planned && !is_late() {
            let round = number
                ..planned.min(number + (before.saturating_add(number) / 4).clamp(FIRST_ROUND, 600));
            let (engine, scale) = (&lesson.engine, fitter.scale());
            let games = self.each(round.clone(), &report, |game| {
                let bout = Bout {
                    seed: self.seed,
                    number: before.wrapping_add(game),
                    start: self.start,
                    is_late: &is_late,
                };
                bout.self_play(engine, self.novice, scale)
            })?;
            for game in games {
                (lesson.games, lesson.decisive) =
                    (lesson.games + 1, lesson.decisive + u64::from(game.is_decisive));
                terms += game.samples.iter().map(Sample::len).sum::<usize>();
                samples.extend(game.samples);
                seen.push(game.middle);
            }
            while terms > MAX_TERMS {
                terms -= samples.pop_front().map_or(terms, |sample| sample.len());
            }
            seen.drain(..seen.len().saturating_sub(400));
            let weights = fitter.fit(samples.make_contiguous())?;
            let learnt = Learnt::new(
                self.title,
                before.saturating_add(lesson.games),
                &judge.layout,
                &weights,
            );
            keep(&learnt)?;
            (lesson.engine, number) = (self.novice.knowing(learnt)?, round.end);
        }
        let points = self.each(0..trial_games, &|game| report(number + game), |game| {
            let bout = Bout {
                seed: !self.seed,
                number: game / 2,
                start: self.start,
                is_late: &|| time_used(1.0),
            };
            bout.duel([&lesson.engine, self.novice], Player::Nodes(NODES), game % 2 == 1)
        })?;
        let count = |order| points.iter().filter(|it| it.total_cmp(&0.5) == order).count() as u64;
        let mut learnt = lesson.engine.learnt().cloned().expect("it has been given weights");
        learnt.trial = (!points.is_empty()).then(|| [Greater, Equal, Less].map(count));
        keep(&learnt)?;
        lesson.engine = self.novice.knowing(learnt)?;
        lesson.values = values(&lesson.engine, &seen)?;
        Ok(lesson)
    }

    /// Plays games side by side, and gives in their order those that there was time for.
    fn each<T: Send>(
        &self,
        games: std::ops::Range<u64>,
        report: &(dyn Fn(u64) + Sync),
        play: impl Fn(u64) -> Result<Option<T>> + Sync,
    ) -> Result<Vec<T>> {
        let played = games.par_bridge().map(|game| (game, play(game).inspect(|_| report(game))));
        let mut played: Vec<_> = played.collect();
        interrupt::check()?;
        played.sort_by_key(|(game, _)| *game);
        played.into_iter().filter_map(|(_, it)| it.transpose()).collect()
    }
}

/// What the evaluation loses, on average, when a piece is taken out of these positions.
fn values(engine: &Engine, nodes: &[Node]) -> Result<Vec<(Kind, Option<f64>)>> {
    let judge = engine.judge();
    let value = |kind: Kind| {
        let (mut sum, mut count) = (0.0, 0);
        for position in nodes.iter().map(Node::position) {
            let chart = judge.chart(position.board());
            for side in position.sides().iter().filter(|&side: &Side| {
                !engine.needs(side, kind) || position.count_of(side, kind.into()) > 1
            }) {
                let team = position.board().team(side);
                for square in position.squares_of(side, kind.into()).take(8) {
                    let mut without = position.clone();
                    without.lift(square);
                    // A hint may fail in a position that play never reaches.
                    if let Ok(rest) = judge.lead(&chart, &without, team) {
                        sum += f64::from(judge.lead(&chart, position, team)? - rest);
                        count += 1;
                    }
                }
            }
        }
        Ok((kind, (count > 0).then(|| sum / f64::from(count))))
    };
    judge.rules.pieces().iter().map(|piece| value(piece.kind)).collect()
}
