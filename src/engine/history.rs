//! Which quiet actions have proved good so far, by themselves and in answer to others.

use crate::kernel::{Action, Square};

/// No merit grows beyond this.
const MOST: i32 = 16_000;

/// Stands for an action in the tables. Actions that share a mark share their merit.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Mark(u32);

impl Mark {
    /// It leaves out the origin.
    #[inline]
    pub fn of(action: Action) -> Self {
        Self((Self::sort(action) ^ number(action.to())).wrapping_mul(0x9e37_79b1))
    }

    /// It leaves out the target too.
    #[inline(always)]
    fn sort(action: Action) -> u32 {
        let kind = action.kind().map_or(0, |kind| kind.index() as u32 + 1);
        let sort = u32::from(action.is_drop()) | u32::from(action.is_capture()) << 1;
        kind << 11
            | (action.side().index() as u32) << 18
            | sort << 20
            | number(action.partner()) << 22
    }
}

#[inline(always)]
fn number(square: Option<Square>) -> u32 {
    square.map_or(0, |it| it.index() as u32 + 1)
}

/// The two actions before the one in question, the latest first.
pub type Before = [Mark; 2];

#[derive(Clone)]
pub struct History {
    merits: Vec<i16>,
    shift: u32,
}

impl History {
    /// A short search would spend its time clearing a large table.
    pub fn for_nodes(nodes: u64) -> Self {
        let bits = (nodes.max(1).ilog2() + 5).clamp(12, 19);
        Self { merits: vec![0; 1 << bits], shift: 32 - bits }
    }

    /// The targets of one piece lie side by side, so that ranking its moves reads little memory.
    #[inline(always)]
    fn slots(&self, action: Action, before: Before) -> [usize; 3] {
        let (sort, to) = (Mark::sort(action), number(action.to()));
        [number(action.from()) + 1, before[0].0, before[1].0.rotate_left(21) ^ 0x5555_5555]
            .map(|other| (((sort ^ other).wrapping_mul(0x85eb_ca6b) >> self.shift) ^ to) as usize)
    }

    #[inline(always)]
    pub fn merit(&self, action: Action, before: Before) -> i32 {
        self.slots(action, before).iter().map(|&slot| i32::from(self.merits[slot])).sum()
    }

    /// The larger a merit is, the less it grows.
    pub fn reward(&mut self, action: Action, before: Before, bonus: i32) {
        for slot in self.slots(action, before) {
            let merit = i32::from(self.merits[slot]);
            self.merits[slot] = (merit + bonus - merit * bonus.abs() / MOST) as i16;
        }
    }
}
