//! The regions that are built up from other squares, worked out square by square. The tables are
//! filled from these, and the regions that a closure puts together have no table.

use super::context::Context;
use crate::fault::Result;
use crate::kernel::board::Bitboard;
use crate::kernel::effort;
use crate::kernel::referee::compile::{Gate, Tracer};
use crate::kernel::referee::rules::{Axis, Region};
use crate::kernel::state::Contents;

impl Context<'_> {
    /// Where some squares lead by a region such as `Shifted`, whose own starting squares are passed over.
    #[inline(never)]
    pub(in crate::kernel) fn image<const N: usize>(
        &self,
        map: &Region,
        squares: Bitboard<N>,
    ) -> Result<Bitboard<N>> {
        let board = self.position.board();
        effort::spend(board.cells() / 8 + 8 * squares.len())?;
        Ok(match map {
            &Region::Shifted(_, step) => squares
                .iter()
                .flat_map(|it| board.step(board.mirrored(self.side, it), step))
                .collect(),
            Region::Ray(..) | Region::Reach(..) | Region::Flood(..) => self.reach(map, squares)?,
            &Region::Sharing(_, axis) => self.sharing(squares, axis),
            Region::Twin(_) => squares.iter().flat_map(|square| board.twins(square)).collect(),
            _ => squares,
        })
    }

    /// A gait reaches empty squares by its moves, and any others by its captures.
    fn reach<const N: usize>(&self, map: &Region, starts: Bitboard<N>) -> Result<Bitboard<N>> {
        let (position, mut reached) = (self.position, Bitboard::EMPTY);
        let is_open = |gate: Gate| gate.holds.intersects(position.contents(self.side, gate.at));
        let mut report = |_: &[Gate], to, ends: Contents| {
            let wanted = if position.is_open(to) { Contents::EMPTY } else { Contents::OCCUPIED };
            reached.extend(ends.intersects(wanted).then_some(to));
        };
        for from in starts.iter() {
            let mut tracer = Tracer::new(position.board(), &is_open, &mut report);
            tracer.trace_region(map, self.side, from)?;
            effort::spend(4 * tracer.size)?;
        }
        Ok(reached)
    }

    /// The whole file, rank or layer of each square.
    fn sharing<const N: usize>(&self, squares: Bitboard<N>, axis: Axis) -> Bitboard<N> {
        let board = self.position.board();
        let bit = |square| {
            let at = board.cell(square).address;
            1_u128
                << match axis {
                    Axis::File => at.file,
                    Axis::Rank => at.rank,
                    Axis::Layer => at.layer,
                }
        };
        let shared = squares.iter().fold(0, |all, square| all | bit(square));
        board.squares().filter(|&square| shared & bit(square) != 0).collect()
    }
}

/// All that repeated steps reach from some squares, going on only through some others.
#[inline(always)]
pub fn flood<const N: usize>(
    mut front: Bitboard<N>,
    through: Bitboard<N>,
    step: impl Fn(Bitboard<N>) -> Result<Bitboard<N>>,
) -> Result<Bitboard<N>> {
    let (mut reached, mut steps) = (Bitboard::EMPTY, 0);
    while !front.is_empty() {
        let fresh = step(front)? - reached;
        (reached, front, steps) = (reached | fresh, fresh & through, steps + 1);
    }
    effort::spend(8 * N * steps).map(|()| reached)
}
