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
use play::Bout;

/// How hard the engine tries in self-play. More games teach more than deeper ones do.
pub const NODES: u64 = 700;
/// The part of the time that goes to the trial.
const TRIAL_SHARE: f64 = 0.12;
const FIRST_ROUND: u64 = 24;
const MAX_TRIAL_GAMES: u64 = 1000;
/// The most games that a trial has for the sake of earlier courses' work.
const RETRIAL_GAMES: u64 = 100;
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
    pub seed: u64,
    pub budget: Budget,
    /// Hears of each game's end, with the share of the work that is done.
    pub progress: &'a (dyn Fn(f64) + Sync),
}

/// What a course has come to.
pub struct Lesson {
    pub learnt: Learnt,
    /// It plays with `learnt`.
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

/// Which weights are to be used from now on: those in use, or the challenger's. A trial counts by the
/// low end of its interval, so a short one cannot undo a long one. That end has to be above 50%.
pub fn champion<'a>(used: Option<&'a Learnt>, challenger: &'a Learnt) -> Option<&'a Learnt> {
    let proven = |learnt: &Learnt| Some(score(learnt.trial?)?.interval?[0]);
    let to_beat = used.and_then(proven).unwrap_or(0.5);
    if proven(challenger).is_some_and(|it| it > to_beat) { Some(challenger) } else { used }
}

impl Course<'_> {
    /// Goes on from `earlier` on the current pool's threads. `keep` gets the weights after each round,
    /// so that an interrupt loses one round at most, and at last with their trial.
    pub fn run(&self, earlier: Learnt, keep: impl Fn(&Learnt) -> Result<()>) -> Result<Lesson> {
        let (began, judge, before) = (Instant::now(), self.novice.judge(), earlier.games);
        if Node::start(&judge.rules, self.seed)?.outcome().is_some() {
            return Err(Fault::new(
                "the game is over before it begins, so there is nothing to learn",
            ));
        }
        let mut lesson = Lesson {
            engine: self.novice.knowing(earlier.clone())?,
            learnt: earlier,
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
        let trial_games = (planned / 4).saturating_add((before / 4).min(RETRIAL_GAMES));
        let trial_games = trial_games.clamp(4, MAX_TRIAL_GAMES).next_multiple_of(2);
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
                    rules: &judge.rules,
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
            lesson.learnt =
                Learnt::new(before.saturating_add(lesson.games), &judge.layout, &weights);
            keep(&lesson.learnt)?;
            (lesson.engine, number) = (self.novice.knowing(lesson.learnt.clone())?, round.end);
        }
        let points = self.each(0..trial_games, &|game| report(number + game), |game| {
            let bout = Bout {
                seed: !self.seed,
                number: game / 2,
                rules: &judge.rules,
                is_late: &|| time_used(1.0),
            };
            bout.duel([&lesson.engine, self.novice], Player::Nodes(NODES), game % 2 == 1)
        })?;
        let count = |order| points.iter().filter(|it| it.total_cmp(&0.5) == order).count() as u64;
        lesson.learnt.trial = (!points.is_empty()).then(|| [Greater, Equal, Less].map(count));
        keep(&lesson.learnt)?;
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The trial of the weights that are in use afterwards.
    fn after(used: Option<[u64; 3]>, challenger: Option<[u64; 3]>) -> Option<[u64; 3]> {
        let [with_used, with_challenger] = [used, challenger].map(|trial| {
            let mut learnt = Learnt::default();
            learnt.trial = trial;
            learnt
        });
        champion(used.map(|_| &with_used), &with_challenger)?.trial
    }

    #[test]
    fn only_a_clear_win_brings_weights_into_use() {
        for trial in [None, Some([4, 0, 0]), Some([52, 0, 48]), Some([400, 0, 600])] {
            assert_eq!(after(None, trial), None, "{trial:?}");
        }
        assert_eq!(after(None, Some([62, 0, 38])), Some([62, 0, 38]));
    }

    #[test]
    fn a_short_trial_does_not_undo_a_long_one() {
        let long = Some([700, 100, 200]);
        for trial in [None, Some([0, 0, 4]), Some([4, 0, 0]), Some([8, 0, 0])] {
            assert_eq!(after(long, trial), long, "{trial:?}");
        }
        assert_eq!(after(long, Some([85, 5, 10])), Some([85, 5, 10]));
    }
}
