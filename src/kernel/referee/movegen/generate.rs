//! The legal actions, found a set at a time.
//!
//! The generator goes through the side's [`PieceTable`]s. A piece's targets come from its move table as
//! a set. Most are legal as they stand, and go into the list as one [`Group`]. Only those that the
//! table's offer calls doubtful, or that the [masks for check](Safety) cannot settle, go through the
//! [`Sieve`].

use std::hint::cold_path;

use multiversion::multiversion;

use super::candidates::Candidates;
use super::context::Context;
use super::list::{ActionList, Group};
use super::lookahead::LastLook;
use super::position::Position;
use super::safety::Safety;
use super::sieve::{Sieve, Wanted};
use crate::fault::Result;
use crate::kernel::board::{Bitboard, Side, Square, members, with_width};
use crate::kernel::referee::compile::{CompiledAction, Doubts, Moves, PieceTable, Reach, Shift};
use crate::kernel::referee::rules::{Mover, Region};
use crate::kernel::state::{Action, Occupancy};

impl Position {
    /// Adds the legal actions of each side that may act.
    #[inline(always)]
    pub(in crate::kernel) fn generate(&self, list: &mut ActionList, wanted: Wanted) -> Result<()> {
        if self.is_simultaneous() {
            cold_path();
            return self.sides().iter().try_for_each(|side| self.generate_for(side, list, wanted));
        }
        self.generate_for(self.flow.side, list, wanted)
    }

    #[inline(always)]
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
    /// Where the actions of the rule that was asked last may start and end, with its index.
    bounds: Option<(usize, [Bitboard<N>; 2])>,
    /// The masks that were worked out last, with their [number](PieceTable::masks_number).
    masks: Option<(usize, Masks<N>)>,
}

/// Where some moves start: on one square, or each so many bits before its target.
type Start = (Square, Option<isize>);

/// What a position makes of an offer.
#[derive(Clone, Copy)]
struct Masks<const N: usize> {
    /// Where a quiet move can end, and where a capture can.
    ends: [Bitboard<N>; 2],
    doubts: Doubts<N>,
}

/// Where the processor has them, its wide registers hold a whole set of a large board.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"), attrs(inline(never)))]
fn run<const N: usize>(
    position: &Position,
    side: Side,
    list: &mut ActionList,
    wanted: Wanted,
) -> Result<()> {
    let last_look = Some(&LastLook::default());
    let context = &Context { last_look, ..Context::new(position, side).without_action() };
    let (occupancy, own) = (position.occupancy::<N>(side), position.bitboard(side.index()));
    let (sieve, safety) = (Sieve::new(list, wanted), Safety::default());
    let mut generator = Generator { context, sieve, safety, occupancy, bounds: None, masks: None };
    generator.safety.survey(context)?;
    for table in context.schedule()? {
        let pieces = table.pieces(position);
        match &table.doubts {
            _ if wanted == Wanted::Captures && table.is_quiet => {}
            Some(_) if (pieces & own).is_empty() => {}
            Some(doubts) => generator.add_pieces(
                table,
                pieces & own,
                doubts,
                &occupancy,
                [occupancy.empty, occupancy.enemies],
            )?,
            None if table.is_idle(position, pieces & own) => {}
            None => {
                cold_path();
                generator.add_varying(table, pieces)?
            }
        }
    }
    generator.sieve.finish(context)
}

impl<const N: usize> Generator<'_, N> {
    /// Adds the moves of some pieces to some free squares, and their captures of some prey.
    #[inline(always)]
    fn add_pieces(
        &mut self,
        table: &PieceTable<N>,
        origins: Bitboard<N>,
        doubts: &Doubts<N>,
        occupancy: &Occupancy<N>,
        [mut free, prey]: [Bitboard<N>; 2],
    ) -> Result<()> {
        if self.sieve.wanted == Wanted::Captures
            && table.is_ordinary
            && (origins & doubts.origins).is_empty()
        {
            free = free & doubts.targets.quiet;
        }
        if let Some(shifts) = &table.shifts {
            return self.add_shifts((table, shifts), origins, doubts, occupancy, [free, prey]);
        }
        // Borrowed words leave the loop's own state in registers.
        for from in members(origins.0.iter().copied()) {
            let moves = self.context.moves(&table.moves, &table.start, from)?;
            if moves.is_particular {
                cold_path();
                self.add_particular(table, doubts, (from, moves), [free, prey])?;
                continue;
            }
            let targets = moves.plain_reach(occupancy.empty).among(free, prey);
            if targets.is_empty() {
                continue;
            }
            let is_settled = !(moves.may_repeat
                || (doubts.origins | self.safety.pinned).contains(from))
                && (targets & (doubts.targets.among(free, prey) | self.safety.hurdles)).is_empty();
            if is_settled {
                self.list(table, (from, None), targets, prey);
            } else {
                cold_path();
                self.sift(table, doubts, from, targets, moves.may_repeat)?;
            }
        }
        Ok(())
    }

    /// As [`add_pieces`](Self::add_pieces), for all the pieces at once.
    #[inline(always)]
    fn add_shifts(
        &mut self,
        (table, shifts): (&PieceTable<N>, &[Shift<N>]),
        origins: Bitboard<N>,
        doubts: &Doubts<N>,
        &Occupancy { empty, enemies, .. }: &Occupancy<N>,
        [free, prey]: [Bitboard<N>; 2],
    ) -> Result<()> {
        let unsettled = match (origins & (doubts.origins | self.safety.pinned)).is_empty() {
            true => doubts.targets.among(free, prey) | self.safety.hurdles,
            false => Bitboard::FULL,
        };
        let mut jumpers = Bitboard::EMPTY;
        for shift in shifts {
            if shift.jumps {
                jumpers = jumpers | shift.capturers(origins, empty, enemies);
                continue;
            }
            let open = shift.gate.map_or(Bitboard::FULL, |gate| empty.rotated(gate));
            let targets = origins.rotated(shift.offset) & open & shift.targets.among(free, prey);
            if (targets & unsettled).is_empty() {
                self.list(table, (Square::NONE, Some(shift.offset)), targets, prey);
            } else {
                cold_path();
                self.sift_shift(table, doubts, shift.offset, targets)?;
            }
        }
        if jumpers.is_empty() { Ok(()) } else { self.add_jumps(table, shifts, jumpers) }
    }

    /// Adds the jumps of some pieces. Only those that might capture again have their chains walked.
    #[inline(never)]
    fn add_jumps(
        &mut self,
        table: &PieceTable<N>,
        shifts: &[Shift<N>],
        jumpers: Bitboard<N>,
    ) -> Result<()> {
        let (Occupancy { empty, enemies, .. }, context) = (self.occupancy, self.context);
        let jumps = || shifts.iter().filter_map(|it| Some((it, it.gate.filter(|_| it.jumps)?)));
        let mut chained = if table.jumps_plainly { Bitboard::EMPTY } else { jumpers };
        for (jump, gate) in jumps() {
            let ends = jump.capturers(jumpers, empty, enemies).rotated(jump.offset);
            let is_back = |it: &Shift<N>| {
                (it.offset, it.gate, it.jumps) == (-jump.offset, Some(gate - jump.offset), true)
            };
            let further = shifts
                .iter()
                .filter(|it| !is_back(it))
                .map(|it| it.capturers(ends, empty | jumpers, enemies));
            chained =
                chained | further.fold(ends & enemies, |all, it| all | it).rotated(-jump.offset);
        }
        for (jump, gate) in jumps() {
            for from in jump.capturers(jumpers - chained, empty, enemies).iter() {
                let [to, victim] = [jump.offset, jump.offset - gate]
                    .map(|it| Square::new(from.index().wrapping_add_signed(it)));
                let action = Action { from, to, victim, ..table.start };
                self.sieve.visitor(false, false)(&context.with(action), action)?;
            }
        }
        if chained.is_empty() { Ok(()) } else { self.add_landings(&table.start, chained) }
    }

    /// As [`add_pieces`](Self::add_pieces), for one piece whose moves depend on whose pieces are in its way.
    #[inline(never)]
    fn add_particular(
        &mut self,
        table: &PieceTable<N>,
        doubts: &Doubts<N>,
        (from, moves): (Square, &Moves<N>),
        [free, prey]: [Bitboard<N>; 2],
    ) -> Result<()> {
        let mut lands = false;
        let targets = moves.reach(&self.occupancy, |_| lands = true).among(free, prey);
        if !targets.is_empty() {
            self.sift(table, doubts, from, targets, moves.may_repeat)?;
        }
        if lands { self.add_landings(&table.start, Bitboard::of(from)) } else { Ok(()) }
    }

    /// Lists some moves of a table. They are [placed](Group::place) once they are in the list, as an
    /// action that is copied whole costs far less than one that is put together.
    #[inline(always)]
    fn list(
        &mut self,
        table: &PieceTable<N>,
        (from, offset): Start,
        targets: Bitboard<N>,
        prey: Bitboard<N>,
    ) {
        for word in 0..N {
            let (targets, captures) = (targets.0[word], targets.0[word] & prey.0[word]);
            if targets != 0 {
                let group = Group { targets, captures, ..Group::single(table.start) };
                self.sieve.list.groups.push_mut(group).place(from, offset, word);
            }
        }
    }

    /// Asks the rules about some moves of a table. Those outside `risky` leave no royal piece in check.
    #[inline(never)]
    fn ask(
        &mut self,
        table: &PieceTable<N>,
        (from, offset): Start,
        [asked, risky]: [Bitboard<N>; 2],
        may_repeat: bool,
    ) -> Result<()> {
        let prey = self.prey(table);
        for word in (0..N).filter(|&word| asked.0[word] != 0) {
            let (targets, captures) = (asked.0[word], asked.0[word] & prey.0[word]);
            let group = &mut Group { targets, captures, ..Group::single(table.start) };
            self.sieve.ask(
                self.context,
                *group.place(from, offset, word),
                risky.0[word],
                may_repeat,
            )?;
        }
        Ok(())
    }

    /// Adds the actions of a table whose regions depend on the position, or that has no gait.
    #[inline(never)]
    fn add_varying(&mut self, table: &PieceTable<N>, pieces: Bitboard<N>) -> Result<()> {
        let (context, rules) = (self.context, &*self.context.position.rules);
        let compiled @ CompiledAction { action_rule: rule, .. } = rules.compiled(table.start);
        if self.sieve.has_enough()? {
            return Ok(());
        }
        rules.under(
            compiled.rule,
            #[inline(always)]
            || {
                let [origins, aim] = match self.bounds {
                    _ if table.is_bounded => {
                        [context.movers(Mover::Own), context.position.tables.all.resized()]
                    }
                    Some((index, bounds)) if index == compiled.index => bounds,
                    _ => self.bounds.insert((compiled.index, self.bounds(compiled, pieces)?)).1,
                };
                let origins = origins & pieces;
                if aim.is_empty() || rule.starts_on_board() && origins.is_empty() {
                    return Ok(());
                }
                let mut starts =
                    origins.iter().chain((!rule.starts_on_board()).then_some(Square::NONE));
                if !rule.has_target() || rule.mover == Mover::Enemy {
                    // An enemy's piece goes by its owner's tables.
                    let is_safe = rule.mover != Mover::Enemy && self.safety.is_calm();
                    let mut visit = self.sieve.visitor(is_safe, rule.has_target());
                    let mut candidates = Candidates::new(compiled, &mut visit);
                    return starts.try_for_each(|from| {
                        candidates.of(context, Action { from, ..table.start })
                    });
                }
                let Masks { ends, doubts } = match self.masks {
                    Some((number, masks)) if number == table.masks_number => masks,
                    _ => {
                        self.masks.insert((table.masks_number, self.masks(compiled, table, aim)?)).1
                    }
                };
                // Hurdles tell nothing about a piece that may not end up on its target.
                if table.offer.relocates && !self.safety.hurdles.is_empty() {
                    self.safety.pinned = Bitboard::FULL;
                }
                let (targets, may_repeat) = (ends[0] | ends[1], !compiled.rivals.is_empty());
                match rule.gait {
                    Some(_) => self.add_pieces(table, origins, &doubts, &{ self.occupancy }, ends),
                    None => starts
                        .try_for_each(|from| self.sift(table, &doubts, from, targets, may_repeat)),
                }
            },
        )
    }

    /// Where a rule's actions may start, and where they may end. That is nowhere if it has none.
    #[inline(always)]
    fn bounds(&self, compiled: &CompiledAction, of_table: Bitboard<N>) -> Result<[Bitboard<N>; 2]> {
        let (context, rule) = (self.context, &compiled.action_rule);
        let is_none = |pieces: Bitboard<N>| rule.starts_on_board() && pieces.is_empty();
        let pieces = if compiled.offers.len() == 1 {
            of_table
        } else {
            context.position.of_kinds(rule.pieces)
        };
        let pieces = pieces & context.movers(rule.mover);
        if is_none(pieces) || !compiled.position_condition.holds(context)? {
            return Ok([Bitboard::EMPTY; 2]);
        }
        let origins = rule.from.among(context, pieces)?;
        let aim =
            if compiled.aims_per_piece || is_none(origins) { &Region::All } else { &compiled.aim };
        Ok([origins, aim.bitboard(context)?])
    }

    #[inline(never)]
    fn masks(
        &self,
        compiled: &CompiledAction,
        table: &PieceTable<N>,
        aim: Bitboard<N>,
    ) -> Result<Masks<N>> {
        let (context, rule, offer) = (self.context, &compiled.action_rule, &table.offer);
        let free = if rule.onto.is_some() { aim } else { aim & self.occupancy.empty };
        let (free, prey) = (offer.possible.among(context, free)?, aim & self.prey(table));
        let within = |region: &Region, among| match region.is_nowhere() {
            _ if compiled.aims_per_piece => Ok(Bitboard::FULL),
            true => Ok(Bitboard::EMPTY),
            false => region.among(context, among),
        };
        let targets = Reach {
            quiet: within(&offer.doubtful[0], free)?,
            captures: within(&offer.doubtful[1], prey)?,
        };
        let origins = within(&offer.doubtful_origins, context.movers(rule.mover))?;
        Ok(Masks { ends: [free, prey], doubts: Doubts { origins, targets } })
    }

    /// The squares on which a table's moves would capture.
    #[inline(always)]
    fn prey(&self, table: &PieceTable<N>) -> Bitboard<N> {
        if table.captures { self.occupancy.enemies } else { Bitboard::EMPTY }
    }

    /// Lists one piece's moves as far as the masks for check settle them, and asks the rules about the rest.
    #[inline(never)]
    fn sift(
        &mut self,
        table: &PieceTable<N>,
        doubts: &Doubts<N>,
        from: Square,
        mut targets: Bitboard<N>,
        may_repeat: bool,
    ) -> Result<()> {
        targets = self.safety.answers(&table.offer, Bitboard::of(from), targets);
        if targets.is_empty() {
            return Ok(());
        }
        let rules = &*self.context.position.rules;
        let compiled = rules.compiled(table.start);
        // This comes before check, as a rule with no gait has the whole board for its targets until then.
        if compiled.aims_per_piece {
            let context = &self.context.with(Action { from, ..table.start });
            targets = rules.under(compiled.rule, || compiled.aim.among(context, targets))?;
        }
        let [possible, certain] =
            self.safety.exposure(self.context, &table.offer, from, targets)?;
        let prey = self.prey(table);
        let asked = match may_repeat || doubts.origins.contains(from) {
            true => targets,
            false => doubts.targets.among(targets - prey, targets & prey) | possible,
        };
        self.list(table, (from, None), targets - asked, prey);
        let asked = if table.offer.heeds_check { asked - certain } else { asked };
        if asked.is_empty() {
            Ok(())
        } else {
            self.ask(table, (from, None), [asked, possible], may_repeat)
        }
    }

    /// As [`sift`](Self::sift), for the moves of a shift. Those that are risky are taken one by one.
    #[inline(never)]
    fn sift_shift(
        &mut self,
        table: &PieceTable<N>,
        doubts: &Doubts<N>,
        offset: isize,
        targets: Bitboard<N>,
    ) -> Result<()> {
        let targets = self.safety.answers(&table.offer, targets.rotated(-offset), targets);
        let prey = self.prey(table);
        let risky = targets & (self.safety.pinned.rotated(offset) | self.safety.hurdles);
        let safe = targets - risky;
        let asked =
            doubts.targets.among(safe - prey, safe & prey) | safe & doubts.origins.rotated(offset);
        self.list(table, (Square::NONE, Some(offset)), safe - asked, prey);
        self.ask(table, (Square::NONE, Some(offset)), [asked, Bitboard::EMPTY], false)?;
        risky.iter().try_for_each(|to| {
            let from = Square::new(to.index().wrapping_add_signed(-offset));
            self.sift(table, doubts, from, Bitboard::of(to), false)
        })
    }

    /// Adds those moves of some pieces that no set of targets can stand for.
    #[cold]
    #[inline(never)]
    fn add_landings(&mut self, &start: &Action, origins: Bitboard<N>) -> Result<()> {
        let (context, rules) = (self.context, &*self.context.position.rules);
        let (compiled, mut visit) = (rules.compiled(start), self.sieve.visitor(false, true));
        let mut candidates = Candidates::new(compiled, &mut visit);
        origins.iter().try_for_each(|from| {
            let start = Action { from, ..start };
            rules.under(compiled.rule, || candidates.moves::<N>(context, start, false).map(drop))
        })
    }
}
