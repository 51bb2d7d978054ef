//! Training the weights of the [pairs](Pairs). Those that a symmetry turns into each other are one
//! weight, with the opposite sign where it exchanges the teams.

use super::adam::{Adam, unbiased};
use super::symmetry::{Symmetries, Symmetry};
use crate::engine::network::{
    Input, Member, Network, PAIR_ONE, Pair, PairWeights, Pairs, coordinates,
};
use crate::kernel::{Board, Side, Square};

/// As [`PairWeights`], in logits.
pub type PairRow = [f32; 2];

/// How many times the rate of the other weights theirs is.
const RATE: f32 = 2.0;
/// A pair that is seldom seen takes short steps, and all shrink a little at each.
const EPSILON: f32 = 0.3;
const DECAY: f32 = 0.1;
const MOST: f32 = PairWeights::MAX as f32 / PAIR_ONE as f32;

pub struct PairTrainer {
    /// By pair. The row after each even one is its negation, and the first two stay 0.
    rows: Vec<u32>,
    weights: Vec<PairRow>,
    /// For each even row.
    means: Vec<Adam<2>>,
    steps: i32,
}

/// What one part of a batch has found.
#[derive(Clone)]
pub struct PairGradients {
    /// By row.
    sums: Vec<PairRow>,
    /// How many pairs these come from.
    count: usize,
    /// The members of the sample at hand, and the row of each of its pairs.
    members: Vec<Member>,
    rows: Vec<u32>,
}

impl PairTrainer {
    pub fn new(network: &Network, board: &Board, symmetries: &Symmetries) -> Self {
        let all = symmetries.mirrors.iter().chain(symmetries.views.iter().flatten());
        let images: Vec<_> = all.filter_map(|it| Image::new(network, board, it)).collect();
        let (pairs, mut weights) = (&network.inputs.pairs, vec![[0.0; 2]; 2]);
        let mut rows = vec![None; pairs.len()];
        for first in 0..pairs.len() {
            if rows[first].is_some() {
                continue;
            }
            let (mut orbit, mut due) =
                (Vec::new(), vec![(pairs.pair(first), weights.len() as u32)]);
            let mut is_own_negation = false;
            while let Some((pair, row)) = due.pop() {
                match rows[pairs.index(pair)].replace(row) {
                    Some(known) => is_own_negation |= known != row,
                    None => {
                        orbit.push(pairs.index(pair));
                        due.push((pairs.reversed(pair), row));
                        due.extend(images.iter().filter_map(|it| it.of(pair, row)));
                    }
                }
            }
            if is_own_negation {
                orbit.into_iter().for_each(|index| rows[index] = Some(0));
            } else {
                let row = network.pairs[first].both().map(|it| it as f32 / PAIR_ONE as f32);
                weights.extend([row, row.map(|it| -it)]);
            }
        }
        let (rows, means) =
            (rows.into_iter().flatten().collect(), vec![Adam::NEW; weights.len() / 2]);
        Self { rows, weights, means, steps: 0 }
    }

    pub fn gradients(&self) -> PairGradients {
        let sums = vec![[0.0; 2]; self.weights.len()];
        PairGradients { sums, count: 0, members: Vec::new(), rows: Vec::new() }
    }

    /// The first side's lead by the pairs of a sample, which then is the one at hand.
    #[inline(always)]
    pub fn logit(&self, pairs: &Pairs, inputs: &[Input], part: &mut PairGradients) -> f32 {
        part.members.clear();
        part.rows.clear();
        for one in pairs.members(inputs) {
            part.rows.extend(part.members.iter().map(|&other| self.rows[one.with(other)]));
            part.members.push(one);
        }
        // Four sums at a time do not wait for each other.
        let mut sums = [[0.0; 2]; 4];
        part.rows.resize(part.rows.len().next_multiple_of(4), 0);
        for rows in part.rows.as_chunks::<4>().0 {
            for (sum, weights) in sums.iter_mut().zip(rows.map(|row| self.weights[row as usize])) {
                *sum = [sum[0] + weights[0], sum[1] + weights[1]];
            }
        }
        sums.iter().map(|[always, by_phase]| always + by_phase * part.phase(pairs)).sum()
    }

    /// One step of Adam, which uses up the gradients. It waits until they come from more pairs than
    /// there are rows, so that a game with many kinds does not spend its time here.
    #[inline(always)]
    pub fn descend(&mut self, parts: &mut [&mut PairGradients], rate: f32) {
        if parts.iter().map(|part| part.count).sum::<usize>() < self.weights.len() {
            return;
        }
        self.steps += 1;
        let (rate, unbiased) = (RATE * rate, unbiased(self.steps));
        let rows = self.weights.as_chunks_mut::<2>().0.iter_mut().zip(&mut self.means);
        for (index, ([weights, negated], means)) in rows.enumerate().skip(1) {
            let mut gradient = [0.0; 2];
            for [plus, minus] in parts.iter().map(|part| part.sums.as_chunks::<2>().0[index]) {
                gradient = [0, 1].map(|it| gradient[it] + plus[it] - minus[it]);
            }
            *weights = weights.map(|it| it * (1.0 - rate * DECAY));
            means.step(weights, &gradient, rate, unbiased, EPSILON);
            *weights = weights.map(|it| it.clamp(-MOST, MOST));
            *negated = weights.map(|it| -it);
        }
        for part in parts {
            part.sums.fill([0.0; 2]);
            part.count = 0;
        }
    }

    /// Writes the weights into a network, in whole numbers.
    pub fn export(&self, network: &mut Network) {
        let whole =
            |row: &PairRow| PairWeights::new(row.map(|it| (it * PAIR_ONE as f32).round() as i32));
        let weights: Vec<_> = self.weights.iter().map(whole).collect();
        for (pair, &row) in network.pairs.iter_mut().zip(&self.rows) {
            *pair = weights[row as usize];
        }
    }
}

impl PairGradients {
    fn phase(&self, pairs: &Pairs) -> f32 {
        let (phase, whole) = pairs.phase(self.members.len());
        phase as f32 / whole as f32
    }

    /// Takes in how the error of the sample at hand changes with the first side's lead.
    #[inline(always)]
    pub fn add(&mut self, pairs: &Pairs, slope: f32) {
        let by_phase = slope * self.phase(pairs);
        for &row in &self.rows {
            let sum = &mut self.sums[row as usize];
            *sum = [sum[0] + slope, sum[1] + by_phase];
        }
        self.count += self.rows.len();
    }
}

/// What a symmetry makes of each group and of each step that the board has.
struct Image {
    groups: Vec<usize>,
    steps: Vec<Option<usize>>,
    exchanges_teams: bool,
}

impl Image {
    /// There is none if the image of a step depends on where it starts, as on a board with bent ranks.
    fn new(network: &Network, board: &Board, symmetry: &Symmetry) -> Option<Self> {
        let (pairs, cells) = (&network.inputs.pairs, network.inputs.cells(board));
        let at = |square: Square| coordinates(cells[square.index()].into(), network.inputs.grid);
        let ends: Vec<_> = board.squares().map(|it| (at(it), at(symmetry.square(it)))).collect();
        let mut steps = vec![None; pairs.steps()];
        for (from, to) in ends.iter().flat_map(|from| ends.iter().map(move |to| (from, to))) {
            let image = pairs.groups.first().map(|_| pairs.step(from.1, to.1))?;
            if *steps[pairs.step(from.0, to.0)].get_or_insert(image) != image {
                return None;
            }
        }
        let twin = |(name, owner): &(String, Option<Side>)| {
            let owner = owner.map(|side| symmetry.side(side));
            pairs.groups.iter().position(|it| (&it.0, it.1) == (name, owner))
        };
        Some(Self {
            groups: pairs.groups.iter().map(twin).collect::<Option<_>>()?,
            steps,
            exchanges_teams: !board.team(Side::White).contains(symmetry.side(Side::White)),
        })
    }

    /// The image of a pair that has some row, with its own row.
    fn of(&self, pair: Pair, row: u32) -> Option<(Pair, u32)> {
        let image =
            Pair { groups: pair.groups.map(|it| self.groups[it]), step: self.steps[pair.step]? };
        Some((image, row ^ u32::from(self.exchanges_teams)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Evaluator;
    use crate::script::Variant;

    #[test]
    fn a_pair_shares_its_weight_with_its_mirror_image_and_with_the_other_sides() {
        let rules = Variant::load(&"chess".parse().unwrap()).unwrap().rules;
        let evaluator = Evaluator::new(&rules, true).unwrap();
        let (network, symmetries) =
            (Network::guessed(&evaluator).unwrap(), Symmetries::discover(&evaluator).unwrap());
        let (trainer, pairs) =
            (PairTrainer::new(&network, rules.board(), &symmetries), &network.inputs.pairs);
        let row = |names: [(&str, Side); 2], to| {
            let group = |(name, side): (&str, Side)| {
                pairs.groups.iter().position(|it| *it == (format!("piece {name}"), Some(side)))
            };
            let groups = names.map(|it| group(it).unwrap());
            trainer.rows[pairs.index(Pair { groups, step: pairs.step([1, 1, 0], to) })]
        };
        let attack = row([("P", Side::White), ("N", Side::Black)], [2, 2, 0]);
        assert_eq!(row([("P", Side::White), ("N", Side::Black)], [0, 2, 0]), attack);
        assert_eq!(row([("N", Side::Black), ("P", Side::White)], [0, 0, 0]), attack);
        assert_eq!(row([("P", Side::Black), ("N", Side::White)], [2, 0, 0]), attack ^ 1);
        assert!(row([("P", Side::White), ("N", Side::Black)], [2, 0, 0]) / 2 != attack / 2);
        // Two pawns that block each other favour neither side.
        assert_eq!(row([("P", Side::White), ("P", Side::Black)], [1, 2, 0]), 0);
    }
}
