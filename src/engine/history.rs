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
        let square = |square: Option<Square>| square.map_or(0, |it| it.index() as u32 + 1);
        let kind = action.kind().map_or(0, |kind| kind.index() as u32 + 1);
        let sort = u32::from(action.is_drop()) | u32::from(action.is_capture()) << 1;
        let parts =
            square(action.to()) | kind << 11 | (action.side().index() as u32) << 18 | sort << 20;
        Self(parts.wrapping_add(square(action.partner()) << 22).wrapping_mul(0x9e37_79b1))
    }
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

    #[inline]
    fn slots(&self, action: Action, before: Before) -> [usize; 3] {
        let (Mark(own), from) = (Mark::of(action), action.from().map_or(0, Square::index) as u32);
        [from + 1, before[0].0.rotate_left(9), before[1].0.rotate_left(21) ^ 0x5555_5555]
            .map(|other| ((own ^ other).wrapping_mul(0x85eb_ca6b) >> self.shift) as usize)
    }

    #[inline]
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
