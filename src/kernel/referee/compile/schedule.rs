//! One side's offers on one board, laid out for the move generator.

use std::collections::BTreeMap;

use super::action::CompiledAction;
use super::move_table::WordMoves;
use super::offer::Offer;
use super::rulebook::Rules;
use super::tables::{BySquare, built};
use crate::fault::Result;
use crate::kernel::board::{Square, Squares, bit_of, word_of};
use crate::kernel::referee::movegen::{Context, Group};
use crate::kernel::referee::rules::{ActionRule, Mover};
use crate::kernel::state::{Action, Contents};

#[derive(Default)]
pub struct Schedule {
    /// The [tabled](Offer::is_tabled) offers.
    pub tabled: Vec<PieceTable>,
    /// The index of each rule that has to be asked in each position, with a table for each offer. Rules
    /// that are [all in their tables](CompiledAction::is_all_in_tables) and follow each other count as one.
    pub untabled: Vec<(usize, Vec<PieceTable>)>,
}

/// A group without its targets, and what is known in advance about them.
pub struct Template {
    pub group: Group,
    /// The doubtful targets of quiet moves, and those of captures.
    pub doubtful: [u64; 2],
    /// Whether an earlier rule may offer one of the same moves.
    pub may_repeat: bool,
    /// As its [`Offer`] has them.
    pub relocates: bool,
    pub heeds_check: bool,
    pub aims_per_piece: bool,
}

impl Template {
    pub fn new(offer: &Offer, group: Group, doubtful: [u64; 2], may_repeat: bool) -> Self {
        let Offer { relocates, heeds_check, aims_per_piece, .. } = *offer;
        Self { group, doubtful, may_repeat, relocates, heeds_check, aims_per_piece }
    }
}

/// The moves of one kind from each square.
pub struct PieceTable {
    pub plane: usize,
    /// Each as the index of its rule and its own.
    pub offers: Vec<(usize, usize)>,
    /// Whether the masks of the table before it do for it too.
    pub shares_masks: bool,
    /// All the moves, if the pieces are so many and so simple that it pays to move them at once.
    pub shifts: Option<Vec<Shift>>,
    moves: BySquare<Box<[PieceMoves]>>,
}

/// The moves of one offer from one square into one word.
pub struct PieceMoves {
    pub moves: WordMoves,
    pub template: Template,
}

/// Moves whose targets all lie the same number of bits from their origins. White's pawn on a board of
/// 8x8 has three: 8 to move, and 7 and 9 to capture. Its long step is 16, with a gate 8 before the target.
pub struct Shift {
    pub offset: isize,
    /// How far before the target a square lies that has to be empty.
    pub gate: Option<isize>,
    pub words: Vec<ShiftWord>,
}

pub struct ShiftWord {
    pub word: usize,
    /// The squares that are the target of such a quiet move, and of such a capture.
    pub targets: [u64; 2],
    pub template: Template,
}

impl Schedule {
    pub(super) fn new(context: &Context<'_>) -> Result<Self> {
        let (position, mut schedule) = (context.position, Self::default());
        let actions = &position.rules.sorted.actions;
        for compiled in position.action_rules() {
            let mut untabled = Vec::new();
            for (index, offer) in compiled.offers.iter().enumerate() {
                let (plane, offers) = (offer.plane, vec![(compiled.index, index)]);
                let shifts =
                    position.rules.under(compiled.rule, || Shift::all(context, compiled, offer))?;
                let table = PieceTable {
                    plane,
                    offers,
                    shares_masks: false,
                    shifts,
                    moves: position.tables.by_square()?,
                };
                // A kind's offers share one table, so that each piece is visited once.
                let is_joined = |it: &&mut PieceTable| {
                    it.plane == plane && it.shifts.is_some() == table.shifts.is_some()
                };
                match schedule.tabled.iter_mut().find(is_joined) {
                    _ if !offer.is_tabled => untabled.push(table),
                    Some(earlier) => {
                        earlier.offers.extend(table.offers);
                        earlier
                            .shifts
                            .iter_mut()
                            .zip(table.shifts)
                            .for_each(|(all, it)| all.extend(it));
                    }
                    None => schedule.tabled.push(table),
                }
            }
            let is_in_tables = |rule: usize| actions[rule].is_all_in_tables;
            match schedule.untabled.last_mut() {
                _ if untabled.is_empty() => {}
                Some((rule, tables)) if is_in_tables(*rule) && is_in_tables(compiled.index) => {
                    tables.extend(untabled)
                }
                _ => schedule.untabled.push((compiled.index, untabled)),
            }
        }
        for (_, tables) in &mut schedule.untabled {
            for index in 1..tables.len() {
                let [earlier, own] = [index - 1, index].map(|it| tables[it].offer(&position.rules));
                tables[index].shares_masks = own.has_masks_of(earlier);
            }
        }
        // A move that may repeat an earlier one is never in a shift.
        schedule.tabled.sort_by_key(|table| table.shifts.is_none());
        Ok(schedule)
    }
}

/// The targets of a tabled offer's quiet moves from a square that are in doubt, and those of its captures.
fn doubts(context: &Context<'_>, offer: &Offer, from: Square) -> Result<[Squares; 2]> {
    Ok(match offer.is_tabled {
        false => [Squares::EMPTY; 2],
        true if offer.doubtful_origins.contains(context, from)? => [Squares::FULL; 2],
        true => [offer.doubtful[0].squares(context)?, offer.doubtful[1].squares(context)?],
    })
}

impl PieceTable {
    /// Its first offer.
    #[inline(always)]
    pub fn offer<'r>(&self, rules: &'r Rules) -> &'r Offer {
        &rules.sorted.actions[self.offers[0].0].offers[self.offers[0].1]
    }

    #[inline(always)]
    pub fn moves(&self, context: &Context<'_>, from: Square) -> Result<&[PieceMoves]> {
        Ok(built(&self.moves[from.index()], move || {
            let (rules, mut all) = (&context.position.rules, Vec::new());
            for &(rule, offer) in &self.offers {
                let compiled = &rules.sorted.actions[rule];
                all.extend(rules.under(compiled.rule, || {
                    PieceMoves::all(context, compiled, &compiled.offers[offer], from)
                })?);
            }
            Ok(all.into())
        })?)
    }
}

impl PieceMoves {
    fn all(
        context: &Context<'_>,
        compiled: &CompiledAction,
        offer: &Offer,
        from: Square,
    ) -> Result<Vec<Self>> {
        if !compiled.may_start(context, from)? {
            return Ok(Vec::new());
        }
        let lines = compiled.lines(context, context.side, from)?;
        let may_repeat = compiled.may_repeat(context, from, &lines)?;
        let doubts = if may_repeat { [Squares::FULL; 2] } else { doubts(context, offer, from)? };
        let start = Action::new(compiled.index, context.side, offer.kind, from);
        let template = |word| {
            let group = Group::of_word(start, word, None);
            Template::new(offer, group, doubts.map(|it| it.0[word]), may_repeat)
        };
        let words = context.position.tables.moves(from, &lines)?.0.into_iter();
        Ok(words.map(|moves| Self { template: template(moves.word), moves }).collect())
    }
}

impl Shift {
    /// An offer's moves as shifts, if these say everything and are fewer than its pieces at the start.
    fn all(
        context: &Context<'_>,
        compiled: &CompiledAction,
        offer: &Offer,
    ) -> Result<Option<Vec<Self>>> {
        let (position, mut shifts) = (context.position, BTreeMap::<isize, Self>::new());
        let pieces = position.tables.homes[context.side.index()]
            .iter()
            .filter(|it| it.1 == offer.kind)
            .count();
        let ActionRule { mover, gait, .. } = &compiled.action_rule;
        if *mover != Mover::Own || gait.is_none() || offer.aims_per_piece {
            return Ok(None);
        }
        let start = Action::new(compiled.index, context.side, offer.kind, Square::NONE);
        for from in position.board().squares() {
            if !compiled.may_start(context, from)? {
                continue;
            }
            let (lines, doubts) =
                (compiled.lines(context, context.side, from)?, doubts(context, offer, from)?);
            for line in &lines {
                let before = |square: Square| line.to.index() as isize - square.index() as isize;
                let (offset, gate) = (before(from), line.gates.first().map(|gate| before(gate.at)));
                let shift =
                    shifts.entry(offset).or_insert(Self { offset, gate, words: Vec::new() });
                let is_plain = line.gates.len() <= 1
                    && line.gates.iter().all(|gate| gate.holds == Contents::EMPTY);
                if !is_plain || line.ends.has(Contents::FRIEND) || shift.gate != gate || offset == 0
                {
                    return Ok(None);
                }
                let word = shift.word(offer, start, word_of(line.to));
                for (sort, contents) in [Contents::EMPTY, Contents::ENEMY].into_iter().enumerate() {
                    word.targets[sort] |= if line.ends.has(contents) { bit_of(line.to) } else { 0 };
                    word.template.doubtful[sort] |= doubts[sort].0[word.word] & bit_of(line.to);
                }
            }
            if shifts.len() >= pieces || compiled.may_repeat(context, from, &lines)? {
                return Ok(None);
            }
        }
        Ok(Some(shifts.into_values().collect()))
    }

    fn word(&mut self, offer: &Offer, start: Action, word: usize) -> &mut ShiftWord {
        let group = Group::of_word(start, word, Some(self.offset));
        match self.words.iter().position(|it| it.word == word) {
            Some(index) => &mut self.words[index],
            None => {
                let template = Template::new(offer, group, [0; 2], false);
                self.words.push_mut(ShiftWord { word, targets: [0; 2], template })
            }
        }
    }
}
