//! The weights in learnt files of versions 1 and 2, which become a network's plain sums.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Network, Sort};
use crate::engine::Evaluator;
use crate::kernel::{Fault, Result};

const MAX_WEIGHT: i32 = 20_000;

/// By the name of a term: a row for each kind, of points for the middlegame and the endgame that
/// are added to the guesses. Only the terms that concern one piece by itself have inputs to go to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LinearWeights(BTreeMap<String, Vec<[i32; 2]>>);

impl LinearWeights {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn fit(&self, evaluator: &Evaluator) -> Result<Network> {
        let (mut network, rules) = (Network::guessed(evaluator)?, &evaluator.rules);
        let (inputs, board, kinds) = (network.inputs.clone(), rules.board(), rules.pieces().len());
        let [files, ranks, layers] = board.size.map(usize::from);
        let (material, hand, stowed) = (
            self.term("material", kinds, 1)?,
            self.term("hand", kinds, 2)?,
            self.term("stowed", kinds, 3)?,
        );
        let by_square = self.term("square", kinds, files * ranks * layers)?;
        let by_rank = self.term("rank", kinds, files.max(ranks))?;
        let by_file = self.term("file", kinds, files.max(ranks))?;
        for block in &inputs.blocks {
            let row = |kind| rules.pieces().iter().position(|it| it.kind == kind).unwrap_or(0);
            let mut points = vec![0; block.inputs.len()];
            match (block.sort, block.owner) {
                (Sort::Piece(kind), Some(side)) => {
                    for (square, cell) in board.squares().zip(inputs.cells(board)) {
                        let (seen, layer) =
                            (board.seen_by(side, square), board.coord(square).layer);
                        let [file, rank, layer] = [seen.file, seen.rank, layer].map(usize::from);
                        points[usize::from(cell)] = material(row(kind), 0)
                            + by_square(row(kind), (layer * ranks + rank) * files + file)
                            + by_rank(row(kind), rank)
                            + by_file(row(kind), file.min(files.saturating_sub(file + 1)));
                    }
                }
                (Sort::Hand(kind), _) => {
                    points.fill(hand(row(kind), 0));
                    points[0] += hand(row(kind), 1);
                }
                (Sort::Stowed(kind), _) => {
                    points = (0..3).map(|how| stowed(row(kind), how)).collect()
                }
                _ => {}
            }
            network.add_points(board, block, points);
        }
        Ok(network)
    }

    /// A term's points by row and column, halfway between the middlegame and the endgame.
    fn term(
        &self,
        name: &str,
        rows: usize,
        columns: usize,
    ) -> Result<impl Fn(usize, usize) -> i32> {
        let (weights, due) = (self.0.get(name).cloned().unwrap_or_default(), rows * columns);
        if ![0, due].contains(&weights.len()) {
            return Err(Fault::new(format!(
                "`{name}` has {} weights, and needs {due}",
                weights.len()
            )));
        } else if weights.iter().flatten().any(|it| !(-MAX_WEIGHT..=MAX_WEIGHT).contains(it)) {
            return Err(Fault::new(format!("`{name}` has a weight beyond {MAX_WEIGHT}")));
        }
        Ok(move |row: usize, column: usize| {
            weights
                .get(row * columns + column.min(columns - 1))
                .map_or(0, |[early, late]| (early + late) / 2)
        })
    }
}
