//! Proves forced wins by trying every defence. Nothing is pruned on a guess.

use std::collections::HashSet;

use crate::engine::{Choice, Score, verdict};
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
/// `tried` is called whenever one first action has been settled.
pub fn solve(node: &Node, moves: u32, tried: impl Fn() + Sync) -> Result<Vec<Solution>> {
    let attacker = attacker(node)?;
    let solve = |&action: &Action| {
        let solution = Prover::new(node, attacker, &|_| false).quickest(node, &[action], moves);
        tried();
        solution
    };
    let tried: Vec<Result<_>> = node.actions().par_iter().map(solve).collect();
    tried.into_iter().filter_map(Result::transpose).collect()
}

/// The shortest forced win in at most so many turns, against the longest defence. It begins with one
/// of `only`, if there are any. The proof is given up once `is_spent` holds of its count of nodes.
pub fn shortest_mate(
    node: &Node,
    only: &[Action],
    moves: u32,
    is_spent: &dyn Fn(u64) -> bool,
) -> Result<Option<Choice>> {
    let mut prover = Prover::new(node, attacker(node)?, is_spent);
    let line = match prover.main_line(node, only, moves) {
        Err(_) if is_spent(prover.nodes) => return Ok(None),
        line => line?,
    };
    let (depth, nodes) = (line.len() as u32, prover.nodes);
    let score = Some(Score::Wins(depth));
    Ok(line.first().copied().map(|action| Choice { action, score, line, nodes, depth }))
}

/// Whether the engine has seen its choice through to a win in at most so many turns.
pub fn mates_in(node: &Node, choice: &Choice, moves: u32) -> bool {
    let side = node.position().flow().side;
    let turns = choice.line.chunk_by(|one, next| one.side() == next.side());
    choice.score == Some(Score::Wins(choice.line.len() as u32))
        && turns.filter(|turn| turn[0].side() == side).count() <= moves as usize
}

fn attacker(node: &Node) -> Result<Side> {
    if !node.position().board().has_two_sides() {
        return Err(Fault::new("a mate can only be proved in a game of two sides"));
    }
    decider(node)?.ok_or_else(|| Fault::new("the game is over already"))
}

fn decider(node: &Node) -> Result<Option<Side>> {
    match node.turn() {
        None => Ok(None),
        Some(Turn::Side(side)) => Ok(Some(side)),
        Some(Turn::Chance) => Err(Fault::new("no mate can be proved where chance takes a part")),
        Some(Turn::Both) => Err(Fault::new("no mate can be proved where both sides act at once")),
    }
}

struct Prover<'a> {
    attacker: Side,
    nodes: u64,
    is_spent: &'a dyn Fn(u64) -> bool,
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

impl<'a> Prover<'a> {
    fn new(node: &Node, attacker: Side, is_spent: &'a dyn Fn(u64) -> bool) -> Self {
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
        let spare = Vec::new();
        Self { attacker, nodes: 0, is_spent, needs_check, failures, repeats: 0, killers, spare }
    }

    /// Of these actions, the first after which the attacker wins soonest.
    fn quickest(&mut self, node: &Node, actions: &[Action], most: u32) -> Result<Option<Solution>> {
        for moves in 1..=most {
            for &action in actions {
                if self.wins_after(node, action, moves, 0)? {
                    return Ok(Some(Solution { action, moves }));
                }
            }
        }
        Ok(None)
    }

    /// The best play by both sides as far as the win, or nothing if there is no win.
    fn main_line(&mut self, root: &Node, only: &[Action], moves: u32) -> Result<Vec<Action>> {
        let first = if only.is_empty() { root.actions() } else { only };
        let (mut best, mut node, mut line) =
            (self.quickest(root, first, moves)?, root.clone(), Vec::new());
        while let Some(Solution { action, moves }) = best.take() {
            node = node.play(action)?;
            line.push(action);
            if verdict(&node).is_some() || line.len() == MAX_PLIES {
                break;
            } else if decider(&node)? == Some(self.attacker) {
                best = self.quickest(&node, node.actions(), moves)?;
            } else {
                let defences = node.actions().iter().map(|&it| self.quickest(&node, &[it], moves));
                let defences = defences.collect::<Result<Vec<_>>>()?;
                best = defences.into_iter().flatten().max_by_key(|it| it.moves);
            }
        }
        Ok(line)
    }

    /// `moves` counts the attacker's turns that are left, with any that is under way.
    fn wins_after(&mut self, node: &Node, action: Action, moves: u32, ply: usize) -> Result<bool> {
        let mut next = self.spare.pop().unwrap_or_else(|| node.clone());
        node.play_lazily(action, &mut next)?;
        self.nodes += 1;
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
        if (self.is_spent)(self.nodes) {
            return Err(Fault::new("the proof was given up"));
        }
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
        Slot::Variable(variable) => {
            Some(position.sides().iter().map(move |side| position.value(variable, side)))
        }
        _ => None,
    });
    let fold = |key: u64, value: i32| {
        (key.rotate_left(29) ^ value as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    variables.flatten().fold(node.key(), fold)
}
