//! The games that an engine plays against itself, and the samples that they give.

use serde::{Deserialize, Serialize};

use super::game::TrainingGame;
use super::returns::Return;
use super::trainer::chance;
use crate::engine::network::{Input, Network, POINTS_PER_LOGIT, has_two_teams};
use crate::engine::{Engine, Memory, Player, Request, Score, verdict};
use crate::game::Turn;
use crate::kernel::{Position, Result, Side};

/// No further depth is begun after so many nodes. More games teach more than deeper ones do.
const NODES: u64 = 24;
/// A search that has not finished its first depth by then gives what it has.
const MAX_NODES: u64 = 800;
/// The most decisions at the start that are made at random, so that games differ.
const OPENING: usize = 12;
/// One in so many later decisions is made at random, to see what a strong player never would.
const STRAY: usize = 100;
/// A game is given up once a side's chance has been below this for so many decisions. One in
/// `PLAYED_OUT` is not, so that the network also learns how to finish.
const HOPELESS: (f32, usize) = (0.02, 5);
const PLAYED_OUT: u64 = 4;

/// A position, and what became of it.
#[derive(Serialize, Deserialize)]
pub struct Sample {
    pub inputs: Box<[Input]>,
    /// The indices of the side to move, and of the side whose chance it tells.
    pub mover: u8,
    pub viewer: u8,
    /// The part of the lead that is not the network's, in logits.
    pub bonus: f32,
    /// The chance of winning that the network should give it.
    pub target: f32,
}

#[derive(Serialize, Deserialize)]
pub struct SelfPlay {
    pub samples: Vec<Sample>,
    pub is_decisive: bool,
}

/// What one decision has shown.
enum Step {
    Searched {
        side: Side,
        chance: f32,
        ends_turn: bool,
        is_quiet: bool,
        samples: Vec<Sample>,
    },
    /// What follows says nothing of what came before.
    Strayed,
    /// The game, or a round of it, has ended with these points for each side's team.
    Ended([f32; Side::ALL.len()]),
}

impl Sample {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.inputs).next_multiple_of(16) + 16
    }
}

impl TrainingGame<'_> {
    /// One game, with everything in sight, as it is within a search.
    pub fn self_play(mut self, engine: &Engine) -> Result<Option<SelfPlay>> {
        let network = &*self.setup.network;
        let (mut node, memory) = (self.start()?, Memory::default());
        let (mut steps, mut hopeless) = (Vec::new(), 0);
        let (wild, board) = (2 + self.dice.below(OPENING - 2), *node.position().board());
        let (mut cells, mut next) = ((board, network.inputs.cells(&board)), node.clone());
        let may_give_up = has_two_teams(&board) && !self.number.is_multiple_of(PLAYED_OUT);
        for ply in 0..self.longest() {
            if self.setup.is_late() {
                return Ok(None);
            }
            let strays = ply < wild || self.dice.below(STRAY) == 0;
            let player = if strays { Player::Random } else { Player::Nodes(MAX_NODES) };
            let (side, choice) = self.decide(&node, |side, seed| {
                let (memory, hash, enough_nodes) = (Some(&memory), Some(1), Some(NODES));
                let request = Request::new(player, seed);
                engine.choose_openly(
                    &node,
                    &Request { side: Some(side), memory, hash, enough_nodes, ..request },
                )
            })?;
            node.play_into(choice.action, &mut next)?;
            let position = node.position();
            if let Some(score) = choice.score {
                if cells.0 != *position.board() {
                    cells = (*position.board(), network.inputs.cells(position.board()));
                }
                let is_open = matches!(score, Score::Lead(_));
                let is_quiet = is_open && engine.is_quiet(&node, choice.action)?;
                let samples = if is_open {
                    samples(engine, network, position, &cells.1)?
                } else {
                    Vec::new()
                };
                let (chance, ends_turn) =
                    (chance_of(engine, position, score), next.turn() != Some(Turn::Side(side)));
                steps.push(Step::Searched { side, chance, ends_turn, is_quiet, samples });
                hopeless = if chance.min(1.0 - chance) < HOPELESS.0 { hopeless + 1 } else { 0 };
            } else if strays && node.actions().len() > 1 && node.turn() != Some(Turn::Chance) {
                steps.push(Step::Strayed);
            }
            std::mem::swap(&mut node, &mut next);
            let points = |outcome| Side::ALL.map(|side| super::game::points(outcome, &board, side));
            steps.extend(verdict(&node).map(points).map(Step::Ended));
            if node.outcome().is_some() {
                break;
            }
            if may_give_up
                && let Some(&Step::Searched { side, chance, .. }) = steps.last()
                && let Some(points) = adjudicate(engine, node.position(), chance, hopeless)
            {
                let of = |it| if board.team(side).contains(it) { points } else { 1.0 - points };
                steps.push(Step::Ended(Side::ALL.map(of)));
                break;
            }
        }
        let is_decisive =
            node.outcome().map_or(hopeless > 0, |outcome| !outcome.winners().is_empty());
        Ok(Some(SelfPlay { samples: with_targets(steps, node.position()), is_decisive }))
    }
}

/// The points of a side with this chance, if its game is clearly won, lost or dead.
fn adjudicate(engine: &Engine, position: &Position, chance: f32, hopeless: usize) -> Option<f32> {
    let is_dead = (chance - 0.5).abs() < 0.05 && engine.is_stalled(position);
    if hopeless >= HOPELESS.1 { Some(chance.round()) } else { is_dead.then_some(0.5) }
}

fn chance_of(engine: &Engine, position: &Position, score: Score) -> f32 {
    match score {
        Score::Lead(lead) => chance(engine.points(position, lead) / POINTS_PER_LOGIT as f32),
        Score::Wins(_) => 1.0,
        Score::Loses(_) => 0.0,
    }
}

/// A sample for each side whose lead the network is asked for in a position.
fn samples(
    engine: &Engine,
    network: &Network,
    position: &Position,
    cells: &[Input],
) -> Result<Vec<Sample>> {
    let (evaluator, mut inputs) = (engine.evaluator(), Vec::with_capacity(64));
    network.inputs.each(position, cells, |input| inputs.push(input));
    let sample = |viewer: Side| {
        let team = position.board().team(viewer);
        let bonus = evaluator.bonus(&evaluator.tables(position.board()), position, team)?;
        Ok(Sample {
            inputs: inputs[..].into(),
            mover: position.flow().side.index() as u8,
            viewer: viewer.index() as u8,
            bonus: bonus as f32 / POINTS_PER_LOGIT as f32,
            target: 0.5,
        })
    };
    position.sides().iter().filter(|&it| Network::viewer(position, it) == it).map(sample).collect()
}

/// Gives each sample the [`Return`] of its own search, the searches after it and at last the result.
fn with_targets(steps: Vec<Step>, last: &Position) -> Vec<Sample> {
    let (mut all, mut later, board) = (Vec::new(), [None::<Return>; Side::ALL.len()], last.board());
    // Only quiet positions are kept, unless there are hardly any. Then the search has to judge the others too.
    let count = |quiet| {
        steps
            .iter()
            .filter(|it| matches!(it, Step::Searched { is_quiet, .. } if *is_quiet == quiet))
            .count()
    };
    let is_melee = count(false) > 4 * count(true) && steps.len() > 20;
    for step in steps.into_iter().rev() {
        match step {
            Step::Strayed => later = [None; _],
            Step::Ended(points) => later = points.map(Return::last).map(Some),
            Step::Searched { side, chance, ends_turn, is_quiet, samples } => {
                for viewer in board.sides().iter() {
                    // Among three teams, one's loss need not be the other's gain.
                    let own = match board.team(viewer).contains(side) {
                        true => chance,
                        false if has_two_teams(board) => 1.0 - chance,
                        false => continue,
                    };
                    let later = &mut later[viewer.index()];
                    *later = Some(later.map_or(Return::last(own), |it| it.before(own, ends_turn)));
                }
                let aimed = |it: Sample| {
                    Some(Sample { target: later[usize::from(it.viewer)]?.target(), ..it })
                };
                all.extend(samples.into_iter().filter(|_| is_quiet || is_melee).filter_map(aimed));
            }
        }
    }
    all
}
