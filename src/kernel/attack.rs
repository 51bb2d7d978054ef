//! What is attacked, and whether an action exposes a royal piece.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::action::Action;
use super::board::Square;
use super::context::Context;
use super::edit::Upset;
use super::effort::Nested;
use super::fault::Result;
use super::piece::{Code, Piece, Side};
use super::position::Position;
use super::probes::Probe;
use super::region::Region;
use super::rule::Stage;
use super::schema::set;
use super::squares::members;

/// A move that is imagined, not played.
#[derive(Clone, Copy)]
struct Overlay {
    vacated: [Square; 2],
    filled: Square,
}

impl Overlay {
    #[inline]
    fn new(position: &Position, left: [Option<Square>; 2], filled: Square) -> Self {
        let opened = |square: Option<Square>| {
            square.filter(|&square| !position.set_has(set::COVERED, square))
        };
        Self { vacated: left.map(|square| opened(square).unwrap_or(Square::NONE)), filled }
    }

    #[inline]
    fn is_taken(self, position: &Position, square: Square) -> bool {
        square == self.filled || !(position.is_open(square) || self.vacated.contains(&square))
    }
}

impl Position {
    /// Visits each line on which a piece stands that could attack `target` if the way were right.
    #[inline]
    pub(super) fn each_probe<B>(
        &self,
        attacker: Side,
        target: Square,
        mut visit: impl FnMut(Square, &Probe, &[Square]) -> ControlFlow<B>,
    ) -> Result<Option<B>> {
        let probes = self.tables.probes(&self.rules, attacker, target)?;
        for square in members(
            self.set(attacker.index()).iter().zip(&probes.reach).map(|(own, reach)| own & reach),
        ) {
            let (source, kind) = (&probes.sources[square.index()], self.code(square).kind());
            if !source.kinds.contains(kind) {
                continue;
            }
            for probe in probes.from(source) {
                if probe.kinds.contains(kind)
                    && (probe.mark == 0 || self.marks_at(square) & probe.mark != 0)
                    && let ControlFlow::Break(found) = visit(square, probe, probes.gates(probe))
                {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    pub fn in_check(&self, side: Side) -> Result<bool> {
        Context::new(self, side).in_check()
    }
}

impl Context<'_> {
    /// Whether the opponent could capture on a square. A piece about to move shields nothing.
    pub fn is_attacked(&self, square: Square) -> Result<bool> {
        let leaving = self.action.filter(|_| self.pending).and_then(Action::from);
        self.is_attacked_past(square, leaving)
    }

    fn is_attacked_past(&self, square: Square, leaving: Option<Square>) -> Result<bool> {
        let (position, rules) = (self.position, &*self.position.rules);
        let attacker = self.attacking();
        let overlay = Overlay::new(position, [leaving, None], Square::NONE);
        if self.plain {
            if attacker.find_attacker(square, overlay)?.is_some() {
                return Ok(true);
            }
        } else {
            let struck = position.each_probe(attacker.side, square, |from, probe, gates| {
                if !probe.passes(gates, |gate| overlay.is_taken(position, gate)) {
                    return ControlFlow::Continue(());
                }
                match if probe.certain {
                    Ok(true)
                } else {
                    attacker.may_strike(probe.route.into(), from, square)
                } {
                    Ok(false) => ControlFlow::Continue(()),
                    answer => ControlFlow::Break(answer),
                }
            })?;
            if let Some(answer) = struck {
                return answer;
            }
        }
        Ok(!rules.irregular_attacks.is_empty() && self.irregular_attack(square, leaving)?.is_some())
    }

    /// A piece that attacks a square, for an explanation. An attack by no piece gives `None` too.
    pub fn attacker_of(&self, square: Square) -> Result<Option<Square>> {
        let leaving = self.action.filter(|_| self.pending).and_then(Action::from);
        let overlay = Overlay::new(self.position, [leaving, None], Square::NONE);
        match self.attacking().find_attacker(square, overlay)? {
            None => Ok(self.irregular_attack(square, leaving)?.and_then(Action::from)),
            found => Ok(found),
        }
    }

    /// The opponent's view, with no action in question.
    fn attacking(&self) -> Self {
        Context { action: None, pending: false, beneath: false, legal: None, ..self.opposed() }
    }

    /// Finds one of the side's own pieces that attacks a square, without the tables.
    fn find_attacker(&self, square: Square, overlay: Overlay) -> Result<Option<Square>> {
        let position = self.position;
        let is_open = |at| !overlay.is_taken(position, at);
        for (index, route) in
            position.rules.book.routes.iter().enumerate().filter(|(_, it)| it.probed)
        {
            for from in position.squares_of(self.side, route.action_rule.pieces) {
                let (strides, mut reaches) =
                    (route.action_rule.gait.iter().flat_map(|gait| &gait.strides), false);
                for stride in strides.filter(|stride| stride.captures) {
                    stride.walk(position.board(), self.side, from, is_open, |to| {
                        reaches |= to == square
                    });
                }
                if reaches && self.may_strike(index, from, square)? {
                    return Ok(Some(from));
                }
            }
        }
        Ok(None)
    }

    /// An action of the opponent's that attacks a square in a way that no table describes.
    #[cold]
    fn irregular_attack(&self, square: Square, leaving: Option<Square>) -> Result<Option<Action>> {
        let (position, attacker) = (self.position, self.attacking());
        for &index in &position.rules.irregular_attacks {
            let needs_prey = position.rules.book.routes[index].action_rule.takes.is_some()
                && (leaving.is_some() || !position.code(square).belongs_to(self.side));
            let found = match needs_prey {
                true => self.with_piece_on(square, leaving, |position| {
                    Context { position, ..attacker }.offers_strike(index, square)
                })?,
                false => attacker.offers_strike(index, square)?,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Asks about a copy of the position in which one of the side's pieces stands on a square, since
    /// a rule that `takes` offers nothing without a victim. The piece is the one that is leaving, if
    /// there is one, and otherwise a royal one.
    #[cold]
    fn with_piece_on(
        &self,
        square: Square,
        leaving: Option<Square>,
        ask: impl FnOnce(&Position) -> Result<Option<Action>>,
    ) -> Result<Option<Action>> {
        let (mut position, rules) = (self.position.clone(), &self.position.rules);
        let mover = leaving.and_then(|from| position.lift(from)).map(|piece| piece.kind);
        let kind = mover.or(rules.royal_kinds.iter().chain(rules.schema().kinds.iter()).next());
        match kind.filter(|_| !position.is_hole(square)) {
            None => return Ok(None),
            Some(_) if position.code(square).belongs_to(self.side) => {}
            Some(kind) => position.put(square, Piece::new(Some(self.side), kind))?,
        }
        ask(&position)
    }

    /// Whether a route's regions and condition allow a capture that its gait reaches.
    #[cold]
    fn may_strike(&self, index: usize, from: Square, to: Square) -> Result<bool> {
        let _nested = Nested::enter()?;
        let rules = &self.position.rules;
        let route = &rules.book.routes[index];
        let aiming = Action::new(index, self.side, self.position.code(from).kind(), from);
        rules.under(route.rule, || {
            Ok(route.action_rule.from.contains(self, from)?
                && route
                    .action_rule
                    .to
                    .as_ref()
                    .map_or(Ok(true), |region| region.contains(&self.considering(aiming), to))?
                && route.action_rule.when.holds(&self.considering(Action {
                    to,
                    victim: to,
                    ..aiming
                }))?)
        })
    }

    /// An action of a route that would take what stands on a square.
    #[cold]
    fn offers_strike(&self, index: usize, square: Square) -> Result<Option<Action>> {
        let _nested = Nested::enter()?;
        let rules = &self.position.rules;
        let route = &rules.book.routes[index];
        let mut struck = None;
        rules.under(route.rule, || {
            self.each_offer(index, &mut |context, action, _| {
                let hits = match route.action_rule.takes {
                    Some(_) => context.victims()?.contains(square),
                    None => action.to == square,
                };
                if struck.is_none() && hits && route.action_rule.when.holds(context)? {
                    struck = Some(action);
                }
                Ok(())
            })
        })?;
        Ok(struck)
    }

    /// Whether a royal piece would be in check on a square.
    pub(super) fn is_threatened(&self, square: Square) -> Result<bool> {
        Ok(self.is_attacked(square)? && !self.is_sheltered(square)?)
    }

    fn is_sheltered(&self, square: Square) -> Result<bool> {
        for shelter in &self.position.rules.book.shelters {
            let _nested = Nested::enter()?;
            if shelter.contains(self, square)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Where the side's royal pieces stand.
    #[inline(always)]
    pub(super) fn royals(&self) -> Result<SmallVec<[Square; 4]>> {
        let (position, rules) = (self.position, &*self.position.rules);
        let (mut royals, mut region) = (SmallVec::new(), &rules.royal);
        if let Region::If(condition, inner) = region {
            if !Nested::enter().and_then(|_nested| condition.holds(self))? {
                return Ok(royals);
            }
            region = inner;
        }
        for square in position.squares_of(self.side, rules.royal_kinds) {
            if matches!(region, Region::Kinds(_))
                || Nested::enter().and_then(|_nested| region.contains(self, square))?
            {
                royals.push(square);
            }
        }
        Ok(royals)
    }

    #[inline]
    pub fn in_check(&self) -> Result<bool> {
        Ok(self.checked_royal()?.is_some())
    }

    /// Where one of the side's royal pieces stands in check.
    pub fn checked_royal(&self) -> Result<Option<Square>> {
        for &square in &self.royals()? {
            if self.is_attacked_past(square, None)? && !self.is_sheltered(square)? {
                return Ok(Some(square));
            }
        }
        Ok(None)
    }

    /// Whether the side is in check once the action has passed `stage`.
    pub(super) fn exposes(&self, stage: Stage) -> Result<bool> {
        match self.exposes_at_a_glance(stage)? {
            Some(answer) => Ok(answer),
            None => self.look_ahead(Some(stage), |after| after.in_check()),
        }
    }

    fn exposes_at_a_glance(&self, stage: Stage) -> Result<Option<bool>> {
        let (position, rules) = (self.position, &*self.position.rules);
        let Some(action) = self.action.filter(|action| {
            self.pending && !self.plain && action.side == self.side && action.to().is_some()
        }) else {
            return Ok(None);
        };
        let landing = match rules.plan(action).upsets[stage as usize] {
            Upset::None => action.to,
            Upset::Mover => position.board().twin(action.to),
            Upset::Any => return Ok(None),
        };
        let displaced = position.code(landing);
        if landing != action.to
            && displaced != Code::EMPTY
            && (!displaced.is_piece() || rules.royal_kinds.contains(displaced.kind()))
        {
            return Ok(None);
        }
        let overlay = Overlay::new(position, [action.from(), action.victim()], landing);
        for &royal in &self.royals()? {
            let target = if royal == action.from { landing } else { royal };
            let certain =
                position.each_probe(self.side.opponent(), target, |from, probe, gates| {
                    match ![action.victim, landing].contains(&from)
                        && probe.passes(gates, |gate| overlay.is_taken(position, gate))
                    {
                        true => ControlFlow::Break(probe.certain),
                        false => ControlFlow::Continue(()),
                    }
                })?;
            if let Some(certain) = certain {
                return Ok((certain && rules.book.shelters.is_empty()).then_some(true));
            }
        }
        Ok(Some(false))
    }
}
