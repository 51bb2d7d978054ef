//! Working out which squares a region has in a position.

use smallvec::SmallVec;

use super::context::Context;
use super::geometry::flood;
use crate::fault::Result;
use crate::kernel::board::{Bitboard, Shape, Square, Squares, with_width};
use crate::kernel::effort;
use crate::kernel::referee::rules::Region;
use crate::kernel::state::{Action, Piece, Slot, plane};

impl Region {
    pub fn squares(&self, context: &Context<'_>) -> Result<Squares> {
        with_width!(context.position.width(), N => Ok(self.bitboard::<N>(context)?.resized()))
    }

    /// The region's squares, from the lowest up. This is the cheapest form for a few of them.
    pub fn list(&self, context: &Context<'_>) -> Result<SmallVec<[Square; 8]>> {
        let mut list = SmallVec::new();
        with_width!(context.position.width(), N => {
            self.bitboard::<N>(context)?.iter().for_each(|square| list.push(square))
        });
        Ok(list)
    }

    #[inline(never)]
    pub fn count(&self, context: &Context<'_>) -> Result<usize> {
        with_width!(context.position.width(), N => Ok(self.bitboard::<N>(context)?.len()))
    }

    #[inline(never)]
    pub fn has_any(&self, context: &Context<'_>) -> Result<bool> {
        with_width!(context.position.width(), N => Ok(!self.bitboard::<N>(context)?.is_empty()))
    }

    #[inline(never)]
    pub fn contains(&self, context: &Context<'_>, square: Square) -> Result<bool> {
        with_width!(context.position.width(), N => {
            Ok(!self.among::<N>(context, Bitboard::of(square))?.is_empty())
        })
    }

    /// One word of its squares.
    pub(super) fn word(&self, context: &Context<'_>, word: usize) -> Result<u64> {
        with_width!(context.position.width(), N => Ok(self.bitboard::<N>(context)?.0[word]))
    }

    /// The region's lowest square. This is for a region that is meant to name a single one.
    #[inline]
    pub fn first(&self, context: &Context<'_>) -> Result<Option<Square>> {
        match self {
            Self::Point(point) => Ok(context.action.and_then(|action| point.of(action))),
            Self::Victims => Ok(context.action.and_then(Action::victim)),
            _ => Ok(self.list(context)?.first().copied()),
        }
    }

    #[inline(always)]
    pub(in crate::kernel) fn bitboard<const N: usize>(
        &self,
        context: &Context<'_>,
    ) -> Result<Bitboard<N>> {
        self.among(context, context.position.tables.all.resized())
    }

    /// Those of some squares that are in the region. The fewer there are, the less it may cost.
    #[inline(always)]
    pub(in crate::kernel) fn among<const N: usize>(
        &self,
        context: &Context<'_>,
        squares: Bitboard<N>,
    ) -> Result<Bitboard<N>> {
        match self {
            Self::All => Ok(squares),
            _ if squares.is_empty() => Ok(squares),
            &Self::Program(_, index) if !context.beneath => context.run(index, squares),
            _ => self.evaluate(context, squares),
        }
    }

    /// Goes through the region as a tree.
    #[inline(never)]
    fn evaluate<const N: usize>(
        &self,
        context: &Context<'_>,
        among: Bitboard<N>,
    ) -> Result<Bitboard<N>> {
        use Region::*;
        let (position, side) = (context.position, context.side);
        let each = |holds: &dyn Fn(Square) -> Result<bool>| {
            effort::spend(8 * among.len()).and_then(|()| among.filter(holds))
        };
        Ok(among
            & match self {
                _ if context.beneath && self.is_about_pieces() => {
                    among.filter(|it| Ok(self.fits(context, position.buried(it).last())))?
                }
                All => among,
                Own => position.bitboard(side.index()),
                Enemy => position.enemies(side),
                Occupied | Carrying(0) => position.bitboard(plane::OCCUPIED),
                Open => among - position.filled(),
                Neutral => position.bitboard(plane::NEUTRAL),
                Covered => position.bitboard(plane::COVERED),
                Holes => position.bitboard(plane::HOLES),
                Marked(mark) => position.marked(*mark.get(), side),
                Shape(self::Shape::Cells(cells)) => {
                    cells.iter().filter_map(|&at| position.board().square(at)).collect()
                }
                Shape(shape) => each(&|square| Ok(shape.contains(position.board(), side, square)))?,
                Carrying(_) if !position.has_stowed() => Bitboard::EMPTY,
                &Carrying(least) => among.filter(|it| Ok(position.carried(it).len() >= least))?,
                Home => each(&|square| Ok(position.is_home(square)))?,
                Royal => context.royals(&position.rules.royal, among)?,
                Attacked => each(&|square| context.is_attacked(square))?,
                Threatened if position.rules.royal_kinds.is_empty() => Bitboard::EMPTY,
                Threatened => each(&|square| context.is_threatened(square))?,
                Reachable => context.reachable()?.resized(),
                Victims => context.victims().collect(),
                Moved => {
                    position.effects.moved.iter().copied().filter(|_| !context.pending).collect()
                }
                Linked(link, starts) => {
                    let (kind, links) = (*link.get(), position.all_links());
                    effort::spend(links.len())?;
                    let starts: Bitboard<N> =
                        starts.among(context, position.bitboard(kind.plane.into()))?;
                    links
                        .filter(|it| it.kind == kind && starts.contains(it.from))
                        .map(|it| it.to)
                        .collect()
                }
                Between(ends) | Beyond(ends) => {
                    match ends[0].first(context)?.zip(ends[1].first(context)?) {
                        Some((from, to)) => context.course(from, to, matches!(self, Beyond(_)))?,
                        None => Bitboard::EMPTY,
                    }
                }
                Shifted(inner, _)
                | Ray(inner, _)
                | Reach(inner, _)
                | Sharing(inner, _)
                | Twin(inner) => context.image(self, inner.bitboard(context)?)?,
                Ridden(inner, index) => context.ridden(*index, inner.bitboard(context)?)?,
                Mapped(inner, index) => context.relation(*index)?.apply(inner.bitboard(context)?),
                Flood(pair, _) | Flooded(pair, _) => {
                    let step = |front| match self {
                        &Flooded(_, index) => Ok(context.relation(index)?.apply(front)),
                        _ => context.image(self, front),
                    };
                    flood(pair[0].bitboard(context)?, pair[1].bitboard(context)?, step)?
                }
                Beneath(inner) => {
                    let covered = among & position.bitboard(plane::COVERED);
                    inner.among(&Context { beneath: true, ..*context }, covered)?
                }
                Opponent(inner) => context.opposed().try_fold(Bitboard::EMPTY, |all, it| {
                    inner.among(&it, among).map(|squares| all | squares)
                })?,
                &Fixed(index) => context.fixed(index)?.resized(),
                Script(hook) => hook.ask(context)?.resized(),
                If(when, _) if !when.holds(context)? => Bitboard::EMPTY,
                If(_, inner) | Program(inner, _) => inner.among(context, among)?,
                And(both) => both[1].among(context, both[0].among(context, among)?)?,
                Or(either) => {
                    let found = either[0].among(context, among)?;
                    found | either[1].among(context, among - found)?
                }
                Not(inner) => among - inner.among(context, among)?,
                &Kinds(kinds) => position.of_kinds(kinds),
                Point(point) => context.action.and_then(|it| point.of(it)).into_iter().collect(),
            })
    }

    /// Whether it goes by the piece on a square, which under `Beneath` is the highest one buried.
    fn is_about_pieces(&self) -> bool {
        use Region::*;
        matches!(self, Own | Enemy | Neutral | Occupied | Kinds(_) | Carrying(_))
            || matches!(self, Marked(mark) if matches!(mark.get(), Slot::PieceMark(_)))
    }

    #[cold]
    fn fits(&self, context: &Context<'_>, piece: Option<&Piece>) -> bool {
        let enemies = context.position.board().enemies(context.side);
        piece.is_some_and(|piece| match self {
            Self::Own => piece.side == Some(context.side),
            Self::Enemy => piece.side.is_some_and(|side| enemies.contains(side)),
            Self::Neutral => piece.side.is_none(),
            Self::Kinds(kinds) => kinds.contains(piece.kind),
            &Self::Carrying(least) => piece.load.len() >= least,
            Self::Marked(mark) => {
                matches!(mark.get(), Slot::PieceMark(it) if it.get(piece.marks) > 0)
            }
            _ => true,
        })
    }
}
