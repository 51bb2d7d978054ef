//! A network as files hold it. Its inputs go by name, so it also serves after an edit to the rules.

use std::collections::BTreeMap;
use std::ops::Range;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::{deflate, inflate};
use serde::{Deserialize, Serialize};

use super::inputs::{Block, Grid, Sort, coordinates, rescaled};
use super::{Layer, MAX_OUTPUT, Network, UNITS, Units};
use crate::engine::Evaluator;
use crate::kernel::{Fault, Result};

/// A row has its units' weights and then its points, each in two bytes.
const ROW_BYTES: usize = 2 * (UNITS + 1);
const MAX_CELLS: usize = 1 << 15;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stored {
    pub positions: u64,
    sides: usize,
    grid: Grid,
    inputs: BTreeMap<String, StoredBlock>,
    output: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredBlock {
    /// What the rules suggested for the piece. An edit that changes this moves its points as far.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    value: Option<i32>,
    rows: String,
}

impl Stored {
    pub fn new(network: &Network, evaluator: &Evaluator) -> Self {
        let Network { ref inputs, sides, positions, ref hidden, ref output } = *network;
        let store = |block: &Block| {
            let rows = block.inputs.start * sides..block.inputs.end * sides;
            let is_trained = hidden.units[rows.clone()].iter().any(|it| it.0 != [0; UNITS]);
            let stored =
                || StoredBlock { value: value(block, evaluator), rows: encode(hidden, rows) };
            (is_trained || value(block, evaluator).is_some()).then(|| (key(block), stored()))
        };
        let output = encode(output, 0..output.units.len());
        Self {
            positions,
            sides,
            grid: inputs.grid,
            inputs: inputs.blocks.iter().filter_map(store).collect(),
            output,
        }
    }

    /// The network for a game. Inputs that this one lacks have their guesses.
    pub fn fit(&self, evaluator: &Evaluator) -> Result<Network> {
        let mut network = Network::guessed(evaluator)?;
        let (inputs, sides) = (network.inputs.clone(), network.sides);
        if !(1..=MAX_CELLS).contains(&Sort::Mark.len(self.grid)) {
            return Err(Fault::new(format!("its grid must have 1 to {MAX_CELLS} cells")));
        } else if self.sides != sides {
            return Ok(network);
        }
        (network.positions, network.output) =
            (self.positions, decode("output", &self.output, sides.pow(3))?);
        if network
            .output
            .units
            .iter()
            .flat_map(|it| it.0)
            .any(|it| !(-MAX_OUTPUT..=MAX_OUTPUT).contains(&it))
        {
            return Err(Fault::new(format!("`output` has a weight beyond {MAX_OUTPUT}")));
        }
        for block in &inputs.blocks {
            let Some(stored) = self.inputs.get(&key(block)) else { continue };
            let layer = decode(&key(block), &stored.rows, block.sort.len(self.grid) * sides)?;
            for (offset, input) in block.inputs.clone().enumerate() {
                let source = match block.is_by_cell() {
                    true => rescaled(coordinates(offset, inputs.grid), inputs.grid, self.grid),
                    false => offset,
                };
                let (from, to) =
                    (source * sides..(source + 1) * sides, input * sides..(input + 1) * sides);
                network.hidden.units[to.clone()].copy_from_slice(&layer.units[from.clone()]);
                network.hidden.points[to].copy_from_slice(&layer.points[from]);
            }
            if let (Some(now), Some(then)) = (value(block, evaluator), stored.value) {
                let change = now.saturating_sub(then).clamp(-20_000, 20_000);
                network.add_points(evaluator.rules.board(), block, std::iter::repeat(change));
            }
        }
        Ok(network)
    }
}

fn key(block: &Block) -> String {
    block
        .owner
        .map_or(block.name.clone(), |side| format!("side {} {}", side.index() + 1, block.name))
}

/// The guessed value of the piece that a block stands for.
fn value(block: &Block, evaluator: &Evaluator) -> Option<i32> {
    let guesses = &evaluator.tables(evaluator.rules.board()).guesses;
    match (block.sort, block.owner) {
        (Sort::Piece(kind) | Sort::Hand(kind), Some(_)) => Some(guesses.material(kind)),
        _ => None,
    }
}

fn encode(layer: &Layer, rows: Range<usize>) -> String {
    let weights = rows.flat_map(|row| layer.units[row].0.into_iter().chain([layer.points[row]]));
    let bytes: Vec<u8> = weights.flat_map(i16::to_le_bytes).collect();
    STANDARD.encode(deflate::compress_to_vec(&bytes, 4))
}

fn decode(name: &str, text: &str, rows: usize) -> Result<Layer> {
    let inflated =
        |bytes: Vec<u8>| inflate::decompress_to_vec_with_limit(&bytes, rows * ROW_BYTES).ok();
    let bytes =
        STANDARD.decode(text).ok().and_then(inflated).filter(|it| it.len() == rows * ROW_BYTES);
    let bytes = bytes
        .ok_or_else(|| Fault::new(format!("`{name}` does not hold {rows} rows of weights")))?;
    let mut layer = Layer::new(rows);
    for (row, bytes) in bytes.chunks(ROW_BYTES).enumerate() {
        let weight = |index: usize| i16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]);
        (layer.units[row], layer.points[row]) = (Units(std::array::from_fn(weight)), weight(UNITS));
    }
    Ok(layer)
}
