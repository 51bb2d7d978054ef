//! What a search has learnt from the nodes that it has left behind.

use crate::kernel::{Action, Board, Group, Position, Side, Square};

/// No history score grows beyond this.
const MOST: i32 = 16_000;

/// Stands for an action in the tables, without its origin.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct ActionKey(u32);

impl ActionKey {
    #[inline]
    pub fn of(action: Action) -> Self {
        Self((sort(action) ^ number(action.to())).wrapping_mul(0x9e37_79b1))
    }
}

/// Stands for an action without its origin and its target.
#[inline(always)]
fn sort(action: Action) -> u32 {
    let kind = action.kind().map_or(0, |kind| kind.index() as u32 + 1);
    let sort = u32::from(action.is_drop());
    kind << 11 | (action.side().index() as u32) << 18 | sort << 20 | number(action.partner()) << 22
}

#[inline(always)]
fn number(square: Option<Square>) -> u32 {
    square.map_or(0, |it| it.index() as u32 + 1)
}

/// The two actions before the one in question, the latest first.
pub type Before = [ActionKey; 2];

/// The history heuristic with continuation history: how often an action has refuted the one
/// before, by itself and in answer to each of the last two.
pub struct History {
    scores: Vec<i16>,
    shift: u32,
}

impl History {
    /// A short search would spend its time clearing a large table.
    pub fn for_nodes(nodes: u64) -> Self {
        let bits = (nodes.max(1).ilog2() + 5).clamp(12, 19);
        Self { scores: vec![0; (1 << bits) + Board::MAX_CELLS + 64], shift: 32 - bits }
    }

    /// The targets of one kind of piece lie side by side, so that ranking its moves reads little memory.
    #[inline(always)]
    fn slot(&self, action: Action, other: u32) -> usize {
        (((sort(action) ^ other).wrapping_mul(0x85eb_ca6b) >> self.shift) + number(action.to()))
            as usize
    }

    #[inline(always)]
    fn slots(&self, action: Action, before: Before) -> [usize; 3] {
        let others = [0xaaaa_aaaa, before[0].0, before[1].0.rotate_left(21) ^ 0x5555_5555];
        others.map(|other| self.slot(action, other))
    }

    /// By bit: the scores of the actions of a group.
    #[inline(always)]
    pub fn scores(&self, group: &Group, before: Before) -> impl Fn(usize) -> i32 {
        let [own, first, second] =
            self.slots(group.first, before).map(|slot| &self.scores[slot..][..64]);
        move |bit| {
            i32::from(own[bit % 64]) + i32::from(first[bit % 64]) + i32::from(second[bit % 64])
        }
    }

    #[inline(always)]
    pub fn score(&self, action: Action, before: Before) -> i32 {
        self.scores(&Group::single(action), before)(0)
    }

    pub fn reward(&mut self, action: Action, before: Before, bonus: i32) {
        for slot in self.slots(action, before) {
            pull(&mut self.scores[slot], bonus);
        }
    }

    /// Capture history goes by the piece, its target and its gain.
    #[inline(always)]
    pub fn capture_score(&self, action: Action, gain: i32) -> i32 {
        self.scores[self.slot(action, gain.cast_unsigned())].into()
    }

    pub fn reward_capture(&mut self, action: Action, gain: i32, bonus: i32) {
        let slot = self.slot(action, gain.cast_unsigned());
        pull(&mut self.scores[slot], bonus);
    }
}

/// Adds a bonus to a score. The larger the score is, the less it grows.
#[inline]
fn pull(score: &mut i16, bonus: i32) {
    let old = i32::from(*score);
    *score = (old + bonus - old * bonus.abs() / MOST) as i16;
}

/// Correction history: by how much searches have differed from the static evaluation, in positions
/// with the same pawns, with one side's other pieces on the same squares, or after the same two actions.
pub struct Corrections(Box<[i16; Self::SLOTS]>);

/// Where one node's corrections are kept.
pub type CorrectionSlots = [u16; 4];

impl Default for Corrections {
    fn default() -> Self {
        Self(vec![0; Self::SLOTS].try_into().expect("it has that length"))
    }
}

impl Corrections {
    const SLOTS: usize = 1 << 15;

    /// `structure` is the plane of the pieces that seldom move, as pawns do.
    #[inline]
    pub fn slots(
        position: &Position,
        side: Side,
        structure: usize,
        before: Before,
    ) -> CorrectionSlots {
        let (planes, width) = (position.planes(), position.width());
        let mut keys = [0, 4, 8, 12].map(|it| it + side.index() as u64);
        for word in 0..position.board().cells().div_ceil(64) {
            let [first, second, structure] = [0, 1, structure].map(|it| planes[it * width + word]);
            let parts = [
                (first & structure) ^ (second & structure).wrapping_mul(0xd6e8_feb8_6659_fd93),
                first & !structure,
                second & !structure,
            ];
            for (key, part) in keys.iter_mut().zip(parts) {
                *key =
                    (key.rotate_left(29) ^ part ^ part >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            }
        }
        keys[3] = (u64::from(before[0].0 ^ before[1].0.rotate_left(13)) + keys[3])
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        keys.map(|key| (key >> (64 - Self::SLOTS.ilog2())) as u16)
    }

    /// In points.
    #[inline]
    pub fn get(&self, slots: CorrectionSlots) -> i32 {
        slots.iter().map(|&it| i32::from(self.0[usize::from(it) % Self::SLOTS])).sum::<i32>() / 256
    }

    /// Takes in that a search of some depth has come out so many points above the evaluation.
    #[inline]
    pub fn learn(&mut self, slots: CorrectionSlots, error: i32, depth: i32) {
        let bonus = (error.clamp(-1000, 1000) * depth * 4).clamp(-MOST / 4, MOST / 4);
        slots.iter().for_each(|&it| pull(&mut self.0[usize::from(it) % Self::SLOTS], bonus));
    }
}
