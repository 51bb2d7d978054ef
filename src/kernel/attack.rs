//! What is attacked, and whether an action exposes a royal piece.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::action::Action;
use super::board::Square;
use super::edit::Upset;
use super::effort::Nested;
use super::fault::Result;
use super::piece::{Code, Piece, Side};
use super::position::Position;
use super::probes::Probe;
use super::region::Region;
use super::rule::Stage;
use super::scene::Scene;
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
        Scene::new(self, side).in_check()
    }
}

impl Scene<'_> {
    /// Whether the opponent could capture on a square. A piece about to move shields nothing.
    pub fn is_attacked(&self, square: Square) -> Result<bool> {
        let leaving = self.action.filter(|_| self.pending).and_then(Action::from);
        self.is_attacked_past(square, leaving)
    }

    fn is_attacked_past(&self, square: Square, leaving: Option<Square>) -> Result<bool> {
        let (position, rules) = (self.position, &*self.position.rules);
        let attacker =
            Scene { action: None, pending: false, beneath: false, legal: None, ..self.opposed() };
        let overlay = Overlay::new(position, [leaving, None], Square::NONE);
        if self.plain {
            for (index, route) in
                rules.book.routes.iter().enumerate().filter(|(_, route)| route.probed)
            {
                let strides = || {
                    route
                        .way
                        .gait
                        .iter()
                        .flat_map(|gait| &gait.strides)
                        .filter(|stride| stride.captures)
                };
                for from in position.squares_of(attacker.side, route.way.pieces) {
                    let mut reaches = false;
                    let is_open = |at| !overlay.is_taken(position, at);
                    strides().for_each(|stride| {
                        stride.walk(position.board(), attacker.side, from, is_open, |to| {
                            reaches |= to == square
                        })
                    });
                    if reaches && attacker.may_strike(index, from, square)? {
                        return Ok(true);
                    }
                }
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
        for &index in &rules.irregular_attacks {
            let needs_prey = rules.book.routes[index].way.takes.is_some()
                && (leaving.is_some() || !position.code(square).belongs_to(self.side));
            let is_struck = match needs_prey {
                true => self.with_piece_on(square, leaving, |position| {
                    Scene { position, ..attacker }.offers_strike(index, square)
                })?,
                false => attacker.offers_strike(index, square)?,
            };
            if is_struck {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Asks about a copy of the position in which one of the side's pieces stands on a square, since
    /// a rule that `takes` offers nothing without a victim. The piece is the one that is leaving, if
    /// there is one, and otherwise a royal one.
    #[cold]
    fn with_piece_on(
        &self,
        square: Square,
        leaving: Option<Square>,
        ask: impl FnOnce(&Position) -> Result<bool>,
    ) -> Result<bool> {
        let (mut position, rules) = (self.position.clone(), &self.position.rules);
        let mover = leaving.and_then(|from| position.lift(from)).map(|piece| piece.kind);
        let kind = mover.or(rules.royal_kinds.iter().chain(rules.schema().kinds.iter()).next());
        match kind.filter(|_| !position.is_hole(square)) {
            None => return Ok(false),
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
            Ok(route.way.from.contains(self, from)?
                && route
                    .way
                    .to
                    .as_ref()
                    .map_or(Ok(true), |region| region.contains(&self.considering(aiming), to))?
                && route.way.when.holds(&self.considering(Action { to, victim: to, ..aiming }))?)
        })
    }

    /// Whether any action of a route would take what stands on a square.
    #[cold]
    fn offers_strike(&self, index: usize, square: Square) -> Result<bool> {
        let _nested = Nested::enter()?;
        let rules = &self.position.rules;
        let route = &rules.book.routes[index];
        let mut struck = false;
        rules.under(route.rule, || {
            self.each_offer(index, &mut |scene, action, _| {
                let hits = match route.way.takes {
                    Some(_) => scene.victims()?.contains(square),
                    None => action.to == square,
                };
                struck = struck || (hits && route.way.when.holds(scene)?);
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

    pub fn in_check(&self) -> Result<bool> {
        for &square in &self.royals()? {
            if self.is_attacked_past(square, None)? && !self.is_sheltered(square)? {
                return Ok(true);
            }
        }
        Ok(false)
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
