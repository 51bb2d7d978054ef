//! Learning a game's evaluation by self-play.
//!
//! Each round plays some very shallow games (`self_play.rs`), and trains the network on what became
//! of their positions (`trainer.rs`). A trial against the engine that is in use then measures the gain.

mod self_play;
mod sharing;
mod symmetry;
mod table;
mod trainer;
mod worth;

use std::cmp::Ordering::{Equal, Greater, Less};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::stats::{Estimate, Weight};
use crate::engine::dice::Dice;
use crate::engine::network::{Network, has_two_teams};
use crate::engine::{Engine, Learnt, Player};
use crate::host::Instant;
use crate::host::thread::parallel::*;
use crate::kernel::{Fault, Node, Result, Side};
use crate::script::interrupt;
use sharing::Sharing;
use symmetry::Symmetries;
pub use table::Table;
use trainer::Trainer;
pub use worth::Worth;

/// About how many nodes a decision of self-play costs, with the training that it leads to.
pub const NODES: u64 = 150;
/// Adam's rate at the start of a course. It falls in a line to nearly nothing at the end.
const RATE: f64 = 0.0007;
/// The games of a round, at first and at most.
const ROUND: [u64; 2] = [16, 160];
/// The part of a first course in which the handcrafted evaluation plays the games.
const TAUGHT: f64 = 0.04;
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
    /// The engine that has learnt nothing.
    pub novice: &'a Engine,
    /// What the engine plays with now, and so has to be beaten.
    pub used: Option<&'a Learnt>,
    pub seed: u64,
    pub budget: Budget,
    /// Hears of each game's end, with the share of the work that is done.
    pub progress: &'a (dyn Fn(f64) + Sync),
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
struct Pupil {
    network: Network,
    trainer: Trainer,
    /// The games under these rules, and the positions under any, that came before this course.
    earlier: (u64, u64),
    games: u64,
    decisive: u64,
    /// Some positions of the latest games.
    seen: Vec<Node>,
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
    /// Goes on from `earlier` on the current pool's threads. `keep` gets what has been learnt every
    /// few seconds, on an interrupt, and at last with its trial.
    pub fn run(&self, earlier: &Learnt, keep: impl Fn(&Learnt) -> Result<()>) -> Result<Lesson> {
        let (began, evaluator) = (Instant::now(), self.novice.evaluator());
        let rules = &evaluator.rules;
        if Node::start(rules, self.seed)?.outcome().is_some() {
            return Err(Fault::new(
                "the game is over before it begins, so there is nothing to learn",
            ));
        }
        let network = earlier.network(evaluator)?;
        let sharing = Sharing::new(&network, rules.board(), &Symmetries::discover(evaluator)?);
        let mut pupil = Pupil {
            trainer: Trainer::new(&network, sharing, Dice::new(self.seed, !earlier.games)),
            earlier: (earlier.games, network.positions),
            network,
            games: 0,
            decisive: 0,
            seen: Vec::new(),
        };
        let learnt = |pupil: &Pupil| {
            Learnt::new(earlier.games.saturating_add(pupil.games), &pupil.network, evaluator)
        };
        let (mut number, mut kept_at) = (0, began);
        while self.done(began, number) < 1.0 {
            let round = self.round(&mut pupil, began, number);
            if round.is_err() || kept_at.elapsed() > KEEP_EVERY {
                keep(&learnt(&pupil))?;
                kept_at = Instant::now();
            }
            number = round?;
        }
        let (mut learnt, engine) = (learnt(&pupil), self.novice.with(pupil.network.clone()));
        keep(&learnt)?;
        learnt.trial = self.trial(&engine, began, earlier)?;
        keep(&learnt)?;
        let pieces = worth::worth(self.novice, &Arc::new(pupil.network), &pupil.seen);
        Ok(Lesson { learnt, games: pupil.games, decisive: pupil.decisive, pieces })
    }

    /// The share of the self-play that is done, once so many games have been begun.
    fn done(&self, began: Instant, games: u64) -> f64 {
        match self.budget {
            Budget::Time(time) => began
                .elapsed()
                .div_duration_f64(time - time.mul_f64(TRIAL_SHARE).min(LONGEST_TRIAL)),
            Budget::Games(planned) if games >= planned => 1.0,
            Budget::Games(planned) => games as f64 / planned as f64,
        }
    }

    fn report(&self, began: Instant, self_play: f64, trial: f64) {
        (self.progress)(match self.budget {
            Budget::Time(time) => began.elapsed().div_duration_f64(time),
            Budget::Games(_) => (1.0 - TRIAL_SHARE) * self_play + TRIAL_SHARE * trial,
        })
    }

    /// Plays the games from `first` on, and trains on them. Gives the number of the next game.
    fn round(&self, pupil: &mut Pupil, began: Instant, first: u64) -> Result<u64> {
        let k = crate::engine::knobs();
        let (rules, done) = (&self.novice.evaluator().rules, self.done(began, first));
        let planned = if let Budget::Games(games) = self.budget { games } else { u64::MAX };
        let games = first..planned.min(first + (first / 4).clamp(ROUND[0], ROUND[1]));
        let is_taught = pupil.earlier.1 == 0 && done < TAUGHT + f64::from(k[29]) / 100.0;
        let engine =
            if is_taught { self.novice.clone() } else { self.novice.with(pupil.network.clone()) };
        let is_late = || matches!(self.budget, Budget::Time(_)) && self.done(began, 0) >= 1.0;
        let mut samples = Vec::new();
        for game in each(games.clone(), |game| {
            crate::engine::KNOBS.set(k);
            let table = Table::new(rules, self.seed, pupil.earlier.0.wrapping_add(game), &is_late);
            table
                .self_play(&engine, &pupil.network)
                .inspect(|_| self.report(began, self.done(began, game), 0.0))
        })? {
            (pupil.games, pupil.decisive) =
                (pupil.games + 1, pupil.decisive + u64::from(game.is_decisive));
            samples.extend(game.samples);
            pupil.seen.push(game.middle);
        }
        pupil.seen.drain(..pupil.seen.len().saturating_sub(100));
        // A short course must not undo a long one, so its rate goes by its share of all the positions.
        let seen = (pupil.trainer.seen + samples.len() as u64) as f64;
        let expected = seen / self.done(began, games.end).clamp(1e-9, 1.0);
        let share = expected / (expected + pupil.earlier.1 as f64 + 1.0);
        pupil
            .trainer
            .train(samples, ((RATE + f64::from(k[30]) / 10000.0) * share * (1.02 - done)) as f32)?;
        pupil.trainer.export(&mut pupil.network);
        pupil.network.positions = pupil.earlier.1.saturating_add(pupil.trainer.seen);
        Ok(games.end)
    }

    /// The wins, draws and losses of an engine against the one that is in use, at equal time.
    fn trial(&self, engine: &Engine, began: Instant, earlier: &Learnt) -> Result<Option<[u64; 3]>> {
        let rules = &self.novice.evaluator().rules;
        let holder = self.used.map_or(Ok(self.novice.clone()), |it| self.novice.knowing(it))?;
        let (players, games) = match self.budget {
            Budget::Time(_) => ([Player::Time(TRIAL_TIME); 2], MAX_TRIAL_GAMES),
            Budget::Games(games) => {
                let least = if earlier.positions() > 0 || earlier.games > 0 { 40 } else { 4 };
                let games = (games / 4).clamp(least, 60).max(games / 60).min(MAX_TRIAL_GAMES);
                let nodes = [0, usize::from(self.used.is_none())].map(|it| TRIAL_NODES[it]);
                (nodes.map(Player::Nodes), games)
            }
        };
        let is_late = || matches!(self.budget, Budget::Time(time) if began.elapsed() >= time);
        // Each opening is played from both sides. Among three teams or more, the engines swap roles:
        // one plays alone against the other, which has all the other seats.
        let points = each(0..games.next_multiple_of(2), |game| {
            let table = Table::new(rules, !self.seed, game / 2, &is_late);
            let seat = if has_two_teams(rules.board()) {
                0
            } else {
                game as usize / 2 % rules.board().sides().len()
            };
            let (mut players, swaps) =
                ([(engine, players[0]), (&holder, players[1])], game % 2 == 1);
            players.rotate_left(swaps.into());
            let points = table.duel(players, Side::ALL[seat])?;
            self.report(began, 1.0, game as f64 / games as f64);
            Ok(points.map(|it| if swaps { 1.0 - it } else { it }))
        })?;
        let count = |order| points.iter().filter(|it| it.total_cmp(&0.5) == order).count() as u64;
        Ok((!points.is_empty()).then(|| [Greater, Equal, Less].map(count)))
    }
}

/// Plays games side by side, and gives in their order those that there was time for.
fn each<T: Send>(
    games: Range<u64>,
    play: impl Fn(u64) -> Result<Option<T>> + Sync,
) -> Result<Vec<T>> {
    let mut played: Vec<_> = games.par_bridge().map(|game| (game, play(game))).collect();
    interrupt::check()?;
    played.sort_by_key(|(game, _)| *game);
    played.into_iter().filter_map(|(_, it)| it.transpose()).collect()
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
