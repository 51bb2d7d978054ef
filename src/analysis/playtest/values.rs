//! Piece values, by logistic regression of the results on the first team's surplus of each piece.

use serde::Serialize;

use super::scores::Counts;
use super::tally::Tally;
use crate::analysis::stats::{Estimate, stand_out};
use crate::kernel::{Rules, Side};

/// Rating points for one unit of the log of the odds.
const ELO: f64 = 400.0 / std::f64::consts::LN_10;
/// A weak belief that a piece is worth little, which keeps the fit finite when a side always wins.
const RIDGE: f64 = 0.05;

#[derive(Serialize)]
pub struct Values {
    /// The letter of the piece whose value is 1: the weakest whose worth is known to within a half.
    pub unit: Option<String>,
    /// The strongest first.
    pub pieces: Vec<PieceValue>,
    /// The letters of the pieces in which the armies never differed.
    pub unmeasured: Vec<String>,
}

#[derive(Serialize)]
pub struct PieceValue {
    pub letter: String,
    pub name: String,
    pub value: Option<Estimate>,
    /// What having one more is worth between these players.
    pub elo: Estimate,
    /// The letters of those that it beats by more than chance.
    pub above: Vec<String>,
}

/// Games that began alike: 1 for the first move and the surpluses, and how they ended.
type Row = (Vec<f64>, Counts);
type Matrix = Vec<Vec<f64>>;

/// What each term is worth, in the log of the odds.
struct Regression {
    worth: Vec<f64>,
    covariance: Matrix,
    /// For each replicate, the worths that the games of all the others give.
    left_out: Vec<Vec<f64>>,
}

impl Regression {
    /// A weighted sum of worths. One replicate has too few games for a fit of its own, so its
    /// jackknife pseudo-value stands in.
    fn estimate(&self, factors: &[(usize, f64)]) -> Estimate {
        let sum = |worth: &[f64]| factors.iter().map(|&(term, by)| worth[term] * by).sum::<f64>();
        let variance: f64 =
            factors.iter().map(|&(term, by)| sum(&self.covariance[term]) * by).sum();
        let all = Estimate::normal(sum(&self.worth), variance.sqrt());
        let others = self.left_out.len() as f64 - 1.0;
        let pseudo = self.left_out.iter().map(|it| all.value + others * (all.value - sum(it)));
        if self.left_out.is_empty() { all } else { all.across(&pseudo.collect::<Vec<_>>()) }
    }
}

impl Values {
    pub(super) fn new(rules: &Rules, tally: &Tally) -> Self {
        let counts_for = |(surplus, it): &(&Vec<i64>, &Counts)| {
            it.games > it.unfinished && surplus.len() == rules.pieces().len()
        };
        let finished = tally.odds.iter().filter(counts_for);
        let varies = |&index: &usize| {
            let mut surpluses = finished.clone().map(|(surplus, _)| surplus[index]);
            surpluses.next().is_some_and(|first| surpluses.any(|other| other != first))
        };
        let (measured, unmeasured): (Vec<usize>, _) = (0..rules.pieces().len()).partition(varies);
        // Measured from the usual surplus, so that unequal armies need no large first term.
        let mean = |index: usize| {
            let sum: i64 = finished.clone().map(|(surplus, _)| surplus[index]).sum();
            sum as f64 / finished.clone().count() as f64
        };
        let means: Vec<f64> = measured.iter().map(|&index| mean(index)).collect();
        let enemies = rules.board().enemies(Side::White).len() as f64;
        let row = |(surplus, &counts): (&Vec<i64>, &Counts)| {
            let terms = measured
                .iter()
                .zip(&means)
                .map(|(&it, mean)| (surplus[it] as f64 - mean) / enemies);
            (std::iter::once(1.0).chain(terms).collect(), counts)
        };
        let size = 1 + measured.len();
        let without = |replicate| {
            let others = tally.replicates.iter().filter(|&(other, _)| other != replicate);
            let games = others.flat_map(|(_, it)| &it.odds).filter(counts_for);
            fit(&games.map(row).collect::<Vec<_>>(), size).0
        };
        let (worth, covariance) = fit(&finished.clone().map(row).collect::<Vec<_>>(), size);
        let left_out = tally.replicates.keys().map(without).collect();
        let regression = Regression { worth, covariance, left_out };
        let worth = &regression.worth;

        let mut terms: Vec<usize> = (1..size).collect();
        terms.sort_by(|&a, &b| worth[b].total_cmp(&worth[a]));
        let piece = |term: usize| &rules.pieces()[measured[term - 1]];
        let scaled = |term: usize, scale: f64| regression.estimate(&[(term, scale)]);
        let unit = terms.iter().copied().rfind(|&term| is_firm(scaled(term, 1.0)));
        let gaps = clear_gaps(&terms, &regression);
        let pieces = terms.iter().map(|&term| PieceValue {
            letter: piece(term).kind.to_string(),
            name: piece(term).name.clone(),
            value: unit.map(|unit| scaled(term, 1.0 / worth[unit])),
            elo: scaled(term, ELO),
            above: (gaps.iter().filter(|(high, _)| *high == term))
                .map(|&(_, low)| piece(low).kind.to_string())
                .collect(),
        });
        Self {
            unit: unit.map(|unit| piece(unit).kind.to_string()),
            pieces: pieces.collect(),
            unmeasured: unmeasured.iter().map(|&it| rules.pieces()[it].kind.to_string()).collect(),
        }
    }
}

/// A unit that is barely above nothing would blow up every other value.
fn is_firm(worth: Estimate) -> bool {
    worth.interval.is_some_and(|[low, _]| low > worth.value / 2.0)
}

/// The pairs of terms, in their order, that differ by more than chance.
fn clear_gaps(terms: &[usize], regression: &Regression) -> Vec<(usize, usize)> {
    let later = |(place, &high)| terms[place + 1..].iter().map(move |&low| (high, low));
    let pairs: Vec<(usize, usize)> = terms.iter().enumerate().flat_map(later).collect();
    let gap = |&(high, low): &(usize, usize)| regression.estimate(&[(high, 1.0), (low, -1.0)]);
    let p_values = pairs.iter().map(|pair| gap(pair).p_value(Estimate::normal(0.0, 0.0)));
    let real = stand_out(&p_values.collect::<Vec<_>>());
    pairs.into_iter().zip(real).filter_map(|(pair, real)| real.then_some(pair)).collect()
}

/// The weights that explain the results best, by Newton's method, and their covariance.
fn fit(rows: &[Row], terms: usize) -> (Vec<f64>, Matrix) {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (mut weights, mut covariance) = (vec![0.0; terms], Matrix::new());
    for _ in 0..60 {
        let mut slope: Vec<f64> = weights.iter().map(|weight| -RIDGE * weight).collect();
        let mut curvature = diagonal(terms, RIDGE);
        // Draws make results scatter less than coins do. A few games' worth of doubt is added.
        let (mut seen, mut expected) = (2.0, 2.0);
        for (row, counts) in rows {
            let chance = 1.0 / (1.0 + (-dot(row, &weights)).exp());
            for (games, points) in [(counts.white, 1.0), (counts.draws, 0.5), (counts.black, 0.0)] {
                let (games, miss) = (games as f64, points - chance);
                let variance = games * chance * (1.0 - chance);
                (seen, expected) = (seen + games * miss * miss, expected + variance);
                for ((slope, line), a) in slope.iter_mut().zip(&mut curvature).zip(row) {
                    *slope += games * miss * a;
                    line.iter_mut().zip(row).for_each(|(cell, b)| *cell += variance * a * b);
                }
            }
        }
        covariance = inverse(curvature);
        let steps: Vec<f64> = covariance.iter().map(|line| dot(line, &slope)).collect();
        let longest = steps.iter().fold(1.0, |longest, step| step.abs().max(longest));
        weights.iter_mut().zip(steps).for_each(|(weight, step)| *weight += step / longest);
        covariance.iter_mut().flatten().for_each(|cell| *cell *= seen / expected);
    }
    (weights, covariance)
}

fn diagonal(size: usize, value: f64) -> Matrix {
    (0..size).map(|row| (0..size).map(|at| if at == row { value } else { 0.0 }).collect()).collect()
}

/// Of a positive definite matrix, which needs no search for pivots.
fn inverse(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let scale = 1.0 / std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        matrix[pivot].iter_mut().for_each(|cell| *cell *= scale);
        let line = matrix[pivot].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(index, _)| index != pivot) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&line).for_each(|(cell, other)| *cell -= factor * other);
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::dice::Dice;

    #[test]
    fn a_piece_that_is_barely_worth_anything_is_no_unit() {
        let firm = [(68.0, 8.0), (11.0, 5.0), (-40.0, 1.0)]
            .map(|(worth, error)| is_firm(Estimate::normal(worth, error)));
        assert_eq!(firm, [true, false, false]);
    }

    #[test]
    fn a_gap_is_clear_only_if_the_replicates_agree_on_it() {
        let gaps = |swing: f64| {
            let left_out = (0..8).map(|it| vec![0.0, 2.3 + swing * [1.0, -1.0][it % 2], 2.0]);
            let (worth, covariance) = (vec![0.0, 2.3, 2.0], diagonal(3, 0.001));
            clear_gaps(&[1, 2], &Regression { worth, covariance, left_out: left_out.collect() })
        };
        assert_eq!([gaps(0.02), gaps(0.07)], [vec![(1, 2)], vec![]]);
    }

    #[test]
    fn the_fit_finds_known_weights_and_knows_its_error() {
        let (truth, mut dice, mut misses) = ([0.1, 0.3, 0.9], Dice::new(3, 0), 0);
        for _ in 0..100 {
            let game = |_| {
                let row = vec![1.0, dice.below(7) as f64 - 3.0, dice.below(3) as f64 - 1.0];
                let lead: f64 = row.iter().zip(truth).map(|(term, weight)| term * weight).sum();
                let wins = (dice.below(10_000) as f64) < 10_000.0 / (1.0 + (-lead).exp());
                let mut counts = Counts::default();
                counts.add(Some(Some(if wins { Side::White } else { Side::Black })));
                (row, counts)
            };
            let (weights, covariance) = fit(&(0..300).map(game).collect::<Vec<_>>(), 3);
            let errors =
                |term: usize| (weights[term] - truth[term]) / covariance[term][term].sqrt();
            misses += (0..3).filter(|&term| errors(term).abs() > 1.96).count();
        }
        assert!((6..26).contains(&misses), "{misses} of 300 intervals missed");
    }
}
