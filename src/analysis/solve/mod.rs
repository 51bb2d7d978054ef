//! Answers with proofs: forced wins, problems, small games and endgames. Nothing is pruned on a guess.
//!
//! There are two methods. The [`Prover`] goes depth first to a horizon, and suits short wins in large
//! games. The [`Explorer`](explore::Explorer) lists every position, so that `retrograde.rs` can work
//! back from the endings, which settles cycles too. `identity.rs` tells both when two positions are one.

mod checks;
pub mod endgame;
mod exact;
mod explore;
mod horizon;
mod identity;
mod memo;
mod problem;
mod prover;
mod reading;
mod retrograde;
mod size;
#[cfg(test)]
mod tests;
mod variations;

pub use exact::{Exact, Proof, exact, prove};
pub use horizon::Horizon;
pub use identity::Identity;
pub use problem::{Line, MAX_LINES, MAX_MOVES, Solutions, Stipulation};
use prover::{Goal, Prover, Search};
pub use reading::obstacle;
pub use size::roughly;
pub use variations::{Threat, Variation};

use crate::engine::{Choice, Score};
use crate::game::Turn;
use crate::kernel::{Action, Fault, Node, Result, Side};

/// The most bytes that the positions and tables of one proof may take.
pub const MAX_MEMORY: usize = if cfg!(target_family = "wasm") { 400 << 20 } else { 900 << 20 };

/// Is told what share of the work is done, from 0 to 1. If it fails, the work stops.
pub type Progress<'a> = &'a (dyn Fn(f64) -> Result<()> + Sync);

/// A first action that succeeds by force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub action: Action,
    /// The fewest turns of its side in which it does, its own included.
    pub moves: u32,
}

/// Every first action with which the side to move wins the game, or its round, in at most so many turns.
pub fn solve(node: &Node, moves: u32, progress: Progress<'_>) -> Result<Vec<Key>> {
    Search::for_mate(node, moves)?.keys(node, 2 * moves - 1, progress)
}

/// The shortest forced win in at most so many turns, against the longest defence. It begins with one
/// of `only`, if there are any. The proof is given up once `is_spent` holds of its count of nodes.
pub fn shortest_mate(
    node: &Node,
    only: &[Action],
    moves: u32,
    is_spent: &dyn Fn(u64) -> bool,
) -> Result<Option<Choice>> {
    let search = Search::for_mate(node, moves)?;
    let mut prover = Prover::new(&search, is_spent);
    let first = if only.is_empty() { node.actions() } else { only };
    let line = prover.main_line(node, first, moves.saturating_mul(2).saturating_sub(1));
    let line = prover.unless_spent(line)?.unwrap_or_default();
    let (depth, nodes) = (line.len() as u32, prover.nodes);
    let score = Some(Score::Wins(depth));
    Ok(line.first().copied().map(|action| Choice { action, score, line, nodes, depth }))
}

/// Whether the engine has seen its choice through to a win in at most so many turns.
pub fn mates_in(node: &Node, choice: &Choice, moves: u32) -> bool {
    choice.score == Some(Score::Wins(choice.line.len() as u32))
        && moves_of(node.position().flow().side, &choice.line) <= moves
}

/// How many turns a side has in a line.
fn moves_of(side: Side, line: &[Action]) -> u32 {
    let turns = line.chunk_by(|one, next| one.side() == next.side());
    turns.filter(|turn| turn[0].side() == side).count() as u32
}

/// How many turns have ended from one node to the next: none within a turn, and two if the other
/// side's was passed over.
fn turns_between(node: &Node, next: &Node) -> u32 {
    let [before, after] = [node, next].map(|it| it.position().flow());
    if before.side != after.side { 1 } else { 2 * u32::from(before.number != after.number) }
}

/// The side that starts a problem.
fn starter(node: &Node) -> Result<Side> {
    if !node.position().board().has_two_sides() {
        return Err(Fault::new("a mate can only be proved in a game of two sides"));
    }
    node.turn().ok_or_else(|| Fault::new("the game is over already"))?;
    decider(node)
}

fn decider(node: &Node) -> Result<Side> {
    match node.position().turn() {
        Turn::Side(side) => Ok(side),
        Turn::Chance => Err(Fault::new("no mate can be proved where chance takes a part")),
        Turn::Both => Err(Fault::new("no mate can be proved where both sides act at once")),
    }
}

impl Search {
    fn for_mate(node: &Node, moves: u32) -> Result<Self> {
        let side = starter(node)?;
        Ok(Self::new(node, side, Goal::Win(side), moves.saturating_mul(2), true))
    }
}
