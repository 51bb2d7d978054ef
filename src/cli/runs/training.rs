//! Decides what a run's engines know, and has them learn first where that pays.
//!
//! Two engines that have learnt one game from different games of self-play have different habits,
//! and no number of games between them evens that out. A plain playtest describes one such engine.
//! A comparison would take its habits for facts about the rules, so it spreads its games over
//! replicates: engines that have learnt independently, whose scatter enters the intervals.

use super::super::args::Threads;
use super::super::{learn, output};
use crate::analysis::learn::{Budget, Course, NODES, champion};
use crate::analysis::playtest::{Plan, Playtest, Purpose};
use crate::analysis::pool;
use crate::engine::dice::Dice;
use crate::engine::{Learnt, LearntFile, Player};
use crate::kernel::{Fault, Result};
use crate::view::learnt::{gain, inheritance};
use crate::view::text::counted;

/// Fewer games of self-play than these teach too little to be worth the wait.
const LEAST_GAMES: u64 = 400;
/// Whoever asks for a weaker player is after speed.
const LEAST_NODES: u64 = 700;
const MOST_GAMES: u64 = 40_000;
/// What it takes to adapt to an edit.
const ADAPTING_GAMES: u64 = 400;
const REPLICATES: u64 = 8;

#[derive(clap::Args)]
pub struct Training {
    /// Have engines learn afresh for this run, each from N games of self-play
    #[arg(long, value_name = "N", value_parser = super::RunArgs::games())]
    learn: Option<u64>,
    /// Play without what `learn` has stored, and do not learn first
    #[arg(long, conflicts_with = "learn")]
    no_learning: bool,
}

impl Training {
    /// Gives a run that has begun the engines that it began with, unless the flags ask for others.
    pub fn resume(&self, playtest: &mut Playtest, begun: &Plan) -> Result<()> {
        let learnt: Vec<Vec<Learnt>> = begun.learnt.iter().map(|it| it.weights().into()).collect();
        let is_wanted = |it: &Learnt| !self.no_learning && self.learn.is_none_or(|n| n == it.games);
        match learnt.iter().flatten().all(is_wanted) {
            true => playtest.use_learnt(learnt),
            false => Ok(()),
        }
    }

    /// Prepares the engines of a new run of so many games.
    pub fn train(&self, playtest: &mut Playtest, games: u64, threads: Threads) -> Result<()> {
        let plan = &playtest.plan;
        let is_random = [plan.white, plan.black] == [Player::Random; 2];
        if is_random && self.learn.is_some() {
            return Err(Fault::new("random players have no use for --learn"));
        }
        if is_random || self.no_learning {
            return Ok(());
        }
        let compares = plan.arms.len() > 1 || plan.purpose == Purpose::Values;
        let learnt = match (self.learn, worthwhile(plan, games)) {
            (Some(each), _) => replicates(playtest, each, threads)?,
            (None, Some(games)) if compares => {
                replicates(playtest, games * 2 / REPLICATES, threads)?
            }
            (None, None) if compares => {
                explain_unlearnt(playtest);
                Vec::new()
            }
            (None, games) => {
                stored(playtest, games, threads)?.map(|it| vec![it]).into_iter().collect()
            }
        };
        if let Some(first) = learnt.iter().flatten().next() {
            let games = counted(first.games as usize, "game");
            output::note(format_args!("The engine has learnt these rules from {games}."));
        }
        playtest.use_learnt(learnt)
    }
}

/// The games of self-play that cost a tenth of what a run does, if they are enough.
fn worthwhile(plan: &Plan, games: u64) -> Option<u64> {
    let nodes = |player| match player {
        Player::Random => 0,
        Player::Nodes(nodes) => nodes,
        Player::Time(time) => (time.as_secs_f64() * 1e6) as u64,
    };
    let nodes = nodes(plan.white).min(nodes(plan.black));
    let games = (games.saturating_mul(nodes) / NODES / 10).min(MOST_GAMES);
    (games >= LEAST_GAMES && nodes >= LEAST_NODES).then_some(games)
}

/// For each arm, engines that have learnt from so many games each. There are none if together they
/// lose their trials.
fn replicates(playtest: &Playtest, games: u64, threads: Threads) -> Result<Vec<Vec<Learnt>>> {
    let arms = playtest.variants.len();
    output::note(format_args!(
        "{REPLICATES} engines learn {} first, from {} each. --no-learning skips this.",
        if arms > 1 { "each version of the rules" } else { "the game" },
        counted(games as usize, "game"),
    ));
    let courses = arms as u64 * REPLICATES;
    let learnt = learn::with_progress(threads, |progress| {
        let course = |arm: usize, replicate: u64| {
            let done = (arm as u64 * REPLICATES + replicate) as f64;
            let course = Course {
                variant: &playtest.variants[arm],
                novice: playtest.novice(arm)?,
                used: None,
                // Every arm has the same seeds, so that only the rules differ.
                seed: Dice::new(!playtest.plan.seed, replicate).word(),
                budget: Budget::Games(games),
                progress: &|share| progress((done + share) / courses as f64),
            };
            Ok(pool::finish(course.run(&Learnt::default(), |_| Ok(())))?.learnt)
        };
        let of_arm = |arm| (0..REPLICATES).map(|replicate| course(arm, replicate)).collect();
        (0..arms).map(of_arm).collect::<Result<Vec<Vec<Learnt>>>>()
    })?;
    let trials = || learnt.iter().flatten().filter_map(|it| it.trial);
    let trial @ [wins, _, losses] = [0, 1, 2].map(|part| trials().map(|it| it[part]).sum::<u64>());
    output::note(gain(Some(trial), None));
    if wins < losses {
        output::note("So the run is played with nothing learnt.");
        return Ok(Vec::new());
    }
    Ok(learnt)
}

/// Tells whoever has run `learn` why a short comparison does without it.
fn explain_unlearnt(playtest: &Playtest) {
    let is_learnt = |arm| matches!(playtest.novice(arm).and_then(LearntFile::find), Ok(Some(_)));
    if (0..playtest.variants.len()).any(is_learnt) {
        output::note(
            "A comparison does not use what `learn` has stored, as one engine's habits would pass \
             for differences. With --learn N, several engines learn first.",
        );
    }
}

/// What is in use for the one arm of a run. If nothing is stored, it first adapts what it can
/// inherit, or else learns from `games`.
fn stored(playtest: &Playtest, games: Option<u64>, threads: Threads) -> Result<Option<Learnt>> {
    let (variant, novice) = (&playtest.variants[0], playtest.novice(0)?);
    let donor = match LearntFile::find(novice)? {
        Some(stored) if stored.latest.has_network() => return Ok(stored.used().cloned()),
        Some(linear) => Some(linear),
        None => LearntFile::inherit(novice, variant),
    };
    let games = match &donor {
        Some(donor) if donor.latest.has_network() => Some(ADAPTING_GAMES),
        Some(_) => games.max(Some(ADAPTING_GAMES)),
        None => games,
    };
    let Some(games) = games else { return Ok(None) };
    let lock = learn::lock(&variant.rules);
    // Another run, such as a shard of this one, may have learnt the game meanwhile.
    if let Some(stored) = LearntFile::find(novice)?.filter(|it| it.latest.has_network()) {
        return Ok(stored.used().cloned());
    }
    donor.iter().for_each(|it| output::note(inheritance(it)));
    output::note(format_args!(
        "Learning the game first, from {games} games. --no-learning skips this."
    ));
    let earlier = donor.map(|it| it.latest).unwrap_or_default();
    let lesson = learn::with_progress(threads, |progress| {
        let course =
            Course { variant, novice, used: None, seed: 0, budget: Budget::Games(games), progress };
        pool::finish(course.run(&earlier, |_| Ok(())))
    })?;
    output::note(gain(lesson.learnt.trial, None));
    let file = LearntFile::new(variant, &lesson.learnt, champion(None, &lesson.learnt));
    if let Err(fault) = lock.and_then(|lock| file.write(&lock)) {
        output::warning(&fault.with_note("what was learnt serves for this run only"));
    }
    Ok(file.used().cloned())
}
