//! One side's offers on one board, laid out for the move generator.

use super::action::{CompiledAction, is_fixed};
use super::move_table::Reach;
use super::offer::Offer;
use super::rulebook::Rules;
use super::tables::MoveTable;
use crate::fault::Result;
use crate::kernel::board::{Bitboard, Square};
use crate::kernel::referee::movegen::Context;
use crate::kernel::referee::rules::{ActionRule, Mover, Region};
use crate::kernel::state::{Action, Contents, State};

/// The moves of one rule with one kind.
pub struct PieceTable<const N: usize> {
    pub offer: Offer,
    /// Its actions, without their squares.
    pub start: Action,
    /// The plane of its kind.
    pub plane: usize,
    /// Where the fixed parts of the rule let a piece stand.
    pub origins: Bitboard<N>,
    /// Whether these and its moves say all of where it starts and ends.
    pub is_bounded: bool,
    /// Its doubtful moves, if these and all else about it are the same in every position.
    pub doubts: Option<Doubts<N>>,
    pub mover: Mover,
    /// Its rule's [needed mark](CompiledAction::needed_mark), by its plane.
    needed_mark: Option<(usize, bool)>,
    /// Whether it captures what stands on its target.
    pub captures: bool,
    /// Tables of which each position makes the same masks have the same number.
    pub masks_number: usize,
    pub moves: MoveTable<N>,
    /// The same moves, if the pieces are so many and so simple that it pays to move them at once.
    pub shifts: Option<Vec<Shift<N>>>,
}

/// The regions of an [`Offer`] that say what is doubtful, as sets.
#[derive(Clone, Copy)]
pub struct Doubts<const N: usize> {
    pub origins: Bitboard<N>,
    pub targets: Reach<N>,
}

/// Moves whose targets all lie the same number of bits from their origins. White's pawn on a board of
/// 8x8 has three: 8 to move, and 7 and 9 to capture. Its long step is 16, with a gate 8 before the target.
pub struct Shift<const N: usize> {
    pub offset: isize,
    /// How far before the target a square lies that has to be empty, or else to hold a victim.
    pub gate: Option<isize>,
    /// Whether it captures the enemy on its gate, so that its moves are [landings](super::Landing).
    pub jumps: bool,
    pub targets: Reach<N>,
}

impl<const N: usize> PieceTable<N> {
    /// The tables of the context's side and phase, in the order in which their moves are listed.
    pub(super) fn all(context: &Context<'_>) -> Result<Vec<Self>> {
        let (rules, mut tables) = (&context.position.rules, Vec::<Self>::new());
        for compiled in context.position.action_rules() {
            for offer in &compiled.offers {
                tables.push(rules.under(compiled.rule, || Self::new(context, compiled, offer))?);
            }
        }
        // A kind's own gaits stay together. A move that may repeat an earlier one is never in a shift.
        let kinds: Vec<_> = tables.iter().map(|table| table.offer.kind).collect();
        tables.sort_by_cached_key(|table| {
            let place = kinds.iter().position(|&kind| kind == table.offer.kind);
            let is_standing = rules.compiled(table.start).is_standing();
            (table.shifts.is_none(), place.filter(|_| is_standing).unwrap_or(usize::MAX))
        });
        let numbers: Vec<_> = tables
            .iter()
            .map(|table| tables.iter().take_while(|it| !it.has_masks_of(table, rules)).count())
            .collect();
        tables.iter_mut().zip(numbers).for_each(|(table, number)| table.masks_number = number);
        Ok(tables)
    }

    /// Whether these pieces have no move, for want of a mark under one of them or within their reach.
    #[inline(always)]
    pub fn lacks_mark(&self, state: &State, pieces: Bitboard<N>) -> bool {
        let Some((plane, is_on_piece)) = self.needed_mark else { return false };
        let marked = state.bitboard::<N>(plane) & if is_on_piece { pieces } else { Bitboard::FULL };
        let misses = |shift: &Shift<N>| (marked & pieces.rotated(shift.offset)).is_empty();
        marked.is_empty()
            || !is_on_piece && self.shifts.as_ref().is_some_and(|it| it.iter().all(misses))
    }

    fn has_masks_of(&self, other: &Self, rules: &Rules) -> bool {
        let [own, other] = [self, other].map(|table| {
            let Offer { possible, doubtful, doubtful_origins, .. } = &table.offer;
            let CompiledAction { aim, action_rule, .. } = rules.compiled(table.start);
            let aim = (!table.is_bounded).then_some(aim);
            (aim, action_rule.onto.is_some(), table.mover, possible, doubtful, doubtful_origins)
        });
        own == other
    }

    fn new(context: &Context<'_>, compiled: &CompiledAction, offer: &Offer) -> Result<Self> {
        let ActionRule { mover, from, gait, .. } = &compiled.action_rule;
        let Offer { possible, doubtful: [quiet, captures], doubtful_origins, .. } = offer;
        let origins = if is_fixed(from) { from } else { &Region::All }.bitboard(context)?;
        let is_bounded = compiled.is_standing() && is_fixed(&compiled.aim);
        let is_same_throughout = is_bounded
            && !offer.relocates
            && [possible, quiet, doubtful_origins].into_iter().all(is_fixed);
        let doubts = || -> Result<_> {
            let targets =
                Reach { quiet: quiet.bitboard(context)?, captures: captures.bitboard(context)? };
            Ok(Doubts { origins: doubtful_origins.bitboard(context)?, targets })
        };
        let moves = gait.as_ref().map(|_| context.move_table(compiled.index, context.side));
        Ok(Self {
            offer: offer.clone(),
            start: Action::new(compiled.index, context.side, offer.kind, Square::NONE),
            plane: context.position.schema().kind_plane(offer.kind),
            origins,
            is_bounded,
            doubts: is_same_throughout.then(doubts).transpose()?,
            mover: *mover,
            needed_mark: compiled.needed_mark.and_then(|(mark, is_on_piece)| {
                let planes = context.position.schema().planes_of_mark(mark, context.side);
                (planes.len() == 1).then_some((planes.start, is_on_piece))
            }),
            captures: compiled.action_rule.onto.is_none() && compiled.action_rule.starts_on_board(),
            masks_number: 0,
            moves: moves.transpose()?.cloned().unwrap_or_default(),
            shifts: Shift::all(context, compiled, offer, origins)?,
        })
    }
}

impl<const N: usize> Shift<N> {
    /// An offer's moves as shifts, if these say everything and are fewer than its pieces at the start.
    fn all(
        context: &Context<'_>,
        compiled: &CompiledAction,
        offer: &Offer,
        origins: Bitboard<N>,
    ) -> Result<Option<Vec<Self>>> {
        let army = &context.position.tables.homes[context.side.index()];
        let (pieces, mut shifts) =
            (army.iter().filter(|it| it.1 == offer.kind).count(), Vec::<Self>::new());
        let ActionRule { mover, gait, .. } = &compiled.action_rule;
        if *mover != Mover::Own || gait.is_none() || compiled.aims_per_piece {
            return Ok(None);
        }
        for from in origins.iter() {
            let lines = compiled.lines(context, context.side, from)?;
            for line in &lines {
                let before = |square: Square| line.to.index() as isize - square.index() as isize;
                let (gate, jumps) = match line.gates[..] {
                    _ if line.ends.has(Contents::FRIEND) || line.to == from => return Ok(None),
                    [] => (None, false),
                    [gate]
                        if gate.holds
                            == if gate.captures { Contents::ENEMY } else { Contents::EMPTY } =>
                    {
                        (Some(before(gate.at)), gate.captures)
                    }
                    _ => return Ok(None),
                };
                let offset = before(from);
                let shift = match shifts.iter().position(|it| it.offset == offset) {
                    Some(index) => &mut shifts[index],
                    None => {
                        shifts.push_mut(Self { offset, gate, jumps, targets: Reach::default() })
                    }
                };
                if (shift.gate, shift.jumps) != (gate, jumps) {
                    return Ok(None);
                }
                shift.targets.add(line);
            }
            if shifts.len() >= pieces || compiled.may_repeat(context, from, &lines)? {
                return Ok(None);
            }
        }
        shifts.sort_by_key(|shift| shift.offset);
        Ok(Some(shifts))
    }
}
