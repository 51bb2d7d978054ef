//! Training a network in floating point, by gradient descent with Adam.

use std::collections::VecDeque;
use std::sync::Arc;

use multiversion::multiversion;

use super::adam::{Adam, unbiased};
use super::pairs::{PairGradients, PairTrainer};
use super::self_play::Sample;
use super::sharing::Sharing;
use super::symmetry::Symmetries;
use crate::engine::dice::Dice;
use crate::engine::network::{
    Input, Inputs, Layer, MAX_OUTPUT, Network, OUTPUT_ONE, POINTS_PER_LOGIT, UNIT_ONE, UNITS,
};
use crate::host::thread::parallel::*;
use crate::kernel::{Board, Result, Side, Sides};
use crate::script::interrupt;

/// A row's weights for the hidden units, then the one for the plain sum, and padding.
type Row = [f32; UNITS + 8];
const ZERO: Row = [0.0; _];
const POINTS: usize = UNITS;

const MAX_BATCH: usize = 2048;
/// A batch is summed in so many parts, whatever the threads, so that the sums come out the same.
const PARTS: usize = 4;
/// How many samples are drawn for each that comes in.
const DRAWS: usize = 10;
/// The share of all samples so far, the latest, that are drawn from.
const WINDOW: f64 = 0.8;
const MAX_SAMPLE_BYTES: usize = 400 << 20;

pub struct Trainer {
    inputs: Arc<Inputs>,
    sharing: Sharing,
    sides: usize,
    first_team: Sides,
    pairs: PairTrainer,
    /// By row, the shared ones included.
    parameters: Vec<Parameter>,
    /// By row: its weights with those that it shares added on.
    folded: Vec<Row>,
    /// The rows that some sample has used. The others are left as they are.
    active: Vec<u32>,
    is_active: Vec<bool>,
    /// A new network's rows start at random as they come into use.
    is_new: bool,
    /// For each part of a batch.
    gradients: Vec<Gradients>,
    samples: VecDeque<Sample>,
    sample_bytes: usize,
    /// How many samples have come in, and how many batches have been learnt from.
    pub seen: u64,
    steps: i32,
    dice: Dice,
}

#[derive(Clone)]
struct Parameter {
    weights: Row,
    means: Adam<{ ZERO.len() }>,
    /// For a shared row: the gradient of the batch.
    gradient: Row,
}

#[derive(Clone)]
struct Gradients {
    rows: Vec<Row>,
    pairs: PairGradients,
}

/// A sample, as a batch holds it.
struct Draw {
    /// Where its inputs end among those of the batch.
    end: usize,
    mirror: usize,
    /// The first row of its output weights in the network.
    head: usize,
    viewer: usize,
    bonus: f32,
    target: f32,
}

pub fn chance(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

impl Trainer {
    pub fn new(network: &Network, board: &Board, symmetries: &Symmetries, dice: Dice) -> Self {
        let (sharing, pairs) = (
            Sharing::new(network, board, symmetries),
            PairTrainer::new(network, board, symmetries),
        );
        let (rows, all) = (sharing.shared.len(), sharing.shared.len() + sharing.shared_rows);
        let blank = Parameter { weights: ZERO, means: Adam::NEW, gradient: ZERO };
        let mut trainer = Self {
            inputs: network.inputs.clone(),
            sides: network.sides,
            first_team: board.team(Side::White),
            parameters: vec![blank; all],
            folded: vec![ZERO; rows],
            active: Vec::new(),
            is_active: vec![false; all],
            is_new: network.output.units.iter().all(|it| it.0 == [0; UNITS]),
            gradients: vec![Gradients { rows: vec![ZERO; rows], pairs: pairs.gradients() }; PARTS],
            pairs,
            samples: VecDeque::new(),
            sample_bytes: 0,
            seen: 0,
            steps: 0,
            sharing,
            dice,
        };
        for (place, row) in trainer.hidden_rows().into_iter().enumerate() {
            trainer.parameters[row].weights = read(&network.hidden, place, UNIT_ONE);
        }
        for (place, row) in trainer.sharing.output.clone().into_iter().enumerate() {
            trainer.parameters[row as usize].weights = read(&network.output, place, OUTPUT_ONE);
        }
        trainer.sharing.output.clone().into_iter().for_each(|row| trainer.activate(row));
        if trainer.is_new {
            // Every unit starts where it has a slope.
            for row in trainer.hidden_rows().into_iter().take(network.sides) {
                trainer.parameters[row].weights[..UNITS].fill(0.3);
            }
        }
        trainer
    }

    /// For each row of the network's hidden layer, the row that trains it.
    fn hidden_rows(&self) -> Vec<usize> {
        let perspectives = &self.sharing.hidden[0];
        let of = |input: usize| perspectives.iter().map(move |rows| rows[input] as usize);
        (0..perspectives[0].len()).flat_map(of).collect()
    }

    fn activate(&mut self, row: u32) {
        if std::mem::replace(&mut self.is_active[row as usize], true) {
            return;
        }
        self.active.push(row);
        if let Some(shared) = self.sharing.shared.get(row as usize) {
            for weight in
                self.parameters[row as usize].weights[..UNITS].iter_mut().filter(|_| self.is_new)
            {
                *weight += (self.dice.below(2001) as f32 - 1000.0) / 20_000.0;
            }
            shared.clone().into_iter().for_each(|it| self.activate(it));
        }
    }

    /// Takes in new samples, and learns from them and the earlier ones at a rate.
    pub fn train(&mut self, new: Vec<Sample>, rate: f32) -> Result<()> {
        let draws = new.len() * DRAWS;
        self.take_in(new);
        let batch = (self.samples.len() / 100).clamp(32, MAX_BATCH);
        fold(&self.parameters, &self.sharing, &self.active, &mut self.folded);
        for _ in 0..draws.div_ceil(batch) {
            interrupt::check()?;
            let parts: Vec<_> = (0..PARTS).map(|_| self.draw(batch / PARTS)).collect();
            let mut gradients = std::mem::take(&mut self.gradients);
            let work = gradients.par_iter_mut().zip(parts);
            work.for_each(|(gradients, (draws, inputs))| {
                backpropagate(self, &draws, &inputs, gradients)
            });
            self.gradients = gradients;
            self.steps += 1;
            // Smaller batches have more noise. The first steps are short, while Adam's means settle.
            let size = (batch as f32 / MAX_BATCH as f32).max(0.25).sqrt();
            let rate = rate * size * (self.steps as f32 / 30.0).min(1.0);
            descend(self, rate);
            fold(&self.parameters, &self.sharing, &self.active, &mut self.folded);
        }
        Ok(())
    }

    fn take_in(&mut self, new: Vec<Sample>) {
        let mut is_used = vec![false; self.sharing.hidden[0][0].len()];
        new.iter().flat_map(|it| &it.inputs).for_each(|&it| is_used[usize::from(it)] = true);
        for input in (0..is_used.len()).filter(|&it| is_used[it]) {
            let rows: Vec<u32> = self.sharing.hidden.iter().flatten().map(|it| it[input]).collect();
            rows.into_iter().for_each(|row| self.activate(row));
        }
        // Shared rows take their step last, once they have the gradients of all the others.
        self.active.sort_unstable();
        let window = (((self.seen + new.len() as u64) as f64 * WINDOW) as usize).max(new.len());
        self.seen += new.len() as u64;
        self.sample_bytes += new.iter().map(Sample::bytes).sum::<usize>();
        self.samples.extend(new);
        while self.samples.len() > window || self.sample_bytes > MAX_SAMPLE_BYTES {
            self.sample_bytes -= self.samples.pop_front().map_or(0, |it| it.bytes());
        }
    }

    /// Some samples at random, with all their inputs side by side.
    fn draw(&mut self, count: usize) -> (Vec<Draw>, Vec<Input>) {
        let (mut draws, mut inputs) = (Vec::with_capacity(count), Vec::with_capacity(40 * count));
        let chosen: Vec<&Sample> =
            (0..count).map(|_| &self.samples[self.dice.below(self.samples.len())]).collect();
        for (index, sample) in chosen.into_iter().enumerate() {
            inputs.extend_from_slice(&sample.inputs);
            let (mover, viewer) = (usize::from(sample.mover), usize::from(sample.viewer));
            draws.push(Draw {
                end: inputs.len(),
                mirror: index % self.sharing.hidden.len(),
                head: (mover * self.sides + viewer) * self.sides,
                viewer,
                bonus: sample.bonus,
                target: sample.target,
            });
        }
        (draws, inputs)
    }

    /// Writes the weights into a network, in whole numbers.
    pub fn export(&self, network: &mut Network) {
        self.pairs.export(network);
        let weights = |row: usize| folded(&self.parameters, &self.sharing, row);
        for (place, row) in self.hidden_rows().into_iter().enumerate() {
            write(&mut network.hidden, place, &weights(row), UNIT_ONE);
        }
        for (place, &row) in self.sharing.output.iter().enumerate() {
            write(&mut network.output, place, &weights(row as usize), OUTPUT_ONE);
        }
    }
}

fn read(layer: &Layer, place: usize, one: i16) -> Row {
    let mut row = ZERO;
    (0..UNITS).for_each(|unit| row[unit] = f32::from(layer.units[place].0[unit]) / f32::from(one));
    row[POINTS] = f32::from(layer.points[place]) / POINTS_PER_LOGIT as f32;
    row
}

fn write(layer: &mut Layer, place: usize, row: &Row, one: i16) {
    layer.units[place].0 = std::array::from_fn(|unit| (row[unit] * f32::from(one)).round() as i16);
    layer.points[place] = (row[POINTS] * POINTS_PER_LOGIT as f32).round() as i16;
}

#[inline(always)]
fn add(sum: &mut Row, row: &Row) {
    sum.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight);
}

#[inline(always)]
fn folded(parameters: &[Parameter], sharing: &Sharing, row: usize) -> Row {
    let mut sum = parameters[row].weights;
    for &shared in &sharing.shared[row] {
        add(&mut sum, &parameters[shared as usize].weights);
    }
    sum
}

#[multiversion(targets("x86_64+avx2"))]
fn fold(parameters: &[Parameter], sharing: &Sharing, active: &[u32], all: &mut [Row]) {
    for row in active.iter().map(|&it| it as usize).take_while(|&it| it < sharing.shared.len()) {
        all[row] = folded(parameters, sharing, row);
    }
}

/// Adds to each row's gradient how the squared error of some samples changes with it.
#[multiversion(targets("x86_64+avx2"))]
fn backpropagate(trainer: &Trainer, draws: &[Draw], inputs: &[Input], part: &mut Gradients) {
    let (Trainer { folded: weights, sharing, .. }, pairs) = (trainer, &trainer.inputs.pairs);
    let gradients = &mut part.rows;
    let (mut start, mut sums) = (0, [ZERO; 4]);
    for draw in draws {
        let inputs = &inputs[std::mem::replace(&mut start, draw.end)..draw.end];
        let (perspectives, heads) = (&sharing.hidden[draw.mirror], &sharing.output[draw.head..]);
        let sign = if trainer.first_team.contains(Side::ALL[draw.viewer]) { 1.0 } else { -1.0 };
        let mut logit = draw.bonus + sign * trainer.pairs.logit(pairs, inputs, &mut part.pairs);
        let mut lanes = [0.0; 8];
        for (side, rows) in perspectives.iter().enumerate() {
            let (mut sum, output) = (ZERO, &weights[heads[side] as usize]);
            for &input in inputs {
                add(&mut sum, &weights[rows[usize::from(input)] as usize]);
            }
            for unit in 0..UNITS {
                let clipped = sum[unit].clamp(0.0, 1.0);
                lanes[unit % 8] += clipped * clipped * output[unit];
            }
            logit += output[POINTS] + if side == draw.viewer { sum[POINTS] } else { 0.0 };
            sums[side] = sum;
        }
        // The slope has a floor, or a network that is sure and wrong would stay so.
        let guess = chance(logit + lanes.iter().sum::<f32>());
        let error = (guess - draw.target) * (4.0 * guess * (1.0 - guess) + 0.08);
        part.pairs.add(pairs, sign * error);
        for (side, rows) in perspectives.iter().enumerate() {
            let (sum, output) = (&sums[side], &weights[heads[side] as usize]);
            let (mut to_output, mut to_inputs) = (ZERO, ZERO);
            for unit in 0..UNITS {
                let clipped = sum[unit].clamp(0.0, 1.0);
                let slope = if sum[unit] < 1.0 { 2.0 * clipped } else { 0.0 };
                (to_output[unit], to_inputs[unit]) =
                    (error * clipped * clipped, error * slope * output[unit]);
            }
            (to_output[POINTS], to_inputs[POINTS]) =
                (error, if side == draw.viewer { error } else { 0.0 });
            add(&mut gradients[heads[side] as usize], &to_output);
            for &input in inputs {
                add(&mut gradients[rows[usize::from(input)] as usize], &to_inputs);
            }
        }
    }
}

/// One step of Adam for every active row, which uses up the gradients.
#[multiversion(targets("x86_64+avx2"))]
fn descend(trainer: &mut Trainer, rate: f32) {
    const EPSILON: f32 = 0.01;
    let Trainer { sharing, parameters, gradients, active, steps, pairs, .. } = trainer;
    pairs.descend(&mut gradients.iter_mut().map(|it| &mut it.pairs).collect::<Vec<_>>(), rate);
    let (unbiased, first_output) = (unbiased(*steps), sharing.output[0]);
    for &row in &*active {
        let mut gradient = std::mem::replace(&mut parameters[row as usize].gradient, ZERO);
        if let Some(shared) = sharing.shared.get(row as usize) {
            for part in gradients.iter_mut() {
                add(&mut gradient, &std::mem::replace(&mut part.rows[row as usize], ZERO));
            }
            for &shared in shared {
                add(&mut parameters[shared as usize].gradient, &gradient);
            }
        }
        let Parameter { weights, means, .. } = &mut parameters[row as usize];
        means.step(weights, &gradient, rate, unbiased, EPSILON);
        let is_output = (first_output..sharing.shared.len() as u32).contains(&row);
        let most = if is_output { f32::from(MAX_OUTPUT) / f32::from(OUTPUT_ONE) } else { 4.0 };
        weights[..UNITS].iter_mut().for_each(|it| *it = it.clamp(-most, most));
    }
}
