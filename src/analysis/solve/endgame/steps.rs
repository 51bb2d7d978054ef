//! The quiet moves of a table, kept as one bit each.
//!
//! A script cannot be run backwards. So each slot has a mask of the steps that are legal in it, and an
//! unmove is a step that the mask of its origin confirms. Which steps there are is learnt from a sample of
//! the positions. Any other action is listed as an edge of its own, so a poor sample only costs memory.

use std::collections::BTreeSet;

use super::index::Index;
use super::symmetry::Symmetry;
use crate::kernel::Square;

/// A piece of the material goes from one square to another, the turn ends, and nothing else changes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    pub piece: usize,
    pub from: Square,
    pub to: Square,
}

pub type Mask = u64;

pub struct Steps {
    cells: usize,
    /// By piece, origin and target. A step without one has [`u8::MAX`].
    bits: Vec<u8>,
    /// By piece and target, for all but the anchor: how far off the slot of each origin is, and its bit.
    origins: Vec<Vec<(isize, u8)>>,
    /// By the anchor that they arrive at: the anchor that the first piece left, the step's bit, and
    /// the symmetry that was applied after it.
    arrivals: Vec<Vec<(usize, u8, usize)>>,
    inverses: Vec<Symmetry>,
}

impl Steps {
    pub fn new(index: &Index, seen: &BTreeSet<Step>) -> Self {
        let (cells, pieces) = (index.cells, &index.material.0);
        let inverse = |map: &Symmetry| {
            let mut squares: Symmetry = (0..cells).map(Square::new).collect();
            squares.sort_by_key(|square| map[square.index()]);
            squares
        };
        let mut steps = Self {
            cells,
            bits: vec![u8::MAX; pieces.len() * cells * cells],
            origins: vec![Vec::new(); pieces.len() * cells],
            arrivals: vec![Vec::new(); index.anchors.len()],
            inverses: index.symmetries.iter().map(inverse).collect(),
        };
        let (seen, mut taken): (Vec<Step>, _) = (seen.iter().copied().collect(), [0; 2]);
        for of_piece in seen.chunk_by(|one, next| one.piece == next.piece) {
            let taken = &mut taken[pieces[of_piece[0].piece].0.index()];
            let first = *taken;
            for of_square in of_piece.chunk_by(|one, next| one.from == next.from) {
                for (bit, &step) in (first..Mask::BITS as u8).zip(of_square) {
                    steps.add(index, step, bit);
                    *taken = (*taken).max(bit + 1);
                }
            }
        }
        steps
    }

    fn add(&mut self, index: &Index, Step { piece, from, to }: Step, bit: u8) {
        let (from, to) = (from.index(), to.index());
        self.bits[(piece * self.cells + from) * self.cells + to] = bit;
        if piece == 0 {
            let (anchor, symmetry) = index.turnings[to];
            self.arrivals[anchor].push((index.turnings[from].0, bit, symmetry));
        } else {
            let stride = self.cells.pow((index.pieces() - 1 - piece) as u32) as isize;
            self.origins[piece * self.cells + to]
                .push(((from as isize - to as isize) * stride, bit));
        }
    }

    #[inline]
    pub fn mask(&self, Step { piece, from, to }: Step) -> Option<Mask> {
        let bit = self.bits[(piece * self.cells + from.index()) * self.cells + to.index()];
        Mask::checked_shl(1, bit.into())
    }

    /// Visits each slot from which a step might lead to this one, with that step's mask.
    #[inline]
    pub fn each_origin(&self, index: &Index, slot: usize, mut visit: impl FnMut(usize, Mask)) {
        let (side, squares) = index.position(slot);
        let (mover, anchor) = (side.other(), index.turnings[squares[0].index()].0);
        let before = slot + mover.index() * index.block - side.index() * index.block;
        for (piece, _) in index.material.0.iter().enumerate().filter(|(_, it)| it.0 == mover) {
            if piece == 0 {
                for &(from, bit, symmetry) in &self.arrivals[anchor] {
                    visit(index.turned(from, mover, &squares, &self.inverses[symmetry]), 1 << bit);
                }
            }
            for &(offset, bit) in &self.origins[piece * self.cells + squares[piece].index()] {
                visit(before.wrapping_add_signed(offset), 1 << bit);
            }
        }
    }
}
