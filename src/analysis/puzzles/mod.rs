//! Puzzles: positions in which the side to move wins in so many moves, and in only one way.
//!
//! A puzzle is a saved game with the tag `WinIn`. It holds no solution: each move that is tried is
//! judged by a proof, which also gives the defence. `hunt.rs` finds puzzles in the engine's games.

mod hunt;

#[cfg(studio)]
pub use hunt::Search;
pub use hunt::{Found, Hunt, Wish};

use super::solve::{Horizon, obstacle};
use crate::game::Game;
use crate::kernel::{Action, Fault, Result, Side};
use crate::record::{Annotations, SavedGame};
use crate::script::Variant;

/// Its value is the solver's moves, with a `+` if the win may wait for the reply to the last.
const TAG: &str = "WinIn";
/// The most nodes that judging a move may take. It is more than any puzzle that is found needs.
const JUDGING: u64 = 12_000_000;

/// A game that began as a puzzle.
#[derive(Clone, Copy)]
pub struct Puzzle<'a> {
    game: &'a Game,
    /// The turns of both sides that the win may take.
    turns: u32,
}

impl<'a> Puzzle<'a> {
    pub const MAX_MOVES: u32 = 20;

    /// There is none if the rules have since come to allow no proof.
    pub fn of(game: &'a Game, annotations: &Annotations) -> Option<Self> {
        let tag = annotations.tag(TAG)?.trim();
        let moves: u32 = tag.trim_end_matches('+').parse().ok()?;
        ((1..=Self::MAX_MOVES).contains(&moves) && obstacle(game.start().rules()).is_none())
            .then(|| Self { game, turns: 2 * moves - u32::from(!tag.ends_with('+')) })
    }

    /// The puzzle as it is set, with no action played.
    pub fn posed(self, variant: &Variant) -> SavedGame {
        let mut saved = SavedGame::new(variant.clone(), 0, Game::new(self.game.start().clone()));
        saved.annotations.set_tag("Event", "Puzzle");
        let plus = if self.turns.is_multiple_of(2) { "+" } else { "" };
        saved.annotations.set_tag(TAG, format!("{}{plus}", self.turns.div_ceil(2)));
        saved
    }

    pub fn solver(self) -> Side {
        self.game.start().position().flow().side
    }

    pub fn is_solved(self) -> bool {
        let last = self.game.actions().len().saturating_sub(1);
        self.game.now().outcome().is_some_and(|it| it.winner() == Some(self.solver()))
            && self.horizon_at(last).is_ok_and(|horizon| horizon.turns > 0)
    }

    /// What the solver has left.
    pub fn horizon(self) -> Result<Horizon> {
        self.horizon_at(self.game.actions().len())
    }

    fn horizon_at(self, ply: usize) -> Result<Horizon> {
        let mut horizon = Horizon { attacker: self.solver(), turns: self.turns };
        let mut node = self.game.start().clone();
        for &action in &self.game.actions()[..ply] {
            let next = node.play(action)?;
            (horizon, node) = (horizon.after(&node, &next), next);
        }
        Ok(horizon)
    }

    /// The best of these actions for the side to move, of those after which the solver wins in time.
    /// So for the defender it is the longest defence.
    pub fn best_of(self, actions: &[Action]) -> Result<Option<Action>> {
        match self.horizon()?.line(self.game.now(), actions, JUDGING)? {
            (line, nodes) if line.is_empty() && nodes > JUDGING => {
                Err(Fault::new("this puzzle is too deep to be checked here")
                    .with_help("`play off` gives you both sides"))
            }
            (line, _) => Ok(line.first().copied()),
        }
    }
}
