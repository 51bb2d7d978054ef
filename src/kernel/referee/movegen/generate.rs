//! The legal actions, found a set at a time.
//!
//! A piece's targets come from its move table as sets. Most are legal as they stand, and go into the
//! list as one [`Group`]. Only those that the rule's [`Offer`] calls doubtful, or that the [masks for
//! check](Safety) cannot settle, go through the [`Sieve`]. The offers that are the same in every position come first, from
//! the side's [schedule](crate::kernel::referee::compile::Schedule). Each other rule is asked for its regions.

use super::candidates::arrival;
use super::context::Context;
use super::list::{ActionList, Group};
use super::position::Position;
use super::safety::Safety;
use super::sieve::{Sieve, Wanted};
use crate::fault::Result;
use crate::kernel::board::{Bitboard, Side, Square, bit_of, with_width, word_of};
use crate::kernel::referee::compile::{
    CompiledAction, Landing, Offer, PieceTable, Schedule, Template,
};
use crate::kernel::referee::rules::{Mover, Region};
use crate::kernel::state::{Action, Occupancy, plane};

impl Position {
    /// Adds the legal actions of each side that may act.
    #[inline]
    pub(in crate::kernel) fn generate(&self, list: &mut ActionList) -> Result<()> {
        match self.is_simultaneous() {
            true => {
                self.sides().iter().try_for_each(|side| self.generate_for(side, list, Wanted::All))
            }
            false => self.generate_for(self.flow.side, list, Wanted::All),
        }
    }

    pub(super) fn generate_for(
        &self,
        side: Side,
        list: &mut ActionList,
        wanted: Wanted,
    ) -> Result<()> {
        with_width!(self.width(), N => run::<N>(self, side, list, wanted))
    }
}

struct Generator<'a, const N: usize> {
    context: &'a Context<'a>,
    sieve: Sieve<'a>,
    safety: Safety<'a, N>,
    occupancy: Occupancy<N>,
    /// Those that the piece at hand has found.
    landings: Vec<Landing>,
}

/// What a position makes of an offer.
struct Masks<const N: usize> {
    /// Where a quiet move can end, where a capture can, and where any move can.
    free: Bitboard<N>,
    prey: Bitboard<N>,
    aim: Bitboard<N>,
    /// The moves that the rules have to be asked about.
    doubtful: Selection<N>,
    /// Those that might leave a royal piece in check.
    risky: Selection<N>,
}

/// The moves that start on one of `origins`, or end on one of `targets`.
struct Selection<const N: usize> {
    origins: Bitboard<N>,
    targets: Bitboard<N>,
}

impl<const N: usize> Selection<N> {
    const NONE: Self = Self { origins: Bitboard::EMPTY, targets: Bitboard::EMPTY };
    const ALL: Self = Self { origins: Bitboard::EMPTY, targets: Bitboard::FULL };

    /// One word of the targets of those that start on a square.
    #[inline(always)]
    fn word(&self, from: Option<Square>, word: usize) -> u64 {
        let is_origin = from.is_some_and(|from| self.origins.contains(from));
        if is_origin { u64::MAX } else { self.targets.0[word] }
    }
}

#[inline(never)]
fn run<const N: usize>(
    position: &Position,
    side: Side,
    list: &mut ActionList,
    wanted: Wanted,
) -> Result<()> {
    let (context, rules) = (&Context::new(position, side).without_action(), &*position.rules);
    let mut generator = Generator::<N> {
        context,
        sieve: Sieve::new(list, wanted),
        safety: Safety::default(),
        occupancy: position.occupancy(side),
        landings: Vec::new(),
    };
    generator.safety.survey(context)?;
    let schedule = context.schedule()?;
    generator.add_tabled(schedule)?;
    for (index, tables) in &schedule.untabled {
        let compiled = &rules.sorted.actions[*index];
        if !compiled.is_idle::<N>(context) && !generator.sieve.has_enough()? {
            rules.under(compiled.rule, || generator.add_rule(compiled, tables))?;
        }
    }
    generator.sieve.finish(context)
}

impl<'a, const N: usize> Generator<'a, N> {
    #[inline(always)]
    fn add_tabled(&mut self, schedule: &Schedule) -> Result<()> {
        let (position, Occupancy { empty, enemies, .. }) = (self.context.position, self.occupancy);
        let own = position.bitboard::<N>(self.context.side.index());
        let (pinned, hurdles) = (self.safety.pinned, self.safety.hurdles);
        let masks = Masks {
            free: empty,
            prey: enemies,
            aim: Bitboard::FULL,
            doubtful: Selection::NONE,
            risky: Selection { origins: pinned, targets: hurdles },
        };
        for table in &schedule.tabled {
            self.add_pieces(table, own & position.bitboard(table.plane), &masks)?;
        }
        Ok(())
    }

    /// The two loops that find nearly every move.
    #[inline(always)]
    fn add_pieces(
        &mut self,
        table: &PieceTable,
        origins: Bitboard<N>,
        masks: &Masks<N>,
    ) -> Result<()> {
        if let Some(shifts) = &table.shifts {
            for shift in shifts {
                let mut reached = origins.rotated(shift.offset);
                if let Some(gate) = shift.gate {
                    reached = reached & self.occupancy.empty.rotated(gate);
                }
                for it in &shift.words {
                    let word = it.word % N;
                    let quiet = reached.0[word] & it.targets[0] & masks.free.0[word];
                    let captures = reached.0[word] & it.targets[1] & masks.prey.0[word];
                    if quiet | captures != 0 {
                        let [doubtful, risky] = [&masks.doubtful, &masks.risky]
                            .map(|it| (it.origins.rotated(shift.offset) | it.targets).0[word]);
                        self.add(&it.template, [quiet, captures], doubtful, risky)?;
                    }
                }
            }
            return Ok(());
        }
        for from in origins.iter() {
            for it in table.moves(self.context, from)? {
                let [quiet, captures] = it.moves.reach(from, &self.occupancy, &mut self.landings);
                let word = it.moves.word % N;
                let (quiet, captures) = (quiet & masks.free.0[word], captures & masks.prey.0[word]);
                if quiet | captures != 0 {
                    let doubtful = masks.doubtful.word(Some(from), word);
                    let risky = masks.risky.word(Some(from), word);
                    self.add(&it.template, [quiet, captures], doubtful, risky)?;
                }
                if !self.landings.is_empty() {
                    self.add_landings(it.template.group.first, masks.aim)?;
                }
            }
        }
        Ok(())
    }

    /// Adds the actions of a rule whose regions depend on the position, or that has no gait.
    #[inline(never)]
    fn add_rule(&mut self, compiled: &CompiledAction, tables: &[PieceTable]) -> Result<()> {
        let (context, position, rule) =
            (self.context, self.context.position, &compiled.action_rule);
        let owned = match rule.mover {
            Mover::Own => position.bitboard(context.side.index()),
            Mover::Enemy => self.occupancy.enemies,
            Mover::Neutral => position.bitboard(plane::NEUTRAL),
            Mover::Hand | Mover::Player | Mover::Clock => Bitboard::EMPTY,
        };
        let pieces = owned
            & tables.iter().fold(Bitboard::EMPTY, |all, it| all | position.bitboard(it.plane));
        let is_none = |pieces: Bitboard<N>| rule.starts_on_board() && pieces.is_empty();
        if is_none(pieces) || !compiled.position_condition.holds(context)? {
            return Ok(());
        }
        let (mut origins, mut aim) = (pieces, position.tables.all.resized());
        if !compiled.is_all_in_tables {
            origins = rule.from.among(context, pieces)?;
            if is_none(origins) {
                return Ok(());
            } else if !compiled.aims_per_piece {
                aim = compiled.aim.among(context, aim)?;
            }
        }
        let mut known = None;
        for table in tables.iter().filter(|_| !aim.is_empty()) {
            let (offer, own) =
                (table.offer(&position.rules), origins & position.bitboard(table.plane));
            known = known.filter(|_| table.shares_masks);
            if is_none(own) || !offer.is_at_hand(context, rule) {
                continue;
            }
            if !rule.has_target() || rule.mover == Mover::Enemy {
                self.add_singly(compiled, offer, own)?;
                continue;
            }
            let masks = match &mut known {
                Some(masks) => masks,
                None => known.insert(self.masks(compiled, offer, origins, aim)?),
            };
            match rule.gait {
                Some(_) => self.add_pieces(table, own, masks)?,
                None => self.add_without_gait(compiled, offer, own, masks)?,
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn masks(
        &self,
        compiled: &CompiledAction,
        offer: &Offer,
        origins: Bitboard<N>,
        aim: Bitboard<N>,
    ) -> Result<Masks<N>> {
        let (context, rule, safety) = (self.context, &compiled.action_rule, &self.safety);
        let free = if rule.onto.is_some() { aim } else { aim & self.occupancy.empty };
        let can_capture = rule.onto.is_none() && rule.starts_on_board();
        let free = offer.possible.among(context, free)?;
        let prey = if can_capture { aim & self.occupancy.enemies } else { Bitboard::EMPTY };
        let within = |region: &Region, among| match region.is_nowhere() {
            true => Ok(Bitboard::EMPTY),
            false => region.among(context, among),
        };
        let doubtful = match compiled.aims_per_piece {
            true => Selection::ALL,
            false => Selection {
                origins: within(&offer.doubtful_origins, origins)?,
                targets: within(&offer.doubtful[0], free)? | within(&offer.doubtful[1], prey)?,
            },
        };
        // Pins tell nothing about a piece with no origin, and hurdles nothing about one that relocates.
        let is_masked = rule.starts_on_board() && (!offer.relocates || safety.hurdles.is_empty());
        let risky = match is_masked || safety.is_calm() {
            true => Selection { origins: safety.pinned, targets: safety.hurdles },
            false => Selection::ALL,
        };
        Ok(Masks { free, prey, aim, doubtful, risky })
    }

    /// Adds drops, or moves to any square of a region.
    #[inline(never)]
    fn add_without_gait(
        &mut self,
        compiled: &CompiledAction,
        offer: &Offer,
        origins: Bitboard<N>,
        masks: &Masks<N>,
    ) -> Result<()> {
        let may_repeat = !compiled.rivals.is_empty();
        for start in self.context.starts(compiled, offer, origins) {
            for word in 0..N {
                let group = Group::of_word(start, word, None);
                let repeats = [if may_repeat { u64::MAX } else { 0 }; 2];
                self.add(
                    &Template::new(offer, group, repeats, may_repeat),
                    [masks.free.0[word], masks.prey.0[word]],
                    masks.doubtful.word(start.from(), word),
                    masks.risky.word(start.from(), word),
                )?;
            }
        }
        Ok(())
    }

    /// Adds the actions that have no target, or those of an enemy's piece, which go by its owner's tables.
    #[inline(never)]
    fn add_singly(
        &mut self,
        compiled: &CompiledAction,
        offer: &Offer,
        origins: Bitboard<N>,
    ) -> Result<()> {
        self.sieve.is_safe = compiled.action_rule.mover != Mover::Enemy && self.safety.is_calm();
        let mut starts = self.context.starts(compiled, offer, origins);
        starts.try_for_each(|start| {
            self.context.each_from(compiled, start, &mut self.sieve.visitor())
        })
    }

    /// Lists the moves that are in no doubt and at no risk, and sifts the others.
    #[inline(always)]
    fn add(
        &mut self,
        template: &Template,
        [quiet, captures]: [u64; 2],
        doubtful: u64,
        risky: u64,
    ) -> Result<()> {
        let targets = quiet | captures;
        let doubtful =
            targets & doubtful | quiet & template.doubtful[0] | captures & template.doubtful[1];
        match doubtful | targets & risky {
            0 => self.list(Group { targets, captures, ..template.group }),
            _ => self.sift(template, [targets, captures], doubtful, targets & risky)?,
        }
        Ok(())
    }

    #[inline(always)]
    fn list(&mut self, group: Group) {
        if group.targets != 0 {
            self.sieve.list.groups.push(group);
        }
    }

    /// Settles what the masks for check can, and asks the rules about the rest.
    #[inline(never)]
    fn sift(
        &mut self,
        template: &Template,
        [targets, captures]: [u64; 2],
        doubtful: u64,
        risky: u64,
    ) -> Result<()> {
        let mut group = Group { targets, captures, ..template.group };
        if template.aims_per_piece {
            group.targets = self.aimed(&group)?;
        }
        let (targets, doubtful, risky) =
            (group.targets, doubtful & group.targets, risky & group.targets);
        if group.is_parallel && risky != 0 {
            self.sift(template, [targets & !risky, captures], doubtful, 0)?;
            return Group { targets: risky, ..group }.actions().try_for_each(
                |Action { from, to, .. }| {
                    let group = Group::of_word(Action { from, ..group.first }, word_of(to), None);
                    self.sift(
                        &Template { group, ..*template },
                        [bit_of(to), captures],
                        doubtful,
                        risky,
                    )
                },
            );
        }
        let [possible, certain] = match risky {
            0 => [0, 0],
            _ => self.safety.exposure(self.context, template.relocates, &group, risky)?,
        };
        self.list(Group { targets: targets & !(doubtful | possible), ..group });
        match (doubtful | possible) & !(if template.heeds_check { certain } else { 0 }) {
            0 => Ok(()),
            targets => self.ask(Group { targets, ..group }, possible, template.may_repeat),
        }
    }

    /// The targets that lie in a region which depends on the piece, as in `to: origin().around()`.
    #[inline(never)]
    fn aimed(&self, group: &Group) -> Result<u64> {
        let (compiled, word) =
            (self.context.position.rules.compiled(group.first), word_of(group.first.to));
        let start = self.context.with(Action { to: Square::NONE, ..group.first });
        let targets = Bitboard::<N>::from_fn(|it| if it == word { group.targets } else { 0 });
        let aimed = || compiled.aim.among(&start, targets);
        Ok(self.context.position.rules.under(compiled.rule, aimed)?.0[word])
    }

    /// Lists each legal form of some moves. Those outside `risky` leave no royal piece in check.
    #[inline(never)]
    fn ask(&mut self, group: Group, risky: u64, may_repeat: bool) -> Result<()> {
        let (context, rules) = (self.context, &*self.context.position.rules);
        let (compiled, sieve) = (rules.compiled(group.first), &mut self.sieve);
        for sort in group.sorts() {
            for (is_safe, bits) in [(true, sort & !risky), (false, sort & risky)] {
                let Some(any) = group.any(bits) else { continue };
                (sieve.is_safe, sieve.may_repeat) = (is_safe, may_repeat);
                rules.under(compiled.rule, || match compiled.is_complete {
                    true => sieve.consider(context, context.plan(any), &group, bits),
                    false => Group { targets: bits, ..group }.actions().try_for_each(|action| {
                        context.arrive(compiled, action, &[], may_repeat, &mut sieve.visitor())
                    }),
                })?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn add_landings(&mut self, start: Action, aim: Bitboard<N>) -> Result<()> {
        let (context, rules) = (self.context, &*self.context.position.rules);
        let (compiled, start) = (rules.compiled(start), Action { to: Square::NONE, ..start });
        self.sieve.is_safe = false;
        rules.under(compiled.rule, || {
            for Landing { to, on_the_way } in
                self.landings.drain(..).filter(|it| aim.contains(it.to))
            {
                if !compiled.aims_per_piece || compiled.aim.contains(&context.with(start), to)? {
                    let action = arrival(compiled, start, to, &self.occupancy);
                    context.arrive(
                        compiled,
                        action,
                        &on_the_way,
                        true,
                        &mut self.sieve.visitor(),
                    )?;
                }
            }
            Ok(())
        })
    }
}
