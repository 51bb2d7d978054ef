//! Regions that are built up from other squares: lines, shifts, reaches and twins.

use super::board::Square;
use super::context::Context;
use super::effort;
use super::fault::Result;
use super::gait::Stride;
use super::region::{Axis, Region};
use super::squares::{Squares, members_of_word};

impl Region {
    fn each(&self, context: &Context<'_>, visit: impl FnMut(Square)) -> Result<()> {
        match self {
            Self::Point(_) => self.first(context)?.into_iter().for_each(visit),
            _ => self.squares(context)?.iter().for_each(visit),
        }
        Ok(())
    }

    /// Adds the region's squares to `out`.
    pub(super) fn spread(&self, context: &Context<'_>, out: &mut Squares) -> Result<()> {
        let (position, side) = (context.position, context.side);
        let board = position.board();
        let strides = if let Self::Reach(_, gait) = self { gait.strides.len() } else { 1 };
        effort::spend(board.cells() * strides + position.links.len())?;
        match self {
            Self::Moved => {
                out.extend(position.effects.moved.iter().copied().filter(|_| !context.pending))
            }
            Self::Linked(link, starts) => {
                for link in position.links(*link.get()) {
                    if starts.contains(context, link.from)? {
                        out.insert(link.to);
                    }
                }
            }
            Self::Between(ends) | Self::Beyond(ends) => {
                if let (Some(from), Some(to)) = (ends[0].first(context)?, ends[1].first(context)?) {
                    let step = board.direction(from, to);
                    match self {
                        Self::Between(_) => {
                            out.extend(board.line(from, step).take_while(|&square| square != to))
                        }
                        _ => out.extend(board.line(to, step).next()),
                    }
                }
            }
            Self::Shifted(inner, step) => {
                inner.each(context, |from| out.extend(board.step(from, step.mirrored_for(side))))?
            }
            Self::Ray(inner, step) => inner.each(context, |from| {
                for square in board.line(from, step.mirrored_for(side)) {
                    out.insert(square);
                    if !position.is_open(square) {
                        break;
                    }
                }
            })?,
            Self::Reach(inner, gait)
                if board.is_one_plain_word()
                    && !context.plain
                    && gait.strides.iter().all(Stride::is_free_leap) =>
            {
                let sources = inner.squares(context)?.word(0);
                let leap = |stride: &Stride| {
                    position.tables.shift_word(sources, stride.step.turned_for(side))
                };
                out.extend(members_of_word(
                    0,
                    gait.strides.iter().map(leap).fold(0, |all, word| all | word),
                ));
            }
            Self::Reach(inner, gait) => inner.each(context, |from| {
                let (is_open, at) = (|square| position.is_open(square), board.coord(from));
                for stride in &gait.strides {
                    if stride.is_free_leap() {
                        let to =
                            board.offset(at, stride.step.turned_for(side)).filter(|&to| to != at);
                        out.extend(to.and_then(|to| board.square(to)));
                        continue;
                    }
                    stride.walk(board, side, from, is_open, |to| {
                        if if is_open(to) { stride.moves } else { stride.captures } {
                            out.insert(to);
                        }
                    });
                }
            })?,
            Self::Sharing(inner, axis) => {
                let line = |square| {
                    let at = board.coord(square);
                    1_u128
                        << match axis {
                            Axis::File => at.file,
                            Axis::Rank => at.rank,
                            Axis::Layer => at.layer,
                        }
                };
                let mut lines = 0;
                inner.each(context, |square| lines |= line(square))?;
                out.extend(board.squares().filter(|&square| lines & line(square) != 0));
            }
            Self::Twin(inner) => inner.each(context, |square| out.extend(board.twins(square)))?,
            _ => self.each(context, |square| out.insert(square))?,
        }
        Ok(())
    }
}
