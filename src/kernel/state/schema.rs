//! Where a state keeps its kinds, marks, links, variables and hands.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use super::kind::{Kind, Kinds};
use crate::fault::{Fault, Result};
use crate::kernel::board::Side;

/// A value that the kernel keeps for the layers above it, and never looks into.
pub type Opaque = Arc<dyn Any + Send + Sync>;

/// Where a field is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Variable(Sided),
    PieceMark(Bits),
    SquareMark(Sided),
    Link(LinkKind),
}

/// The index of a variable or a plane. If each side has its own, the other sides' come next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sided {
    pub first: u16,
    /// How far each side's lies after the last side's, or 0 if all share one.
    pub stride: u16,
    /// How many numbers it has, side by side.
    pub places: u16,
}

impl Sided {
    pub fn is_per_side(self) -> bool {
        self.stride > 0
    }

    pub fn index(self, side: Side) -> usize {
        usize::from(self.first) + side.index() * usize::from(self.stride)
    }
}

/// One mark's part of a piece's marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits {
    pub shift: u8,
    pub max: u32,
}

impl Bits {
    fn width(max: u32) -> u32 {
        u32::BITS - max.leading_zeros()
    }

    pub fn mask(self) -> u64 {
        ((1 << Self::width(self.max)) - 1) << self.shift
    }

    /// Its bits, counted from the lowest of all the marks.
    pub fn range(self) -> Range<usize> {
        self.shift.into()..usize::from(self.shift) + Self::width(self.max) as usize
    }

    pub fn get(self, marks: u64) -> u32 {
        ((marks & self.mask()) >> self.shift) as u32
    }

    /// `marks` with this one set to `value`.
    pub fn with(self, marks: u64, value: i64) -> Result<u64> {
        match u32::try_from(value) {
            Ok(value) if value <= self.max => {
                Ok(marks & !self.mask() | u64::from(value) << self.shift)
            }
            _ => Err(Fault::new(format!(
                "this mark counts from 0 to {}, so it cannot be {value}",
                self.max
            ))
            .with_help("raise `max` where the mark is declared")),
        }
    }
}

/// Which declared link a link is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkKind {
    /// The plane of the squares from which such links start.
    pub plane: u16,
    pub fleeting: bool,
}

/// The indices of the sets of squares that a state keeps. Each side's pieces come first, at the
/// side's own index. After these come the kinds, the square marks and links, and the piece marks.
pub mod plane {
    pub const NEUTRAL: usize = 4;
    /// The squares with a piece on top.
    pub const OCCUPIED: usize = 5;
    pub const HOLES: usize = 6;
    /// The squares with buried pieces.
    pub const COVERED: usize = 7;
    /// Both ends of every link.
    pub const LINKED: usize = 8;
    pub const FIRST_KIND: usize = 9;
}

/// Which plane or value stands for each part of a game's state.
#[derive(Debug)]
pub struct Schema {
    /// The fields as scripts have declared them.
    pub fields: Opaque,
    pub kinds: Kinds,
    pub has_hands: bool,
    pub kind_order: [u8; 128],
    /// For each kind, the variable that counts it in a hand.
    pub hands: [Option<Sided>; 128],
    pub first_piece_mark: usize,
    /// Each variable's first value, then the empty hands.
    pub start_values: Vec<i32>,
    /// For each value and each plane, whether a change to it changes the key of the fields.
    pub keyed_values: Vec<bool>,
    pub keyed_planes: Vec<bool>,
}

impl Schema {
    pub fn check_kind(&self, kind: Kind) -> Result<Kind> {
        if self.kinds.contains(kind) { Ok(kind) } else { Err(kind.unknown(self.kinds)) }
    }

    /// A kind's number among those that the game has.
    pub fn order(&self, kind: Kind) -> usize {
        self.kind_order[kind.index() % 128].into()
    }

    pub fn kind_plane(&self, kind: Kind) -> usize {
        plane::FIRST_KIND + self.order(kind)
    }

    /// The planes of one piece mark, from its lowest bit up.
    pub fn planes_of(&self, bits: Bits) -> Range<usize> {
        self.first_piece_mark + bits.range().start..self.first_piece_mark + bits.range().end
    }

    /// The planes that have a side's mark, or the starts of a link.
    #[inline(always)]
    pub fn planes_of_mark(&self, mark: Slot, side: Side) -> Range<usize> {
        let only = |plane| plane..plane + 1;
        match mark {
            Slot::SquareMark(mark) => only(mark.index(side)),
            Slot::Link(kind) => only(kind.plane.into()),
            Slot::PieceMark(bits) => self.planes_of(bits),
            Slot::Variable(_) => 0..0,
        }
    }

    /// The planes of all the piece marks, from their lowest bit up.
    pub fn piece_mark_planes(&self) -> Range<usize> {
        self.first_piece_mark..self.keyed_planes.len()
    }

    /// The variable that counts a kind in a hand, if the game has hands and that kind.
    pub fn hand(&self, kind: Kind) -> Option<Sided> {
        self.hands[kind.index() % 128]
    }
}
