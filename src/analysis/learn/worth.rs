//! What a network makes of each piece, found by taking pieces out of positions and moving them.

use std::sync::Arc;

use crate::engine::Engine;
use crate::engine::network::{Accumulator, Network};
use crate::kernel::{Kind, Node, Position, Side};

/// In points.
pub struct Worth {
    pub kind: Kind,
    /// What a side's lead loses with one of them, on average. `None` if none could be spared.
    pub value: Option<f64>,
    /// By square: what the first side's lead gains when one is moved there, on average.
    pub squares: Vec<f64>,
}

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    count: u32,
}

impl Mean {
    fn add(&mut self, points: i32) {
        (self.sum, self.count) = (self.sum + f64::from(points), self.count + 1);
    }

    fn get(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / f64::from(self.count))
    }
}

pub fn worth(engine: &Engine, network: &Arc<Network>, nodes: &[Node]) -> Vec<Worth> {
    let (evaluator, mut accumulator) = (engine.evaluator(), Accumulator::new(network));
    let board = evaluator.rules.board();
    let mut lead = |position: &Position, side: Side| {
        // A hint may fail in a position that play never reaches.
        let bonus = evaluator.bonus(&evaluator.tables(board), position, board.team(side)).ok()?;
        Some(accumulator.lead(position, side) + bonus)
    };
    let of = |kind: Kind| {
        let (mut value, mut squares) = (Mean::default(), vec![Mean::default(); board.cells()]);
        for position in nodes.iter().map(Node::position).filter(|it| it.board() == board) {
            for side in position.sides().iter() {
                let Some(before) = lead(position, side) else { continue };
                let can_spare =
                    !engine.needs(side, kind) || position.count_of(side, kind.into()) > 1;
                for (number, from) in position.squares_of(side, kind.into()).take(8).enumerate() {
                    let mut changed = position.clone();
                    let Some(piece) = changed.lift(from) else { continue };
                    lead(&changed, side)
                        .filter(|_| can_spare)
                        .inspect(|after| value.add(before - after));
                    for to in board.squares().filter(|_| side == Side::White && number < 2) {
                        if changed.is_open(to) && changed.put(to, piece.clone()).is_ok() {
                            lead(&changed, side)
                                .inspect(|after| squares[to.index()].add(after - before));
                            changed.lift(to);
                        }
                    }
                }
            }
        }
        Worth {
            kind,
            value: value.get(),
            squares: squares.iter().map(|it| it.get().unwrap_or(0.0)).collect(),
        }
    };
    evaluator.rules.pieces().iter().map(|piece| piece.kind).map(of).collect()
}
