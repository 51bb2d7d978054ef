//! Learning a game's evaluation by self-play.
//!
//! Each round plays some very shallow games (`self_play.rs`), and trains the network on what became
//! of their positions (`trainer.rs`). A trial against the engine that is in use then measures the gain.

mod adam;
mod game;
mod jobs;
mod pairs;
mod returns;
mod self_play;
mod sharing;
mod symmetry;
mod trainer;
mod worth;

use std::cmp::Ordering::{Equal, Greater, Less};
use std::sync::Arc;
use std::time::Duration;

use super::stats::{Estimate, Weight};
use crate::engine::dice::Dice;
use crate::engine::{Engine, Learnt, Player};
use crate::host::Instant;
use crate::kernel::{Fault, Node, Result};
use crate::script::Variant;
#[cfg(studio)]
pub use jobs::TrainingGames;
use jobs::{Pairing, Setup};
use symmetry::Symmetries;
use trainer::Trainer;
pub use worth::Worth;

/// About how many nodes a decision of self-play costs, with the training that it leads to.
pub const NODES: u64 = 100;
/// Adam's rate at the start of a course. It falls in a line to nearly nothing at the end.
const RATE: f64 = 0.0007;
/// The games of a round, at first and at most.
const ROUND: [u64; 2] = [16, 160];
/// The handcrafted evaluation plays a first course's games, up to so many positions or such a part of it.
const TAUGHT: (u64, f64) = (200_000, 0.4);
/// The part of the time that goes to the trial, and the longest that it takes.
const TRIAL_SHARE: f64 = 0.12;
const LONGEST_TRIAL: Duration = Duration::from_secs(15);
const MAX_TRIAL_GAMES: u64 = 400;
const TRIAL_TIME: Duration = Duration::from_micros(700);
/// Where a course has to be repeatable, nodes stand for time. A network has fewer than the
/// handcrafted evaluation, as it can be that much slower.
const TRIAL_NODES: [u64; 2] = [400, 500];
/// How often what has been learnt so far is kept.
const KEEP_EVERY: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub enum Budget {
    Time(Duration),
    /// So many games of self-play. The same seed then gives the same network.
    Games(u64),
}

pub struct Course<'a> {
    pub variant: &'a Variant,
    /// The engine that has learnt nothing.
    pub novice: &'a Engine,
    /// What the engine plays with now, and so has to be beaten.
    pub used: Option<&'a Learnt>,
    pub seed: u64,
    pub budget: Budget,
    /// Hears of the share of the work that is done. It stops the course by failing.
    pub progress: &'a (dyn Fn(f64) -> Result<()> + Sync),
}

/// What a course has come to.
pub struct Lesson {
    pub learnt: Learnt,
    /// The games of self-play in this course.
    pub games: u64,
    /// How many of them had a winner.
    pub decisive: u64,
    pub pieces: Vec<Worth>,
}

/// A course that is under way.
struct Learner {
    setup: Setup,
    trainer: Trainer,
    began: Instant,
    /// The games under these rules, and the positions under any, that came before this course.
    earlier_games: u64,
    earlier_positions: u64,
    /// The games of this course that have been begun, that have ended, and that had a winner.
    begun: u64,
    games: u64,
    decisive: u64,
}

impl Learner {
    fn learnt(&self) -> Learnt {
        let games = self.earlier_games.saturating_add(self.games);
        Learnt::new(games, &self.setup.network, self.setup.novice.evaluator())
    }
}

/// The score of so many wins, draws and losses.
pub fn score([wins, draws, losses]: [u64; 3]) -> Option<Estimate> {
    Weight::new(1, 1).score(
        wins as f64,
        draws as f64,
        wins.saturating_add(draws).saturating_add(losses),
    )
}

/// What is to be used from now on. The challenger takes over if all of its trial's interval is above 50%.
pub fn champion<'a>(used: Option<&'a Learnt>, challenger: &'a Learnt) -> Option<&'a Learnt> {
    let least = challenger.trial.and_then(score).and_then(|it| it.interval).map(|[low, _]| low);
    if least.is_some_and(|it| it > 0.5) { Some(challenger) } else { used }
}

impl Course<'_> {
    /// Goes on from `earlier`, on the pool. `keep` gets what has been learnt every few seconds, when
    /// the course is stopped, and at last with its trial.
    pub async fn run(
        &self,
        earlier: &Learnt,
        keep: impl Fn(&Learnt) -> Result<()>,
    ) -> Result<Lesson> {
        let mut learner = self.begin(earlier)?;
        let mut kept_at = Instant::now();
        while self.done(&learner, learner.begun) < 1.0 {
            let round = self.round(&mut learner).await;
            if round.is_err() || kept_at.elapsed() > KEEP_EVERY {
                keep(&learner.learnt())?;
                kept_at = Instant::now();
            }
            round?;
        }
        let mut learnt = learner.learnt();
        keep(&learnt)?;
        learnt.trial = self.trial(&mut learner).await?;
        keep(&learnt)?;
        let Learner { setup, games, decisive, .. } = learner;
        Ok(Lesson { learnt, games, decisive, pieces: worth::worth(&setup)? })
    }

    fn begin(&self, earlier: &Learnt) -> Result<Learner> {
        let (began, evaluator) = (Instant::now(), self.novice.evaluator());
        if Node::start(&evaluator.rules, self.seed)?.outcome().is_some() {
            return Err(Fault::new(
                "the game is over before it begins, so there is nothing to learn",
            ));
        }
        let network = earlier.network(evaluator)?;
        let symmetries = Symmetries::discover(evaluator)?;
        let mut dice = Dice::new(self.seed, earlier.games);
        Ok(Learner {
            began,
            earlier_games: earlier.games,
            earlier_positions: network.positions,
            begun: 0,
            games: 0,
            decisive: 0,
            setup: Setup {
                variant: self.variant.clone(),
                novice: self.novice.clone(),
                network: network.clone().into(),
                pairing: Pairing::Teaching,
                holder: None,
                seed: dice.word(),
                deadline: self.self_play_time().and_then(|time| began.checked_add(time)),
            },
            trainer: Trainer::new(&network, evaluator.rules.board(), &symmetries, dice),
        })
    }

    fn self_play_time(&self) -> Option<Duration> {
        let Budget::Time(time) = self.budget else { return None };
        Some(time - time.mul_f64(TRIAL_SHARE).min(LONGEST_TRIAL))
    }

    /// The share of the self-play that is done, once so many games have been begun.
    fn done(&self, learner: &Learner, games: u64) -> f64 {
        match (self.budget, self.self_play_time()) {
            (Budget::Games(planned), _) if games < planned => games as f64 / planned as f64,
            (_, Some(time)) => learner.began.elapsed().div_duration_f64(time),
            _ => 1.0,
        }
    }

    /// Tells of the whole course's progress, given the shares of its two parts that are done.
    fn report(&self, began: Instant, self_play: f64, trial: f64) -> Result<()> {
        (self.progress)(match self.budget {
            Budget::Time(time) => began.elapsed().div_duration_f64(time),
            Budget::Games(_) => (1.0 - TRIAL_SHARE) * self_play + TRIAL_SHARE * trial,
        })
    }

    /// Plays some games, and trains on them.
    async fn round(&self, learner: &mut Learner) -> Result<()> {
        let (first, began, done) =
            (learner.begun, learner.began, self.done(learner, learner.begun));
        let planned = if let Budget::Games(games) = self.budget { games } else { u64::MAX };
        learner.begun = planned.min(first + (first / 4).clamp(ROUND[0], ROUND[1]));
        let is_taught = learner.setup.network.positions < TAUGHT.0
            && done < TAUGHT.1
            && learner.earlier_positions == 0;
        learner.setup.pairing = if is_taught { Pairing::Teaching } else { Pairing::SelfPlay };
        let progress = |game| self.report(began, game as f64 / planned as f64, 0.0);
        let games = learner.setup.play(first..learner.begun, &progress).await?.games;
        learner.games += games.len() as u64;
        learner.decisive += games.iter().filter(|it| it.is_decisive).count() as u64;
        let samples: Vec<_> = games.into_iter().flat_map(|it| it.samples).collect();
        // A short course must not undo a long one, so its rate goes by its share of all the positions.
        let seen = (learner.trainer.seen + samples.len() as u64) as f64;
        let expected = seen / self.done(learner, learner.begun).clamp(1e-9, 1.0);
        let share = expected / (expected + learner.earlier_positions as f64 + 1.0);
        learner.trainer.train(samples, (RATE * share * (1.02 - done)) as f32)?;
        let network = Arc::make_mut(&mut learner.setup.network);
        learner.trainer.export(network);
        network.positions = learner.earlier_positions.saturating_add(learner.trainer.seen);
        Ok(())
    }

    /// The wins, draws and losses of the network against the engine that is in use, at equal time.
    async fn trial(&self, learner: &mut Learner) -> Result<Option<[u64; 3]>> {
        let (setup, began) = (&mut learner.setup, learner.began);
        let (players, games) = match self.budget {
            Budget::Time(time) => {
                setup.deadline = began.checked_add(time);
                ([Player::Time(TRIAL_TIME); 2], MAX_TRIAL_GAMES)
            }
            Budget::Games(games) => {
                let least =
                    if learner.earlier_positions > 0 || learner.earlier_games > 0 { 40 } else { 4 };
                let nodes = [0, usize::from(self.used.is_none())].map(|it| TRIAL_NODES[it]);
                let games = (games / 10).clamp(least, 60).max(games / 60).min(MAX_TRIAL_GAMES);
                (nodes.map(Player::Nodes), games.next_multiple_of(2))
            }
        };
        let holder = self.used.map(|it| it.network(self.novice.evaluator())).transpose()?;
        (setup.pairing, setup.holder, setup.seed) =
            (Pairing::Trial(players), holder.map(Arc::new), !setup.seed);
        let progress = |game| self.report(began, 1.0, game as f64 / games as f64);
        let points = setup.play(0..games, &progress).await?.points;
        let count = |order| points.iter().filter(|it| it.total_cmp(&0.5) == order).count() as u64;
        Ok((!points.is_empty()).then(|| [Greater, Equal, Less].map(count)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_clear_win_brings_a_network_into_use() {
        let wins = |trial| {
            let mut challenger = Learnt::default();
            challenger.trial = trial;
            champion(None, &challenger).is_some()
        };
        for trial in [None, Some([4, 0, 0]), Some([52, 0, 48]), Some([400, 0, 600])] {
            assert!(!wins(trial), "{trial:?}");
        }
        assert!(wins(Some([62, 0, 38])));
    }
}
