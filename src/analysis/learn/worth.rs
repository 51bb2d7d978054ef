//! What a network makes of each piece, found by taking pieces out of positions and moving them.

use super::game::TrainingGame;
use super::jobs::Setup;
use crate::engine::network::Accumulator;
use crate::engine::{Player, Request};
use crate::kernel::{Kind, Node, Position, Result, Side};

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

/// Some positions from the first half of a few quick games.
fn middlegames(setup: &Setup) -> Result<Vec<Node>> {
    const GAMES: u64 = 12;
    const PLIES: usize = 50;
    let (engine, mut nodes) = (setup.novice.with(Some(setup.network.clone())), Vec::new());
    for game in 0..GAMES {
        let mut played = TrainingGame::new(setup, game);
        let mut node = played.start()?;
        for ply in 0..PLIES {
            if node.outcome().is_some() {
                break;
            } else if ply % 6 == 4 || nodes.is_empty() {
                nodes.push(node.clone());
            }
            let player = if ply < 4 { Player::Random } else { Player::Nodes(60) };
            let ask = |side, seed| {
                engine.choose_openly(
                    &node,
                    &Request { side: Some(side), ..Request::new(player, seed) },
                )
            };
            node = node.play(played.decide(&node, ask)?.1.action)?;
        }
    }
    Ok(nodes)
}

pub fn worth(setup: &Setup) -> Result<Vec<Worth>> {
    let (engine, nodes) = (&setup.novice, middlegames(setup)?);
    let (evaluator, mut accumulator) = (engine.evaluator(), Accumulator::new(&setup.network));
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
    Ok(evaluator.rules.pieces().iter().map(|piece| piece.kind).map(of).collect())
}
