//! Working out which squares a region has in a position.

use smallvec::SmallVec;

use super::context::Context;
use crate::kernel::board::{self, Bitboard, Board, Square, Squares};
use crate::kernel::effort::{self, Nested};
use crate::kernel::fault::Result;
use crate::kernel::rules::Region;
use crate::kernel::state::{Action, Contents, Occupant, Slot, set};

/// Runs `$work` with `$words` as the fewest words, of the sizes in use, that hold the position's board.
macro_rules! sized {
    ($position:expr, $words:ident => $work:expr) => {
        match $position.words {
            1 => sized!(1, $words, $work),
            2 => sized!(2, $words, $work),
            3 | 4 => sized!(4, $words, $work),
            _ => sized!(Board::MAX_CELLS / 64, $words, $work),
        }
    };
    ($count:expr, $words:ident, $work:expr) => {{
        const $words: usize = $count;
        $work
    }};
}

impl Region {
    pub fn squares(&self, context: &Context<'_>) -> Result<Squares> {
        self.among(context, &context.position.tables.all)
    }

    /// Those of some squares that are in the region. The fewer there are, the less it may cost.
    #[inline]
    pub fn among(&self, context: &Context<'_>, squares: &Squares) -> Result<Squares> {
        sized!(context.position, N => Ok(self.narrow::<N>(context, squares.resized())?.resized()))
    }

    /// The region's squares, rank by rank from a1. This is the cheapest form for a few of them.
    pub fn list(&self, context: &Context<'_>) -> Result<SmallVec<[Square; 8]>> {
        let mut list = SmallVec::new();
        sized!(context.position, N => self.bitboard::<N>(context)?.iter().for_each(|square| list.push(square)));
        Ok(list)
    }

    pub fn count(&self, context: &Context<'_>) -> Result<usize> {
        sized!(context.position, N => Ok(self.bitboard::<N>(context)?.len()))
    }

    pub fn has_any(&self, context: &Context<'_>) -> Result<bool> {
        if let Self::Marked(mark) = self
            && let Slot::Link(kind) = *mark.get()
        {
            return Ok(context.position.links(kind).next().is_some());
        }
        sized!(context.position, N => Ok(!self.bitboard::<N>(context)?.is_empty()))
    }

    /// The region's lowest square. This is for a region that is meant to name a single one.
    pub fn first(&self, context: &Context<'_>) -> Result<Option<Square>> {
        if let Self::Point(point) = self {
            Ok(context.action.and_then(|action| point.of(action)))
        } else if let Self::Victims = self {
            Ok(context.action.and_then(Action::victim))
        } else {
            sized!(context.position, N => Ok(self.bitboard::<N>(context)?.iter().next()))
        }
    }

    pub(super) fn bitboard<const N: usize>(&self, context: &Context<'_>) -> Result<Bitboard<N>> {
        self.narrow(context, context.position.tables.all.resized())
    }

    /// Keeps those of `among` that are in the region. The commonest cases need no call.
    #[inline(always)]
    fn narrow<const N: usize>(
        &self,
        context: &Context<'_>,
        among: Bitboard<N>,
    ) -> Result<Bitboard<N>> {
        if among.is_empty() {
            Ok(among)
        } else if matches!(self, Self::Own) && !context.beneath {
            Ok(among & context.position.bitboard(context.side.index()))
        } else if matches!(self, Self::Enemy) && !context.beneath {
            let (position, enemies) =
                (context.position, context.position.board().enemies(context.side));
            Ok(among
                & Bitboard::from_words(position.words, |word| position.sides_word(enemies, word)))
        } else {
            self.evaluate(context, among)
        }
    }

    fn evaluate<const N: usize>(
        &self,
        context: &Context<'_>,
        among: Bitboard<N>,
    ) -> Result<Bitboard<N>> {
        use Region::*;
        let (position, side) = (context.position, context.side);
        let occupied = || Bitboard::from_words(position.words, |word| position.occupied_word(word));
        let squares = match self {
            All => among,
            &Shape(_, Some(index)) => position.tables.shapes[index][side.index()].resized(),
            Shape(board::Shape::Cells(cells), None) => {
                cells.iter().filter_map(|&at| position.board().square(at)).collect()
            }
            Neutral if !context.beneath => position.bitboard(set::NEUTRAL),
            Occupied if !context.beneath => occupied(),
            &Kinds(kinds) if !context.beneath => position.of_kinds(kinds),
            Covered => position.bitboard(set::COVERED),
            Holes => position.bitboard(set::HOLES),
            Open => {
                among - occupied() - position.bitboard(set::HOLES) - position.bitboard(set::COVERED)
            }
            Marked(mark) => match *mark.get() {
                Slot::SquareMark(mark) => position.bitboard(mark.index(side)),
                Slot::Link(kind) => position.links(kind).map(|link| link.from).collect(),
                Slot::PieceMark(_) | Slot::Variable(_) => Occupied
                    .narrow(context, among)?
                    .filter(|square| self.contains(context, square))?,
            },
            Royal => {
                let _nested = Nested::enter()?;
                position.rules.royal.narrow(context, among & position.bitboard(side.index()))?
            }
            Point(point) => {
                context.action.and_then(|action| point.of(action)).into_iter().collect()
            }
            Reachable => context.reachable()?.resized(),
            Victims => context.victims().collect(),
            Moved => position.effects.moved.iter().copied().filter(|_| !context.pending).collect(),
            Beneath(inner) => {
                let covered = among & position.bitboard(set::COVERED);
                inner.narrow(&Context { beneath: true, ..*context }, covered)?
            }
            Opponent(inner) => context.opposed().try_fold(Bitboard::EMPTY, |all, it| {
                inner.narrow(&it, among).map(|squares| all | squares)
            })?,
            If(condition, inner) => match inner.narrow(context, among)? {
                squares if !squares.is_empty() && condition.holds(context)? => squares,
                _ => Bitboard::EMPTY,
            },
            And(both) => both[1].narrow(context, both[0].narrow(context, among)?)?,
            Or(either) => {
                let first = either[0].narrow(context, among)?;
                first | either[1].narrow(context, among - first)?
            }
            Not(inner) => among - inner.narrow(context, among)?,
            Linked(link, starts) => context.linked(*link.get(), starts)?,
            Between(ends) => context.between(ends)?,
            Beyond(ends) => context.beyond(ends)?,
            &Shifted(ref inner, step) => {
                context.shifted(inner.bitboard(context)?, position.board().mirrored(step, side))?
            }
            &Ray(ref inner, step) => {
                context.rays(inner.bitboard(context)?, position.board().mirrored(step, side))?
            }
            Reach(inner, gait, index) => {
                context.reach_by(inner.bitboard(context)?, gait, *index)?
            }
            Flood(pair, gait, index) => context.flood(
                pair[0].bitboard(context)?,
                pair[1].bitboard(context)?,
                gait,
                *index,
            )?,
            &Sharing(ref inner, axis) => context.sharing(inner.bitboard(context)?, axis)?,
            Twin(inner) => context.twins(inner.bitboard(context)?)?,
            Script(hook) => hook.ask(context)?.resized(),
            Shape(..) | Own | Enemy | Neutral | Occupied | Kinds(_) | Carrying(_) | Home
            | Attacked | Threatened => among
                .filter(|square| effort::spend(8).and_then(|()| self.contains(context, square)))?,
        };
        Ok(squares & among)
    }

    pub fn contains(&self, context: &Context<'_>, square: Square) -> Result<bool> {
        use Region::*;
        let (position, side) = (context.position, context.side);
        let buried = || position.buried(square).last();
        let occupant = || match context.beneath {
            false => position.occupant(square),
            true => buried().map_or(Occupant::EMPTY, |piece| Occupant::new(piece.side, piece.kind)),
        };
        Ok(match self {
            All => true,
            &Shape(_, Some(index)) => position.tables.shapes[index][side.index()].contains(square),
            Shape(shape, None) => shape.contains(position.board(), side, square),
            Own => occupant().belongs_to(side),
            Enemy => position.viewpoint(side).sees(occupant()) == Contents::ENEMY,
            Neutral => occupant().owner() == set::NEUTRAL,
            Occupied => occupant().is_piece(),
            Open => position.is_open(square),
            Kinds(kinds) => kinds.contains(occupant().kind()),
            Marked(mark) => match *mark.get() {
                Slot::SquareMark(mark) => position.set_has(mark.index(side), square),
                Slot::PieceMark(bits) if context.beneath => {
                    buried().is_some_and(|piece| bits.get(piece.marks) > 0)
                }
                Slot::PieceMark(bits) => position.marks_at(square) & bits.mask() != 0,
                Slot::Link(kind) => position.links(kind).any(|link| link.from == square),
                Slot::Variable(_) => false,
            },
            &Carrying(least) => {
                let load = match context.beneath {
                    true => buried().map(|piece| &piece.load),
                    false => position.loads.get(&square),
                };
                occupant().is_piece() && load.map_or(0, Vec::len) >= least
            }
            Home => position.is_home(square),
            Attacked => context.is_attacked(square)?,
            Threatened => {
                !position.rules.royal_kinds.is_empty() && context.is_threatened(square)?
            }
            Point(_) => self.first(context)? == Some(square),
            Twin(inner) => {
                effort::spend(position.board().layers().into())?;
                let mut answers =
                    position.board().twins(square).map(|twin| inner.contains(context, twin));
                answers.find(|answer| *answer != Ok(false)).unwrap_or(Ok(false))?
            }
            And(both) => both[0].contains(context, square)? && both[1].contains(context, square)?,
            Or(either) => {
                either[0].contains(context, square)? || either[1].contains(context, square)?
            }
            Not(inner) => !inner.contains(context, square)?,
            Covered | Holes | Royal | Reachable | Victims | Moved | Linked(..) | Between(_)
            | Beyond(_) | Shifted(..) | Ray(..) | Reach(..) | Flood(..) | Sharing(..)
            | Beneath(_) | Opponent(_) | If(..) | Script(_) => {
                sized!(position, N => !self.narrow::<N>(context, [square].into_iter().collect())?.is_empty())
            }
        })
    }
}
