//! One side's offers on one board, laid out for the move generator.

use super::action::{CompiledAction, is_fixed};
use super::move_table::Reach;
use super::offer::Offer;
use super::rulebook::Rules;
use super::tables::MoveTable;
use crate::fault::Result;
use crate::kernel::board::{Bitboard, Square};
use crate::kernel::referee::movegen::Context;
use crate::kernel::referee::rules::{ActionRule, Mover, Point, Region};
use crate::kernel::state::{Action, Contents, Slot, State, plane};

/// The moves of one rule with one kind.
pub struct PieceTable<const N: usize> {
    pub offer: Offer,
    /// Its actions, without their squares.
    pub start: Action,
    /// The plane of its kind, and that of a mark without which a piece has no move.
    planes: [usize; 2],
    /// Where the fixed parts of the rule let a piece stand.
    origins: Bitboard<N>,
    /// Whether these and its moves say all of where it starts and ends.
    pub is_bounded: bool,
    /// Its doubtful moves, if these and all else about it are the same in every position.
    pub doubts: Option<Doubts<N>>,
    mover: Mover,
    /// Whether a piece just goes to its target.
    pub is_ordinary: bool,
    /// Whether each of its actions goes to an empty square, and neither captures nor changes a piece.
    pub is_quiet: bool,
    /// Whether its shifts say all about a jump, and about what could follow it.
    pub jumps_plainly: bool,
    /// The plane of a mark that each of its targets has.
    target_mark: Option<usize>,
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

    /// The pieces of any side that stand where it could move them.
    #[inline(always)]
    pub fn pieces(&self, state: &State) -> Bitboard<N> {
        state.bitboard(self.planes[0]) & state.bitboard(self.planes[1]) & self.origins
    }

    /// Whether it plainly has no action: for want of a piece, or of a mark within reach of the side's `own`.
    #[inline(always)]
    pub fn is_idle(&self, state: &State, own: Bitboard<N>) -> bool {
        let is_out_of_reach = |marked: Bitboard<N>| {
            let misses = |shift: &Shift<N>| (marked & own.rotated(shift.offset)).is_empty();
            marked.is_empty() || self.shifts.as_ref().is_some_and(|it| it.iter().all(misses))
        };
        self.mover == Mover::Own && own.is_empty()
            || !self.mover.is_at_hand(state, self.start)
            || self.target_mark.is_some_and(|plane| is_out_of_reach(state.bitboard(plane)))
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
        let rule @ ActionRule { mover, from, gait, .. } = &compiled.action_rule;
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
        let (schema, sample) = (context.position.schema(), compiled.sample(offer.kind, false));
        let goes_quietly = gait.as_ref().is_some_and(|it| !it.ends_on(Contents::OCCUPIED))
            && context.position.rules.plan(sample).transforms.is_empty();
        let [origin_mark, target_mark] = needed_marks(compiled).map(|mark| {
            let planes = schema.planes_of_mark(mark?, context.side);
            (planes.len() == 1).then_some(planes.start)
        });
        let moves = gait.as_ref().map(|_| context.move_table(compiled.index, context.side));
        Ok(Self {
            offer: offer.clone(),
            start: Action::new(compiled.index, context.side, offer.kind, Square::NONE),
            planes: [schema.kind_plane(offer.kind), origin_mark.unwrap_or(plane::OCCUPIED)],
            origins,
            is_bounded,
            doubts: is_same_throughout.then(doubts).transpose()?,
            mover: *mover,
            is_ordinary: rule.is_ordinary(),
            is_quiet: (*mover == Mover::Hand || goes_quietly)
                && rule.onto.is_none()
                && !rule.needs_victims(),
            jumps_plainly: is_bounded
                && *from == Region::All
                && !compiled.names_captures
                && rule.goes_plainly()
                && (&rule.also_takes, &rule.onward) == (&None, &None),
            target_mark,
            captures: rule.onto.is_none() && rule.starts_on_board(),
            masks_number: 0,
            moves: moves.transpose()?.cloned().unwrap_or_default(),
            shifts: Shift::all(context, compiled, offer, origins)?,
        })
    }
}

/// A mark that the origin of each of a rule's actions has, and one that its target has. For castling,
/// the first is the link to the rook.
fn needed_marks(CompiledAction { action_rule, aim, .. }: &CompiledAction) -> [Option<Slot>; 2] {
    let mark = |region: &Region| match region {
        Region::Marked(mark) => Some(*mark.get()),
        _ => None,
    };
    let link = |region: &Region| match region {
        Region::Linked(link, start) if **start == Region::Point(Point::Origin) => {
            Some(Slot::Link(*link.get()))
        }
        _ => None,
    };
    let on_partner = action_rule.partner.iter().flat_map(Region::factors).find_map(link);
    let [on_origin, on_target] =
        [&action_rule.from, aim].map(|it| it.factors().into_iter().find_map(mark));
    [on_origin.or(on_partner), on_target]
}

impl<const N: usize> Shift<N> {
    /// Those of some pieces that might capture by it.
    #[inline(always)]
    pub fn capturers(
        &self,
        pieces: Bitboard<N>,
        empty: Bitboard<N>,
        enemies: Bitboard<N>,
    ) -> Bitboard<N> {
        let ends = match self.gate.filter(|_| self.jumps) {
            Some(gate) => enemies.rotated(gate) & self.targets.among(empty, enemies),
            None => enemies & self.targets.captures,
        };
        pieces & ends.rotated(-self.offset)
    }

    /// An offer's moves as shifts, if these say everything and are fewer than its pieces at the start.
    fn all(
        context: &Context<'_>,
        compiled: &CompiledAction,
        offer: &Offer,
        origins: Bitboard<N>,
    ) -> Result<Option<Vec<Self>>> {
        let ActionRule { mover, gait, .. } = &compiled.action_rule;
        if *mover != Mover::Own || gait.is_none() || compiled.aims_per_piece {
            return Ok(None);
        }
        let (pieces, mut shifts) =
            (context.position.homes(context.side, offer.kind).len(), Vec::<Self>::new());
        for from in origins.iter() {
            let lines = compiled.lines(context, context.side, from)?;
            for line in &lines {
                let before = |square: Square| line.to.index() as isize - square.index() as isize;
                let (gate, jumps) = match line.gates[..] {
                    _ if line.ends.intersects(Contents::FRIEND) || line.to == from => {
                        return Ok(None);
                    }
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
