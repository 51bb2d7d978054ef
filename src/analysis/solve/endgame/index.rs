//! Numbers the positions of one material.
//!
//! The first piece is the anchor. A position is turned until that stands on the first square of its
//! orbit, so that in chess without pawns only ten of its 64 squares need slots.

use super::material::{MAX_PIECES, Material, Placement};
use super::symmetry::Symmetry;
use crate::kernel::{Side, Square};

pub struct Index {
    pub material: Material,
    pub cells: usize,
    pub symmetries: Vec<Symmetry>,
    /// The anchor's squares, each with how many it stands for.
    pub anchors: Vec<(Square, u32)>,
    /// For each square: its anchor, and the symmetry that takes it there.
    pub turnings: Vec<(usize, usize)>,
    /// How many slots have the same anchor and side to move.
    pub block: usize,
}

impl Index {
    pub fn new(material: Material, symmetries: Vec<Symmetry>) -> Self {
        let (cells, mut anchors) = (symmetries[0].len(), Vec::<(Square, u32)>::new());
        let turning = |square: usize| {
            let images = symmetries.iter().map(|map| map[square].index()).zip(0..);
            let (image, symmetry) = images.min().expect("the identity is a symmetry");
            if image == square {
                anchors.push((Square::new(square), 0));
            }
            let anchor = anchors.partition_point(|it| it.0.index() < image);
            anchors[anchor].1 += 1;
            (anchor, symmetry)
        };
        let turnings = (0..cells).map(turning).collect();
        let block = cells.pow(material.0.len() as u32 - 1);
        Self { material, cells, symmetries, anchors, turnings, block }
    }

    pub fn slots(&self) -> usize {
        (2 * self.anchors.len()).saturating_mul(self.block)
    }

    pub fn pieces(&self) -> usize {
        self.material.0.len()
    }

    #[inline]
    pub fn slot(&self, side: Side, squares: &Placement) -> usize {
        let (anchor, symmetry) = self.turnings[squares[0].index()];
        self.turned(anchor, side, squares, &self.symmetries[symmetry])
    }

    /// The slot with an anchor, and the other pieces on the images of their squares.
    #[inline]
    pub fn turned(&self, anchor: usize, side: Side, squares: &Placement, map: &Symmetry) -> usize {
        let others = squares[1..self.pieces()].iter().map(|square| map[square.index()].index());
        others.fold(2 * anchor + side.index(), |slot, square| slot * self.cells + square)
    }

    /// The side to move and the squares of a slot. Two pieces may have the same.
    #[inline]
    pub fn position(&self, slot: usize) -> (Side, Placement) {
        let (mut squares, mut rest) = ([Square::NONE; MAX_PIECES], slot as u32);
        for square in squares[1..self.pieces()].iter_mut().rev() {
            *square = Square::new((rest % self.cells as u32) as usize);
            rest /= self.cells as u32;
        }
        squares[0] = self.anchors[rest as usize / 2].0;
        (Side::ALL[rest as usize % 2], squares)
    }
}
