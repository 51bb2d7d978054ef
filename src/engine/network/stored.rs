//! A network as files hold it. Its inputs go by name, so it also serves after an edit to the rules.

use std::collections::BTreeMap;
use std::ops::Range;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::{deflate, inflate};
use serde::{Deserialize, Serialize};

use super::inputs::{Block, Grid, Sort, coordinates, rescaled};
use super::pairs::span;
use super::{Layer, MAX_OUTPUT, Network, Pair, PairWeights, Pairs, UNITS, Units};
use crate::engine::Evaluator;
use crate::kernel::{Fault, Result, Side};

const MAX_CELLS: usize = 1 << 15;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stored {
    pub positions: u64,
    sides: usize,
    grid: Grid,
    inputs: BTreeMap<String, StoredBlock>,
    output: String,
    /// By the names of two groups: a row for each step between them.
    #[serde(default)]
    pairs: BTreeMap<String, String>,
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
        let Network { ref inputs, sides, positions, ref hidden, ref output, ref pairs } = *network;
        let store = |block: &Block| {
            let rows = block.inputs.start * sides..block.inputs.end * sides;
            let is_trained = hidden.units[rows.clone()].iter().any(|it| it.0 != [0; UNITS]);
            let stored =
                || StoredBlock { value: value(block, evaluator), rows: encode_layer(hidden, rows) };
            (is_trained || value(block, evaluator).is_some()).then(|| (key(block), stored()))
        };
        let store_pairs = |(name, groups)| {
            let rows =
                &pairs[inputs.pairs.index(Pair { groups, step: 0 })..][..inputs.pairs.steps()];
            rows.iter()
                .any(|it| it.both() != [0; 2])
                .then(|| (name, encode(rows.iter().flat_map(|it| it.both()).map(|it| it as i16))))
        };
        Self {
            positions,
            sides,
            grid: inputs.grid,
            inputs: inputs.blocks.iter().filter_map(store).collect(),
            output: encode_layer(output, 0..output.units.len()),
            pairs: pair_keys(&inputs.pairs).filter_map(store_pairs).collect(),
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
            (self.positions, decode_layer("output", &self.output, sides.pow(3))?);
        within("output", network.output.units.iter().flat_map(|it| it.0), MAX_OUTPUT.into())?;
        for block in &inputs.blocks {
            let Some(stored) = self.inputs.get(&key(block)) else { continue };
            let layer = decode_layer(&key(block), &stored.rows, block.sort.len(self.grid) * sides)?;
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
        self.fit_pairs(&mut network).map(|()| network)
    }

    fn fit_pairs(&self, Network { inputs, pairs: weights, .. }: &mut Network) -> Result<()> {
        for (name, groups) in pair_keys(&inputs.pairs) {
            let Some(text) = self.pairs.get(&name) else { continue };
            let rows = decode::<2>(&name, text, span(self.grid).iter().product())?;
            within(&name, rows.iter().flatten().copied(), PairWeights::MAX)?;
            for (step, stored) in inputs.pairs.steps_on(self.grid).enumerate() {
                let pair = Pair { groups, step };
                for pair in [pair, inputs.pairs.reversed(pair)] {
                    weights[inputs.pairs.index(pair)] =
                        PairWeights::new(stored.map_or([0; 2], |it| rows[it].map(i32::from)));
                }
            }
        }
        Ok(())
    }
}

fn within(name: &str, mut weights: impl Iterator<Item = i16>, most: i32) -> Result<()> {
    match weights.all(|it| i32::from(it).abs() <= most) {
        true => Ok(()),
        false => Err(Fault::new(format!("`{name}` has a weight beyond {most}"))),
    }
}

/// Each two groups, in the order of their names, with a name for both.
fn pair_keys(pairs: &Pairs) -> impl Iterator<Item = (String, [usize; 2])> {
    let names: Vec<_> = pairs.groups.iter().map(|(name, owner)| owned(name, *owner)).collect();
    (0..names.len().pow(2)).filter_map(move |index| {
        let groups = [index / names.len(), index % names.len()];
        let [first, second] = groups.map(|it| &names[it]);
        (first <= second).then(|| (format!("{first}, {second}"), groups))
    })
}

fn key(block: &Block) -> String {
    owned(&block.name, block.owner)
}

fn owned(name: &str, owner: Option<Side>) -> String {
    owner.map_or(name.into(), |side| format!("side {} {name}", side.index() + 1))
}

/// The guessed value of the piece that a block stands for.
fn value(block: &Block, evaluator: &Evaluator) -> Option<i32> {
    let guesses = &evaluator.tables(evaluator.rules.board()).guesses;
    match (block.sort, block.owner) {
        (Sort::Piece(kind) | Sort::Hand(kind), Some(_)) => Some(guesses.material(kind)),
        _ => None,
    }
}

/// A row has its units' weights, and then its points.
fn encode_layer(layer: &Layer, rows: Range<usize>) -> String {
    encode(rows.flat_map(|row| layer.units[row].0.into_iter().chain([layer.points[row]])))
}

fn decode_layer(name: &str, text: &str, rows: usize) -> Result<Layer> {
    let rows = decode::<{ UNITS + 1 }>(name, text, rows)?;
    let split = |&[units @ .., points]: &[i16; UNITS + 1]| (Units(units), points);
    let (units, points) = rows.iter().map(split).unzip();
    Ok(Layer { units, points })
}

fn encode(weights: impl Iterator<Item = i16>) -> String {
    let bytes: Vec<u8> = weights.flat_map(i16::to_le_bytes).collect();
    STANDARD.encode(deflate::compress_to_vec(&bytes, 4))
}

fn decode<const N: usize>(name: &str, text: &str, rows: usize) -> Result<Vec<[i16; N]>> {
    let size = rows * size_of::<[i16; N]>();
    let inflated = |bytes: Vec<u8>| inflate::decompress_to_vec_with_limit(&bytes, size).ok();
    let bytes = STANDARD.decode(text).ok().and_then(inflated).filter(|it| it.len() == size);
    let bytes = bytes
        .ok_or_else(|| Fault::new(format!("`{name}` does not hold {rows} rows of weights")))?;
    let weights = bytes.as_chunks::<2>().0.as_chunks::<N>().0;
    Ok(weights.iter().map(|row| row.map(i16::from_le_bytes)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::Variant;

    #[test]
    fn a_pair_weight_past_the_limit_is_refused() {
        let rules = Variant::load(&"chess".parse().unwrap()).unwrap().rules;
        let evaluator = Evaluator::new(&rules, true).unwrap();
        let network = Network::guessed(&evaluator).unwrap();
        let (mut stored, name) =
            (Stored::new(&network, &evaluator), "side 1 piece P, side 2 piece N");
        let mut fit = |weight| {
            let rows = std::iter::repeat_n(weight, 2 * network.inputs.pairs.steps());
            stored.pairs.insert(name.into(), encode(rows));
            stored.fit(&evaluator).err()
        };
        assert_eq!(fit(-1023), None);
        assert_eq!(fit(-1024), Some(Fault::new(format!("`{name}` has a weight beyond 1023"))));
    }
}
