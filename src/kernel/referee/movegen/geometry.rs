//! The regions that are built up from other squares, worked out square by square. The tables are
//! filled from these, and the regions that a closure puts together have no table.

use super::context::Context;
use super::walk::Walk;
use crate::fault::Result;
use crate::kernel::board::{Bitboard, Square};
use crate::kernel::effort;
use crate::kernel::referee::rules::{Axis, Gait, Region};
use crate::kernel::state::Contents;

impl Context<'_> {
    /// Where some squares lead by a region such as `Shifted`, whose own starting squares are passed over.
    #[inline(never)]
    pub(in crate::kernel) fn image<const N: usize>(
        &self,
        map: &Region,
        squares: Bitboard<N>,
    ) -> Result<Bitboard<N>> {
        let (position, board) = (self.position, self.position.board());
        effort::spend(board.cells() / 8 + 8 * squares.len())?;
        Ok(match map {
            &Region::Shifted(_, step) => squares
                .iter()
                .flat_map(|it| board.step(board.mirrored(self.side, it), step))
                .collect(),
            &Region::Ray(_, step) => {
                let mut rays = Bitboard::EMPTY;
                for start in squares.iter() {
                    let mut line = board.line(board.mirrored(self.side, start), step);
                    while let Some(landing) = line.next() {
                        rays.insert(landing.to.square);
                        if !position.is_open(landing.to.square) {
                            line.block();
                        }
                    }
                }
                rays
            }
            Region::Reach(_, gait) | Region::Flood(_, gait) => self.reach(squares, gait)?,
            &Region::Sharing(_, axis) => self.sharing(squares, axis),
            Region::Twin(_) => squares.iter().flat_map(|square| board.twins(square)).collect(),
            _ => squares,
        })
    }

    /// The squares strictly between two, if they lie on a line.
    pub(in crate::kernel) fn walk_between<const N: usize>(
        &self,
        from: Square,
        to: Square,
    ) -> Result<Bitboard<N>> {
        let board = self.position.board();
        effort::spend(board.cells() / 8)?;
        Ok(board.between(from, to).collect())
    }

    /// All that repeated steps reach from the first region, going on only from the second.
    #[inline(always)]
    pub(super) fn flood<const N: usize>(
        &self,
        [starts, through]: &[Region; 2],
        step: impl Fn(Bitboard<N>) -> Result<Bitboard<N>>,
    ) -> Result<Bitboard<N>> {
        let (mut front, mut reached) = (starts.bitboard(self)?, Bitboard::EMPTY);
        let through = if front.is_empty() { front } else { through.bitboard(self)? };
        while !front.is_empty() {
            effort::spend(8 * N)?;
            let fresh = step(front)? - reached;
            (reached, front) = (reached | fresh, fresh & through);
        }
        Ok(reached)
    }

    /// A gait reaches empty squares by its moves, and any others by its captures.
    #[inline(never)]
    pub(in crate::kernel) fn reach<const N: usize>(
        &self,
        starts: Bitboard<N>,
        gait: &Gait,
    ) -> Result<Bitboard<N>> {
        let (board, mut reached) = (self.position.board(), Bitboard::EMPTY);
        let contents = |square| self.position.contents(self.side, square);
        for (from, path) in
            starts.iter().flat_map(|from| gait.paths.iter().map(move |path| (from, path)))
        {
            Walk::new(board, self.side, from, &contents).along(path, &mut |stop| {
                let is_empty = stop.contents == Contents::EMPTY;
                let wanted = if is_empty { Contents::EMPTY } else { Contents::OCCUPIED };
                reached.extend(stop.ends.has(wanted).then_some(stop.to));
            })?;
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
