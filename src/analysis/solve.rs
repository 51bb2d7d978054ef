//! Proves forced wins by trying every defence. Nothing is pruned on a guess.

use std::collections::HashSet;

use crate::engine::verdict;
use crate::host::thread::parallel::*;
use crate::kernel::{Action, Body, Condition, Fault, Node, Result, Side, Slot, Turn, Verdict};
use crate::script::interrupt;

/// The most actions in a line, which bounds a turn that never ends.
const MAX_PLIES: usize = 400;
/// The most failures that are remembered for one first action.
const MAX_FAILURES: usize = 1 << 21;

/// A first action that wins by force.
pub struct Solution {
    pub action: Action,
    /// The fewest turns of its side in which it does, its own included.
    pub moves: u32,
}

/// Every first action with which the side to move wins the game, or its round, in at most so many turns.
pub fn solve(node: &Node, moves: u32) -> Result<Vec<Solution>> {
    if !node.position().board().has_two_sides() {
        return Err(Fault::new("a mate can only be proved in a game of two sides"));
    }
    let attacker = decider(node)?.ok_or_else(|| Fault::new("the game is over already"))?;
    let solve = |&action: &Action| {
        let mut prover = Prover::new(node, attacker);
        for moves in 1..=moves {
            if prover.wins_after(node, action, moves, 0)? {
                return Ok(Some(Solution { action, moves }));
            }
        }
        Ok(None)
    };
    let tried: Vec<Result<_>> = node.actions().par_iter().map(solve).collect();
    tried.into_iter().filter_map(Result::transpose).collect()
}

fn decider(node: &Node) -> Result<Option<Side>> {
    match node.turn() {
        None => Ok(None),
        Some(Turn::Side(side)) => Ok(Some(side)),
        Some(Turn::Chance) => Err(Fault::new("no mate can be proved where chance takes a part")),
        Some(Turn::Both) => Err(Fault::new("no mate can be proved where both sides act at once")),
    }
}

struct Prover {
    attacker: Side,
    /// A side with no action has lost only if it is in check.
    needs_check: bool,
    /// The positions in which the attacker has no win in so many turns.
    failures: HashSet<(u64, u32)>,
    /// How many of the positions met had stood before. What follows from one depends on the way to it.
    repeats: u64,
    /// By ply: the action that last decided a node.
    killers: Vec<Option<Action>>,
    spare: Vec<Node>,
}

impl Prover {
    fn new(node: &Node, attacker: Side) -> Self {
        let needs_check = node.rules().iter().all(|(_, rule)| match &rule.body {
            Body::Ending(it) if it.verdict != Verdict::Draw || it.score.is_some() => {
                let has = |is: fn(&Condition) -> bool| it.when.parts().iter().any(is);
                !has(|it| matches!(it, Condition::Stuck))
                    || has(|it| matches!(it, Condition::InCheck))
            }
            Body::TieBreak(_) => false,
            _ => true,
        });
        let (failures, killers) = (HashSet::new(), vec![None; MAX_PLIES + 1]);
        Self { attacker, needs_check, failures, repeats: 0, killers, spare: Vec::new() }
    }

    /// `moves` counts the attacker's turns that are left, with any that is under way.
    fn wins_after(&mut self, node: &Node, action: Action, moves: u32, ply: usize) -> Result<bool> {
        let mut next = self.spare.pop().unwrap_or_else(|| node.clone());
        node.play_lazily(action, &mut next, true)?;
        let [before, after] = [node, &next].map(|it| it.position().flow());
        let has_ended = (before.side, before.number) != (after.side, after.number);
        let moves = moves - u32::from(has_ended && before.side == self.attacker);
        if moves > 0 || !self.needs_check || next.position().in_check(after.side)? {
            next.list_actions(node.rules())?;
        }
        self.repeats += u64::from(next.position().repetitions().0 > 1);
        let wins = match verdict(&next) {
            Some(outcome) => outcome.winner() == Some(self.attacker),
            None => moves > 0 && self.wins(&next, moves, ply + 1)?,
        };
        self.spare.push(next);
        Ok(wins)
    }

    fn wins(&mut self, node: &Node, moves: u32, ply: usize) -> Result<bool> {
        interrupt::check()?;
        if ply == MAX_PLIES {
            return Err(Fault::new(format!("a line runs to more than {MAX_PLIES} actions")));
        }
        let (attacks, entry) = (decider(node)? == Some(self.attacker), (key(node), moves));
        if self.failures.contains(&entry) {
            return Ok(false);
        }
        let (mut actions, repeats) = (node.actions().to_vec(), self.repeats);
        actions.sort_by_key(|&it| (Some(it) != self.killers[ply], !it.is_capture()));
        // The attacker needs one action that wins, and the defender one that does not lose.
        let mut wins = !attacks;
        for action in actions {
            if self.wins_after(node, action, moves, ply)? == attacks {
                (wins, self.killers[ply]) = (attacks, Some(action));
                break;
            }
        }
        let is_lasting = repeats == self.repeats && !node.rules().reads_history();
        if !wins && is_lasting && self.failures.len() < MAX_FAILURES {
            self.failures.insert(entry);
        }
        Ok(wins)
    }
}

/// The position's key, with the counters that it leaves out.
fn key(node: &Node) -> u64 {
    let position = node.position();
    let variables = position.schema().fields().filter_map(|(_, slot)| match slot {
        Slot::Variable(variable) => Some(Side::BOTH.map(|side| position.value(variable, side))),
        _ => None,
    });
    let fold = |key: u64, value: i32| {
        (key.rotate_left(29) ^ value as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    variables.flatten().fold(node.key(), fold)
}
