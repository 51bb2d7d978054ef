//! Forced wins within a number of turns that counts down as a game goes on, as in a puzzle.

use super::prover::{Goal, Prover, Search};
use super::{Key, turns_between};
use crate::kernel::{Action, Node, Result, Side};

/// One side has to win within so many turns of both sides. A mate in two takes three.
#[derive(Clone, Copy)]
pub struct Horizon {
    pub attacker: Side,
    pub turns: u32,
}

impl Horizon {
    /// The attacker's share of the turns, if it is to move.
    pub fn moves(self) -> u32 {
        self.turns.div_ceil(2)
    }

    /// What is left once an action has led from one node to the next.
    pub fn after(self, node: &Node, next: &Node) -> Self {
        Self { turns: self.turns.saturating_sub(turns_between(node, next)), ..self }
    }

    /// The quickest win against the longest defence that begins with one of these actions, and the
    /// nodes that were searched. It is empty if there is none, or if those pass `budget`.
    pub fn line(self, node: &Node, first: &[Action], budget: u64) -> Result<(Vec<Action>, u64)> {
        let (search, is_spent) = (self.search(node), |nodes| nodes > budget);
        let mut prover = Prover::new(&search, &is_spent);
        let line = prover.main_line(node, first, self.turns);
        Ok((prover.unless_spent(line)?.unwrap_or_default(), prover.nodes))
    }

    /// Each action of the attacker that wins. There is no answer if it takes more than `budget` nodes.
    pub fn keys(self, node: &Node, budget: u64) -> Result<Option<Vec<Key>>> {
        let (search, is_spent) = (self.search(node), |nodes| nodes > budget);
        let mut prover = Prover::new(&search, &is_spent);
        let keys = node.actions().iter().map(|&action| prover.key(node, action, self.turns));
        let keys = keys.filter_map(Result::transpose).collect();
        prover.unless_spent(keys)
    }

    fn search(self, node: &Node) -> Search {
        Search::new(node, self.attacker, Goal::Win(self.attacker), self.turns + 1, true)
    }
}
