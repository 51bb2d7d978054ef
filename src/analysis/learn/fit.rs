//! Logistic regression of the samples' targets on their terms.
//!
//! Each weight is drawn toward where it started, so a rare term keeps its guess. A fit is one step
//! of Newton's method, solved by conjugate gradients, and needs no rate of learning.

use crate::engine::{Judge, MAX_WEIGHT, Pair, Term, WHOLE};
use crate::host::thread::parallel::*;
use crate::kernel::{Position, Result, Sides};
use crate::script::interrupt;

const ITERATIONS: usize = 16;
/// The samples are summed in so many parts, whatever the threads, so that the sums come out the same.
const PARTS: usize = 8;
/// The leads, in points, that may stand for odds of e to 1.
const SCALES: [f32; 9] = [150.0, 180.0, 220.0, 270.0, 330.0, 400.0, 500.0, 650.0, 800.0];
/// The low bits of a packed term, which hold its count.
const COUNT_BITS: u32 = 10;

/// A weight's mean over the game, and how much more it is with the armies whole.
type Shape = [f32; 2];

pub struct Sample {
    /// Each has the index of a weight above its count.
    terms: Box<[i32]>,
    /// From -1 on a bare board to 1 with the armies whole.
    phase: f32,
    /// The lead by the first guesses.
    base: f32,
    target: f32,
}

pub fn chance(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

impl Sample {
    pub fn new(novice: &Judge, position: &Position, team: Sides) -> Result<Self> {
        let (features, most) = (novice.features(position, team), (1 << (COUNT_BITS - 1)) - 1);
        let pack = |&(index, count): &(usize, i32)| {
            (index as i32) << COUNT_BITS | count.clamp(-most, most) & ((1 << COUNT_BITS) - 1)
        };
        Ok(Self {
            terms: features.counts.iter().map(pack).collect(),
            phase: 2.0 * features.phase as f32 / WHOLE as f32 - 1.0,
            base: novice.lead(&novice.chart(position.board()), position, team)? as f32,
            target: 0.5,
        })
    }

    pub fn aiming_at(self, target: f32) -> Self {
        Self { target, ..self }
    }

    pub fn len(&self) -> usize {
        self.terms.len()
    }

    fn terms(&self) -> impl Iterator<Item = (usize, f32)> {
        let count = |term: i32| (term << (32 - COUNT_BITS) >> (32 - COUNT_BITS)) as f32;
        self.terms.iter().map(move |&term| ((term >> COUNT_BITS) as usize, count(term)))
    }

    fn times(&self, weights: &[Shape]) -> f32 {
        let add = |sum: Shape, (index, count): (usize, f32)| {
            [0, 1].map(|part| sum[part] + weights[index][part] * count)
        };
        let [mean, slope] = self.terms().fold([0.0; 2], add);
        mean + slope * self.phase
    }

    fn add_to(&self, sums: &mut [Shape], factor: f32) {
        for (index, count) in self.terms() {
            let sum = &mut sums[index];
            *sum = [sum[0] + factor * count, sum[1] + factor * self.phase * count];
        }
    }
}

pub struct Fitter {
    weights: Vec<Shape>,
    anchors: Vec<Shape>,
    /// How hard each weight is drawn to its anchor.
    pulls: Vec<Shape>,
    scale: f32,
}

impl Fitter {
    /// Starts from a judge's weights, which are trusted as far as the games behind them warrant.
    pub fn new(judge: &Judge, games: u64) -> Self {
        let shape =
            |&[whole, bare]: &Pair| [(whole + bare) as f32 / 2.0, (whole - bare) as f32 / 2.0];
        let weights: Vec<Shape> = judge.learnt.iter().map(shape).collect();
        let trust = 1.0 + games.min(100_000) as f32 / 400.0;
        let pulls = Term::ALL.iter().flat_map(|&term| {
            let pull = trust / (term.spread() * term.spread());
            judge.layout.range(term).map(move |_| [pull, 2.0 * pull])
        });
        Self { anchors: weights.clone(), weights, pulls: pulls.collect(), scale: SCALES[3] }
    }

    /// The lead, in points, that makes the odds of winning e to 1.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Improves the weights, and gives them in whole points.
    pub fn fit(&mut self, samples: &[Sample]) -> Result<Vec<Pair>> {
        if !samples.is_empty() {
            self.scale = best_scale(samples);
            self.step(samples)?;
        }
        let whole = |points: f32| (points.round() as i32).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        Ok(self
            .weights
            .iter()
            .map(|[mean, slope]| [mean + slope, mean - slope].map(whole))
            .collect())
    }

    fn step(&mut self, samples: &[Sample]) -> Result<()> {
        let scale = self.scale;
        let chances: Vec<f32> = samples
            .par_iter()
            .map(|it| chance((it.base + it.times(&self.weights)) / scale))
            .collect();
        // A floor under the curvature keeps a step short where the evaluation is sure, and wrong.
        let curve =
            |index: usize| (chances[index] * (1.0 - chances[index])).max(0.04) / (scale * scale);
        let mut residual = self
            .sum(samples, |index, it, sums| it.add_to(sums, (it.target - chances[index]) / scale));
        let mut diagonal = self.sum(samples, |index, it, sums| {
            for (term, count) in it.terms() {
                let square = curve(index) * count * count;
                sums[term] = [sums[term][0] + square, sums[term][1] + square * it.phase * it.phase];
            }
        });
        let pulls = self.pulls.as_flattened();
        let drift = self.weights.as_flattened().iter().zip(self.anchors.as_flattened());
        for (index, (weight, anchor)) in drift.enumerate() {
            residual.as_flattened_mut()[index] -= pulls[index] * (weight - anchor);
            diagonal.as_flattened_mut()[index] += pulls[index];
        }
        let (mut direction, mut earlier) = (vec![[0.0; 2]; self.weights.len()], f32::INFINITY);
        for _ in 0..ITERATIONS {
            interrupt::check()?;
            let scaled =
                residual.as_flattened().iter().zip(diagonal.as_flattened()).map(|(it, by)| it / by);
            let scaled: Vec<f32> = scaled.collect();
            let size = dot(&scaled, residual.as_flattened());
            if size < 1e-6 {
                break;
            }
            (direction.as_flattened_mut().iter_mut().zip(scaled))
                .for_each(|(it, new)| *it = new + *it * size / earlier);
            let mut bent = self.sum(samples, |index, it, sums| {
                it.add_to(sums, curve(index) * it.times(&direction))
            });
            let (bent, along) = (bent.as_flattened_mut(), direction.as_flattened());
            (0..bent.len()).for_each(|index| bent[index] += pulls[index] * along[index]);
            let length = size / dot(along, bent);
            for index in 0..bent.len() {
                self.weights.as_flattened_mut()[index] += length * along[index];
                residual.as_flattened_mut()[index] -= length * bent[index];
            }
            earlier = size;
        }
        Ok(())
    }

    /// Adds up what each sample, given with its index, adds to a list as long as the weights.
    fn sum(
        &self,
        samples: &[Sample],
        add: impl Fn(usize, &Sample, &mut [Shape]) + Sync,
    ) -> Vec<Shape> {
        let (length, size) = (self.pulls.len(), samples.len().div_ceil(PARTS));
        let part = |(number, part): (usize, &[Sample])| {
            let mut sums = vec![[0.0; 2]; length];
            (number * size..).zip(part).for_each(|(index, sample)| add(index, sample, &mut sums));
            sums
        };
        let parts: Vec<Vec<Shape>> = samples.par_chunks(size).enumerate().map(part).collect();
        (0..length)
            .map(|index| [0, 1].map(|it| parts.iter().map(|part| part[index][it]).sum()))
            .collect()
    }
}

fn dot(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

/// The scale at which the first guesses fit best, so that the points keep the size that the search's
/// margins suppose.
fn best_scale(samples: &[Sample]) -> f32 {
    let error = |scale: f32| {
        let some = samples.iter().step_by(samples.len() / 20_000 + 1);
        some.map(|it| (chance(it.base / scale) - it.target).powi(2)).sum::<f32>()
    };
    let errors = SCALES.map(|scale| (error(scale), scale));
    errors.into_iter().min_by(|one, other| one.0.total_cmp(&other.0)).map_or(SCALES[0], |it| it.1)
}
