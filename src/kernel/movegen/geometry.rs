//! The regions that are built up from other squares: lines, shifts, reaches and twins.

use super::context::Context;
use super::walk::Walk;
use crate::kernel::board::{Bitboard, Square, Step};
use crate::kernel::effort;
use crate::kernel::fault::Result;
use crate::kernel::rules::{Axis, Gait, Region};
use crate::kernel::state::{Contents, LinkKind};

impl Context<'_> {
    /// Counts a pass over the board towards the limit on a rule's work.
    fn spend_passes(&self, passes: usize) -> Result<()> {
        effort::spend(self.position.occupants.len() * passes)
    }

    #[inline(never)]
    pub(super) fn linked<const N: usize>(
        &self,
        kind: LinkKind,
        starts: &Region,
    ) -> Result<Bitboard<N>> {
        effort::spend(self.position.links.len())?;
        let mut ends = Bitboard::EMPTY;
        for link in self.position.links(kind) {
            ends.extend(starts.contains(self, link.from)?.then_some(link.to));
        }
        Ok(ends)
    }

    /// The squares that two regions name, and the step that leads from the first to the second.
    fn line_through(&self, ends: &[Region; 2]) -> Result<Option<(Square, Square, Step)>> {
        self.spend_passes(1)?;
        let ends = ends[0].first(self)?.zip(ends[1].first(self)?);
        Ok(ends.map(|(from, to)| (from, to, self.position.board().direction(from, to))))
    }

    #[inline(never)]
    pub(super) fn between<const N: usize>(&self, ends: &[Region; 2]) -> Result<Bitboard<N>> {
        let Some((from, to, step)) = self.line_through(ends)? else { return Ok(Bitboard::EMPTY) };
        Ok(self.position.board().line(from, step).take_while(|&square| square != to).collect())
    }

    #[inline(never)]
    pub(super) fn beyond<const N: usize>(&self, ends: &[Region; 2]) -> Result<Bitboard<N>> {
        let Some((_, to, step)) = self.line_through(ends)? else { return Ok(Bitboard::EMPTY) };
        Ok(self.position.board().line(to, step).take(1).collect())
    }

    #[inline(never)]
    pub(super) fn shifted<const N: usize>(
        &self,
        squares: Bitboard<N>,
        step: Step,
    ) -> Result<Bitboard<N>> {
        self.spend_passes(1)?;
        let (board, tables) = (self.position.board(), &self.position.tables);
        Ok(match board.steps_by_shifting() && !self.is_reference {
            true => Bitboard::from_words(1, |_| tables.shift_word(squares.word(0), step)),
            false => squares.iter().filter_map(|square| board.step(square, step)).collect(),
        })
    }

    #[inline(never)]
    pub(super) fn rays<const N: usize>(
        &self,
        starts: Bitboard<N>,
        step: Step,
    ) -> Result<Bitboard<N>> {
        self.spend_passes(1)?;
        let mut rays = Bitboard::EMPTY;
        for start in starts.iter() {
            for square in self.position.board().line(start, step) {
                rays.insert(square);
                if !self.position.is_open(square) {
                    break;
                }
            }
        }
        Ok(rays)
    }

    /// Where a gait leads, by its table of leaps if it has one.
    #[inline]
    pub(super) fn reach_by<const N: usize>(
        &self,
        starts: Bitboard<N>,
        gait: &Gait,
        table: Option<usize>,
    ) -> Result<Bitboard<N>> {
        match table.filter(|_| !self.is_reference) {
            Some(index) => self.leaps(starts, index),
            None => self.reach(starts, gait),
        }
    }

    #[inline(never)]
    pub(super) fn flood<const N: usize>(
        &self,
        mut front: Bitboard<N>,
        through: Bitboard<N>,
        gait: &Gait,
        table: Option<usize>,
    ) -> Result<Bitboard<N>> {
        let mut reached = Bitboard::EMPTY;
        while !front.is_empty() {
            let fresh = self.reach_by(front, gait, table)? - reached;
            (reached, front) = (reached | fresh, fresh & through);
        }
        Ok(reached)
    }

    /// As `reach`, by the table for a gait of leaps.
    #[inline(never)]
    pub(super) fn leaps<const N: usize>(
        &self,
        starts: Bitboard<N>,
        index: usize,
    ) -> Result<Bitboard<N>> {
        self.spend_passes(1)?;
        let table = self.position.tables.leaps(&self.position.rules, self.side, index)?;
        Ok(starts.iter().fold(Bitboard::EMPTY, |all, from| all | table[from.index()].resized()))
    }

    /// A gait reaches empty squares by its moves, and any others by its captures.
    #[inline(never)]
    pub(super) fn reach<const N: usize>(
        &self,
        starts: Bitboard<N>,
        gait: &Gait,
    ) -> Result<Bitboard<N>> {
        let (position, viewpoint) = (self.position, self.position.viewpoint(self.side));
        let (board, mut reached) = (position.board(), Bitboard::EMPTY);
        let contents = |square| viewpoint.sees(position.occupant(square));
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
    #[inline(never)]
    pub(super) fn sharing<const N: usize>(
        &self,
        squares: Bitboard<N>,
        axis: Axis,
    ) -> Result<Bitboard<N>> {
        self.spend_passes(1)?;
        let board = self.position.board();
        let (files, ranks) = (usize::from(board.files()), usize::from(board.ranks()));
        let (mut shared, cells) = (Bitboard::EMPTY, board.cells());
        for square in squares.iter().map(Square::index) {
            if shared.contains(Square::new(square)) {
                continue;
            }
            // Each is given as its runs of squares: the first, their length, and how far apart they are.
            let (first, length, apart) = match axis {
                Axis::File => (square % files, 1, files),
                Axis::Rank => (square % (files * ranks) / files * files, files, files * ranks),
                Axis::Layer => (square - square % (files * ranks), files * ranks, cells),
            };
            for start in (first..cells).step_by(apart) {
                shared.extend((start..start + length).map(Square::new));
            }
        }
        Ok(shared)
    }

    #[inline(never)]
    pub(super) fn twins<const N: usize>(&self, squares: Bitboard<N>) -> Result<Bitboard<N>> {
        let (board, words) = (self.position.board(), self.position.words);
        if board.layers() == 2 && board.cells().is_multiple_of(128) {
            // Each layer is a whole number of words, so the halves only have to trade places.
            return Ok(Bitboard::from_words(words, |word| {
                squares.word((word + words / 2) % words)
            }));
        }
        self.spend_passes(1)?;
        Ok(squares.iter().flat_map(|square| board.twins(square)).collect())
    }
}
