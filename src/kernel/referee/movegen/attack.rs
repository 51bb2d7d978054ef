//! Whether a square is attacked.

use std::ops::ControlFlow;

use super::context::Context;
use super::position::Position;
use crate::fault::Result;
use crate::kernel::board::{Side, Square, Squares, with_width};
use crate::kernel::effort::Nested;
use crate::kernel::referee::compile::{Attack, CompiledAction};
use crate::kernel::state::{Action, Details, Piece};

impl Context<'_> {
    /// Whether the opponent could capture on a square. A piece that is about to move shields nothing.
    pub fn is_attacked(&self, square: Square) -> Result<bool> {
        Ok(self.attack_on(square, self.leaving())?.is_some())
    }

    /// The square of a piece that attacks a square, for an explanation.
    pub fn attacker_of(&self, square: Square) -> Result<Option<Square>> {
        Ok(self.attack_on(square, self.leaving())?.and_then(Square::some))
    }

    fn leaving(&self) -> Option<Square> {
        self.action.filter(|_| self.pending).and_then(Action::from)
    }

    /// Where some attack on a square comes from, which is [`Square::NONE`] if no piece makes it.
    pub(super) fn attack_on(
        &self,
        square: Square,
        leaving: Option<Square>,
    ) -> Result<Option<Square>> {
        for attacker in self.opposed() {
            let attacker = Context { beneath: false, legal: None, ..attacker.without_action() };
            let gone = leaving.unwrap_or(Square::NONE);
            let mut found = match self.is_reference {
                true => attacker.reference_attack(square, gone)?,
                false => attacker.table_attack(square, gone)?,
            };
            if found.is_none() && !self.position.rules.irregular_attacks.is_empty() {
                found = attacker.irregular_attack(self.side, square, leaving)?;
            }
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    #[inline]
    fn table_attack(&self, square: Square, leaving: Square) -> Result<Option<Square>> {
        let (position, table) = (self.position, self.attack_table(self.side, square)?);
        let found = with_width!(position.width(), N => table.each(position, (self.side, &[leaving]), |attack, occupancy| {
            let is_real = || if attack.is_unconditional { Ok(true) } else { self.is_real(attack, square, leaving) };
            match attack.is_open::<N>(occupancy).then(is_real) {
                None | Some(Ok(false)) => ControlFlow::Continue(()),
                Some(answer) => ControlFlow::Break(answer.map(|_| attack.from)),
            }
        }));
        found.transpose()
    }

    #[cold]
    fn is_real(&self, attack: &Attack, square: Square, leaving: Square) -> Result<bool> {
        let mut victims = Squares::of(square);
        for barrier in attack.barriers.iter().filter(|it| it.captures) {
            victims.0[barrier.word] |= barrier.squares;
        }
        let is_there = |it: Square| it == square || (it != leaving && !self.position.is_open(it));
        let compiled = &self.position.rules.sorted.actions[usize::from(attack.action_rule)];
        self.may_attack(compiled, attack.from, attack.to, victims.filter(|it| Ok(is_there(it)))?)
    }

    /// Whether the regions and the condition of a rule allow a capture that its gait can make.
    pub(super) fn may_attack(
        &self,
        compiled: &CompiledAction,
        from: Square,
        to: Square,
        victims: Squares,
    ) -> Result<bool> {
        let _nested = Nested::enter()?;
        let start =
            Action::new(compiled.index, self.side, self.position.occupant(from).kind(), from);
        let details = Details { victims: victims.iter().collect(), ..Details::default() };
        let capture = Action { to, ..start }.capturing(&details.victims);
        self.position.rules.under(compiled.rule, || {
            Ok(compiled.action_rule.from.contains(self, from)?
                && compiled.aim.contains(&self.considering(start, None), to)?
                && compiled.action_rule.when.holds(&self.considering(capture, Some(&details)))?)
        })
    }

    /// Finds an attack that no table describes, by generating the actions of the rules that have such.
    #[cold]
    fn irregular_attack(
        &self,
        defender: Side,
        square: Square,
        leaving: Option<Square>,
    ) -> Result<Option<Square>> {
        let (position, rules) = (self.position, &self.position.rules);
        let occupant = position.occupant(square);
        let has_victim = leaving.is_none() && occupant.belongs_to(defender);
        let has_zone =
            has_victim && rules.royal_kinds.contains(occupant.kind()) && !self.is_reference;
        for (index, threat_zone) in &rules.irregular_attacks {
            if has_zone && !threat_zone.contains(self, square)? {
                continue;
            }
            let found = if has_victim || !rules.sorted.actions[*index].action_rule.needs_victims() {
                self.capture_by_rule(*index, square)?
            } else if let Some(position) = &with_victim(position, defender, square, leaving)? {
                Context { position, ..*self }.capture_by_rule(*index, square)?
            } else {
                None
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The origin of an action of one rule that would capture what stands on a square.
    fn capture_by_rule(&self, index: usize, square: Square) -> Result<Option<Square>> {
        let (_nested, rules) = (Nested::enter()?, &self.position.rules);
        let compiled @ CompiledAction { rule, action_rule, .. } = &rules.sorted.actions[index];
        let mut found = None;
        let mut visit = |context: &Context<'_>, action: Action, _| {
            let hits = context.victims().any(|victim| victim == square)
                || (action.to == square && !action_rule.needs_victims());
            if found.is_none() && hits && action_rule.when.holds(context)? {
                found = Some(action.from);
            }
            Ok(())
        };
        rules.under(*rule, || self.each_candidate(compiled, &mut visit))?;
        Ok(found)
    }
}

/// A copy of a position in which a side has a piece on a square, for the rules that need a victim to
/// be there. It is the piece that is leaving if there is one, and otherwise a royal one.
fn with_victim(
    position: &Position,
    side: Side,
    square: Square,
    leaving: Option<Square>,
) -> Result<Option<Position>> {
    let (mut position, rules) = (position.clone(), &position.rules);
    let mover = leaving.and_then(|from| position.lift(from)).map(|piece| piece.kind);
    let kind = mover.or(rules.royal_kinds.iter().chain(rules.schema().kinds.iter()).next());
    match kind.filter(|_| !position.is_hole(square)) {
        None => return Ok(None),
        Some(_) if position.occupant(square).belongs_to(side) => {}
        Some(kind) => position.put(square, Piece::new(Some(side), kind))?,
    }
    Ok(Some(position))
}
