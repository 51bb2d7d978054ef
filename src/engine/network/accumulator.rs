//! The hidden units' sums for one position, which are brought to the next by its differences alone.
//!
//! It compares states and knows nothing of actions, so no rule can get past it. Two positions that a
//! search evaluates in a row differ on about four squares.

use std::sync::Arc;

use multiversion::multiversion;

use super::inputs::{Input, Inputs};
use super::pairs::{PairWeights, WINDOW};
use super::{Layer, Member, Network, OUTPUT_ONE, POINTS_PER_LOGIT, UNIT_ONE, UNITS, Units};
use crate::kernel::{Bitboard, Board, Occupant, Position, Side, Square, Squares, with_width};

pub struct Accumulator {
    network: Arc<Network>,
    /// By perspective.
    sums: Layer,
    points: [i32; Side::ALL.len()],
    /// Each member [as the second](Member::as_second) of a pair, and the sums of all the pairs' weights.
    members: Vec<u16>,
    pairs: [i32; 2],
    /// The position that the sums are for, as far as it has inputs.
    board: Option<Board>,
    planes: Vec<u64>,
    values: Vec<i64>,
    hanging: Vec<Squares>,
    stowed: Vec<Input>,
    /// By square: its cell, and what stands there.
    squares: Vec<(Input, Occupant)>,
    /// The inputs that have yet to be taken out of the sums, and put in.
    removed: Vec<Input>,
    added: Vec<Input>,
}

impl Accumulator {
    pub fn new(network: &Arc<Network>) -> Self {
        Self {
            network: network.clone(),
            sums: Layer::new(network.sides),
            points: [0; _],
            members: Vec::new(),
            pairs: [0; _],
            board: None,
            planes: Vec::new(),
            values: vec![0; network.inputs.counters.len()],
            hanging: vec![Squares::EMPTY; network.inputs.hanging.len()],
            stowed: Vec::new(),
            squares: Vec::new(),
            removed: Vec::new(),
            added: vec![Inputs::BIAS],
        }
    }

    /// The lead of a side's team, in points.
    #[inline]
    pub fn lead(&mut self, position: &Position, side: Side) -> i32 {
        if self.board != Some(*position.board()) {
            self.change_board(position);
        }
        with_width!(position.width(), N => self.compare_squares::<N>(position));
        self.compare_the_rest(position);
        if !self.hanging.is_empty() {
            self.compare_hanging(position);
        }
        let viewer = Network::viewer(position, side);
        let head = self.network.head(position.flow().side, viewer);
        let changes = [&self.removed[..], &self.added];
        let output =
            propagate(&self.network, changes, &mut self.sums.units, &mut self.points, head);
        let pairs = self.update_pairs();
        self.removed.clear();
        self.added.clear();
        let is_first_team = position.board().team(Side::White).contains(viewer);
        let lead =
            self.points[viewer.index()] + output + if is_first_team { pairs } else { -pairs };
        if viewer == side || position.board().team(side).contains(viewer) { lead } else { -lead }
    }

    /// Applies the changes to the pairs, and gives the first side's lead by them.
    #[inline(never)]
    fn update_pairs(&mut self) -> i32 {
        let (pairs, weights) = (&self.network.inputs.pairs, &self.network.pairs[..]);
        let with_all = |one: Member, others: &[u16]| {
            let weights = &weights[one.as_first as usize..][..WINDOW];
            let sum = |others: &[u16]| {
                others.iter().map(|&it| weights[usize::from(it)]).sum::<PairWeights>()
            };
            let sums = others.chunks(PairWeights::MAX_TERMS).map(|it| sum(it).both());
            sums.fold([0_i32; 2], |all, it| [all[0] + it[0], all[1] + it[1]])
        };
        for one in pairs.members(&self.removed) {
            let place = self.members.iter().rposition(|&it| it == one.as_second);
            self.members.swap_remove(place.expect("an input was added before it is removed"));
            let sums = with_all(one, &self.members);
            self.pairs = [0, 1].map(|it| self.pairs[it].wrapping_sub(sums[it]));
        }
        for one in pairs.members(&self.added) {
            let sums = with_all(one, &self.members);
            self.pairs = [0, 1].map(|it| self.pairs[it].wrapping_add(sums[it]));
            self.members.push(one.as_second);
        }
        pairs.points(self.pairs, self.members.len())
    }

    /// Starts afresh, so that all of a position's squares will differ.
    #[cold]
    fn change_board(&mut self, position: &Position) {
        let cells = self.network.inputs.cells(position.board()).into_iter();
        *self = Self {
            board: Some(*position.board()),
            planes: vec![0; position.planes().len()],
            squares: cells.map(|cell| (cell, Occupant::EMPTY)).collect(),
            ..Self::new(&self.network)
        };
    }

    #[inline(always)]
    fn compare_squares<const N: usize>(&mut self, position: &Position) {
        let (inputs, mut changed) = (&*self.network.inputs, Bitboard::<N>::EMPTY);
        let (old, new) = (self.planes.as_chunks::<N>().0, position.planes().as_chunks::<N>().0);
        for (old, new) in old.iter().zip(new) {
            changed = changed | Bitboard::from_fn(|word| old[word] ^ new[word]);
        }
        for (plane, firsts) in &inputs.marks {
            let (old, new) = (Bitboard::from_words(old[*plane]), Bitboard::from_words(new[*plane]));
            for square in (changed & (old | new)).iter() {
                let (cell, was) = self.squares[square.index()];
                let input = |occupant| firsts[Inputs::owner(occupant)] + cell;
                self.removed.extend(old.contains(square).then(|| input(was)));
                self.added.extend(new.contains(square).then(|| input(position.occupant(square))));
            }
        }
        for square in changed.iter() {
            let ((cell, known), now) =
                (&mut self.squares[square.index()], position.occupant(square));
            if let Some(first) = inputs.piece(std::mem::replace(known, now)) {
                self.removed.push(first + *cell);
            }
            if let Some(first) = inputs.piece(now) {
                self.added.push(first + *cell);
            }
        }
        self.planes.copy_from_slice(position.planes());
    }

    #[inline(never)]
    fn compare_hanging(&mut self, position: &Position) {
        for (hanging, known) in self.network.inputs.hanging.iter().zip(&mut self.hanging) {
            let now = hanging.squares(position);
            let input = |square: Square| hanging.cells + self.squares[square.index()].0;
            let [off, on] = hanging.number.change(known.len() as i64, now.len() as i64);
            self.removed.extend((*known - now).iter().map(input).chain(off));
            self.added.extend((now - *known).iter().map(input).chain(on));
            *known = now;
        }
    }

    #[inline(always)]
    fn compare_the_rest(&mut self, position: &Position) {
        let inputs = &*self.network.inputs;
        for (counter, known) in inputs.counters.iter().zip(&mut self.values) {
            let value = counter.value(position);
            if value != *known {
                let [off, on] = counter.steps.change(*known, value);
                self.removed.extend(off);
                self.added.extend(on);
                *known = value;
            }
        }
        if !position.has_stowed() && self.stowed.is_empty() {
            return;
        }
        // The pieces that are stowed come in the same order until one of them changes.
        let mut count = 0;
        inputs.each_stowed(position, |input| {
            if self.stowed.get(count) != Some(&input) {
                self.removed.extend(self.stowed.drain(count..));
                self.stowed.push(input);
                self.added.push(input);
            }
            count += 1;
        });
        if count < self.stowed.len() {
            self.removed.extend(self.stowed.drain(count..));
        }
    }
}

/// Applies the changes to each perspective's sums, and gives the output layer's points. The sums
/// wrap, so that they depend on the position alone, and not on the way there.
#[multiversion(targets("x86_64+avx2"))]
fn propagate(
    network: &Network,
    changes: [&[Input]; 2],
    sums: &mut [Units],
    points: &mut [i32],
    head: usize,
) -> i32 {
    let ([removed, added], Network { hidden, output, sides, .. }) = (changes, network);
    let (mut total, mut bias) = (0_i32, 0);
    for (side, (sum, points)) in sums.iter_mut().zip(points).enumerate() {
        let mut units = sum.0;
        for row in removed.iter().map(|&input| usize::from(input) * sides + side) {
            let weights = &hidden.units[row].0;
            (0..UNITS).for_each(|unit| units[unit] = units[unit].wrapping_sub(weights[unit]));
            *points -= i32::from(hidden.points[row]);
        }
        for row in added.iter().map(|&input| usize::from(input) * sides + side) {
            let weights = &hidden.units[row].0;
            (0..UNITS).for_each(|unit| units[unit] = units[unit].wrapping_add(weights[unit]));
            *points += i32::from(hidden.points[row]);
        }
        sum.0 = units;
        for (unit, &weight) in units.into_iter().zip(&output.units[head + side].0) {
            let unit = unit.clamp(0, UNIT_ONE);
            total = total.wrapping_add(i32::from(unit.wrapping_mul(weight)) * i32::from(unit));
        }
        bias += i32::from(output.points[head + side]);
    }
    bias + total / (i32::from(UNIT_ONE).pow(2) * i32::from(OUTPUT_ONE) / POINTS_PER_LOGIT)
}
