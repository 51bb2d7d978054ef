//! Seeded random play that tries to see much of a game.

use crate::engine::dice::Dice;
use crate::kernel::{Action, Node, Result};

/// How much to play at random.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub games: usize,
    /// A game is given up after so many actions.
    pub length: usize,
    pub seed: u64,
}

/// Gives the first position of a game for a seed.
pub type Start<'a> = &'a dyn Fn(u64) -> Result<Node>;

/// Picks the actions of one game.
pub struct Playout {
    dice: Dice,
    /// Uniform play seldom reaches an endgame, so every other game leans towards captures.
    is_greedy: bool,
}

impl Playout {
    pub fn new(seed: u64, game: usize) -> Self {
        Self { dice: Dice::new(seed, game as u64), is_greedy: game % 2 == 1 }
    }

    pub fn pick(&mut self, actions: &[Action]) -> Option<Action> {
        const DRAWS: usize = 6;
        let draws = if self.is_greedy { DRAWS } else { 1 };
        let mut draw = || self.dice.pick(actions);
        (1..draws).filter_map(|_| draw()).find(|action| action.is_capture()).or_else(draw)
    }
}
