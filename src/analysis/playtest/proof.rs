//! The result of perfect play, which a playtest tries to prove before it plays.

use serde::Serialize;

use super::plan::{Fixture, Plan};
use crate::analysis::solve::{self, Exact, Progress};
use crate::game::Game;
use crate::kernel::{Result, Side};
use crate::script::{Variant, interrupt};

/// The most positions in a proof. They take a few seconds, and about 130 MB.
const BUDGET: u64 = 2_000_000;
/// A set-up that is the same in so many games is taken to be fixed.
const SET_UPS: u64 = 256;

#[derive(Clone, Serialize)]
pub struct Proof {
    pub result: String,
    #[serde(skip)]
    pub winner: Option<Side>,
    /// The winner's turns, against the longest defence.
    pub moves: u32,
    /// The ids of a line of best play.
    pub line: Vec<String>,
}

/// A proof, or a clause that says why there is none.
pub type Attempt = Result<Proof, String>;

pub fn attempt(plan: &Plan, variant: &Variant, progress: Progress<'_>) -> Result<Attempt> {
    let attempt = prove(plan, variant, progress);
    interrupt::check()?;
    // The games may never meet a position in which the script fails, so they go ahead.
    Ok(attempt.unwrap_or_else(|fault| Err(format!("the script failed with “{}”", fault.cause()))))
}

fn prove(plan: &Plan, variant: &Variant, progress: Progress<'_>) -> Result<Attempt> {
    let begin = |game| plan.begin(&variant.rules, Fixture { game, ..Fixture::default() });
    let start = begin(1)?.now().clone();
    for game in (2..=SET_UPS).filter(|_| plan.fen.is_none() && plan.moves.is_empty()) {
        if begin(game)?.now().position() != start.position() {
            return Ok(Err("its set-up is random".into()));
        }
    }
    let solve::Proof { scores, winner, line, moves, .. } =
        match solve::prove(&start, BUDGET, progress)? {
            Exact::Proved(proof) => proof,
            Exact::TooLarge(reason) | Exact::Refused(reason) => return Ok(Err(reason)),
        };
    let mut game = Game::new(start);
    line.into_iter().try_for_each(|action| game.play(action))?;
    Ok(Ok(Proof { result: scores.to_string(), winner, moves, line: game.ids()? }))
}
