//! The evaluation that is learnt: a small efficiently updatable neural network (NNUE).
//!
//! Each side has a perspective, in which every [input](Inputs) that is on adds a row of weights to
//! [`UNITS`] hidden units and to a plain sum of points. A side's lead is its plain sum, plus a weighted
//! sum of all the perspectives' units, each clipped to the range from 0 to 1 and squared, plus the
//! weights of all the [pairs](Pairs) of pieces.
//!
//! It is all whole numbers, so every machine agrees.

mod accumulator;
mod hanging;
mod inputs;
mod linear;
mod pairs;
mod stored;

use std::sync::Arc;

use super::Evaluator;
use crate::kernel::{Board, Position, Result, Side};
pub use accumulator::Accumulator;
pub use inputs::{Block, Input, Inputs, Sort, coordinates};
pub use linear::LinearWeights;
pub use pairs::{Member, PAIR_ONE, Pair, PairWeights, Pairs};
pub use stored::Stored;

pub const UNITS: usize = 64;
/// The lead, in points, that makes the odds of winning e to 1.
pub const POINTS_PER_LOGIT: i32 = 256;
/// What stands for 1 in a hidden unit, and in an output weight.
pub const UNIT_ONE: i16 = 255;
pub const OUTPUT_ONE: i16 = 64;
/// No output weight is larger either way, so that it times a unit fits 16 bits.
pub const MAX_OUTPUT: i16 = 127;

/// A weight for each hidden unit of one perspective.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(32))]
pub struct Units(pub [i16; UNITS]);

/// Rows of weights, each for the hidden units and for the plain sum.
#[derive(Clone, PartialEq)]
pub struct Layer {
    pub units: Vec<Units>,
    pub points: Vec<i16>,
}

#[derive(Clone)]
pub struct Network {
    pub inputs: Arc<Inputs>,
    pub sides: usize,
    /// How many positions it has been trained on, under any rules.
    pub positions: u64,
    /// By input and perspective.
    pub hidden: Layer,
    /// By the side to move, the side whose lead is wanted, and perspective.
    pub output: Layer,
    /// By pair.
    pub pairs: Vec<PairWeights>,
}

impl Layer {
    fn new(rows: usize) -> Self {
        Self { units: vec![Units([0; UNITS]); rows], points: vec![0; rows] }
    }
}

impl Network {
    /// A network whose plain sums are the piece-square tables that the rules suggest.
    pub fn guessed(evaluator: &Evaluator) -> Result<Self> {
        let (inputs, board) = (Arc::new(Inputs::new(evaluator)?), evaluator.rules.board());
        let (sides, guesses) = (board.sides().len(), &evaluator.tables(board).guesses);
        let (hidden, output) = (Layer::new(inputs.len() * sides), Layer::new(sides.pow(3)));
        let pairs = vec![PairWeights::default(); inputs.pairs.len() + pairs::WINDOW];
        let mut network =
            Self { inputs: inputs.clone(), sides, positions: 0, hidden, output, pairs };
        for block in &inputs.blocks {
            network.add_points(board, block, inputs.guess(block, guesses));
        }
        Ok(network)
    }

    /// Makes each input of a block worth so many more points to its owner.
    fn add_points(&mut self, board: &Board, block: &Block, points: impl IntoIterator<Item = i32>) {
        let Some(owner) = block.owner else { return };
        for (input, points) in block.inputs.clone().zip(points) {
            for side in board.sides().iter() {
                let (team, rest) = (board.team(side), board.enemies(side).len().max(1));
                let share = match team.contains(owner) {
                    true => points,
                    false => -points * team.len() as i32 / rest as i32,
                };
                let sum = &mut self.hidden.points[input * self.sides + side.index()];
                *sum =
                    (i32::from(*sum) + share).clamp(-i32::from(i16::MAX), i16::MAX.into()) as i16;
            }
        }
    }

    /// The first row of the output weights for a side's lead.
    #[inline(always)]
    pub fn head(&self, mover: Side, viewer: Side) -> usize {
        (mover.index() * self.sides + viewer.index()) * self.sides
    }

    /// The side whose lead tells `side`'s. Between two teams it is the side to move, as what one gains
    /// the other loses.
    #[inline(always)]
    pub fn viewer(position: &Position, side: Side) -> Side {
        if has_two_teams(position.board()) { position.flow().side } else { side }
    }
}

#[inline(always)]
pub fn has_two_teams(board: &Board) -> bool {
    let rest = board.enemies(Side::White);
    rest.len() == 1 || rest.iter().all(|side| board.team(side) == rest)
}
