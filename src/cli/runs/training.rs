//! Gives a run's engines what has been learnt, and has them learn first where that pays.

use super::super::args::Threads;
use super::super::{learn, output};
use crate::analysis::learn::{Budget, NODES};
use crate::analysis::playtest::Playtest;
use crate::engine::{Engine, Player};
use crate::kernel::Result;
use crate::view::learnt::gain;
use crate::view::text::counted;

/// Fewer games of self-play than these teach too little to be worth the wait.
const LEAST_GAMES: u64 = 400;
const MOST_GAMES: u64 = 3000;

/// The games of self-play that cost a third of what a run does, if they are enough.
fn worthwhile(playtest: &Playtest, games: u64) -> Option<u64> {
    let nodes = |player| match player {
        Player::Random => 0,
        Player::Nodes(nodes) => nodes,
        Player::Time(time) => (time.as_secs_f64() * 300_000.0) as u64,
    };
    let nodes = nodes(playtest.plan.white).min(nodes(playtest.plan.black));
    let games = (games.saturating_mul(nodes) / NODES / 3).min(MOST_GAMES);
    // Whoever asks for a weaker player than self-play has is after speed.
    (games >= LEAST_GAMES && nodes >= NODES).then_some(games)
}

/// `may_learn` is false for a run that has begun, whose engines have to stay as they were.
pub fn train(playtest: &mut Playtest, games: u64, may_learn: bool, threads: Threads) -> Result<()> {
    if [playtest.plan.white, playtest.plan.black] == [Player::Random; 2] {
        return Ok(());
    }
    let mut engines = Vec::<Engine>::new();
    for (arm, variant) in playtest.variants.iter().enumerate() {
        let novice = playtest.engine(arm)?;
        let mut stored = novice.stored()?;
        if let Some(games) = worthwhile(playtest, games).filter(|_| may_learn && stored.is_none()) {
            output::note(format_args!(
                "Learning the game first, from {games} games. --no-learning skips this."
            ));
            let lesson =
                learn::learn(variant, novice, None, (Budget::Games(games), 0), threads, false)?;
            stored = lesson.engine.learnt().cloned();
            stored.iter().for_each(|learnt| output::note(gain(learnt)));
        }
        engines.extend(stored.filter(|it| it.is_fit()).map(|it| novice.knowing(it)).transpose()?);
    }
    if engines.len() == playtest.variants.len() {
        let games = engines.iter().filter_map(Engine::learnt).map(|it| it.games).min().unwrap_or(0);
        output::note(format_args!(
            "The engine has learnt these rules from {}.",
            counted(games as usize, "game")
        ));
        playtest.use_engines(engines);
    } else if !engines.is_empty() {
        output::note(
            "Only some of these rules have been learnt, so all are played without, to be fair.",
        );
    }
    Ok(())
}
