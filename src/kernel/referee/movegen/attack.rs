//! Whether a square is attacked.

use std::ops::ControlFlow;

use super::candidates::Candidates;
use super::context::Context;
use super::position::Position;
use crate::fault::Result;
use crate::kernel::board::{Bitboard, Side, Square, Squares, with_width};
use crate::kernel::effort::Nested;
use crate::kernel::referee::compile::{Attack, CompiledAction};
use crate::kernel::state::{Action, Details, Piece};

impl Context<'_> {
    /// Whether the opponent could capture on a square. A piece that is about to move shields nothing.
    pub fn is_attacked(&self, square: Square) -> Result<bool> {
        let leaving = self.action.filter(|_| self.pending).map_or(Square::NONE, |it| it.from);
        with_width!(self.position.width(), N => Ok(self.attack_without::<N>(square, leaving)?.is_some()))
    }

    /// Where some attack on a square comes from, which is [`Square::NONE`] if no piece makes it.
    #[inline]
    pub fn attack_without<const N: usize>(
        &self,
        square: Square,
        leaving: Square,
    ) -> Result<Option<Square>> {
        let position = self.position;
        for side in position.opponents(self.side).iter() {
            let mut found = self.table_attack::<N>(side, square, leaving)?;
            if found.is_none() && !position.rules.irregular_attacks.is_empty() {
                let attacker = Context::new(position, side).without_action();
                found = attacker.irregular_attack(self.side, square, leaving.some())?;
            }
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The origin of one of a side's attacks, of those that its tables have.
    #[inline(always)]
    pub fn table_attack<const N: usize>(
        &self,
        side: Side,
        square: Square,
        leaving: Square,
    ) -> Result<Option<Square>> {
        let (position, table) = (self.position, self.position.attack_table::<N>(side, square)?);
        let attackers = table.attackers(position, side, Bitboard::of(leaving));
        if attackers.is_empty() {
            return Ok(None);
        }
        let found = table.each_open(position, (side, attackers, Bitboard::of(leaving)), |attack| {
            let is_real =
                || Context::new(position, side).without_action().is_real(attack, square, leaving);
            match if attack.is_unconditional { Ok(true) } else { is_real() } {
                Ok(false) => ControlFlow::Continue(()),
                answer => ControlFlow::Break(answer.map(|_| attack.from)),
            }
        });
        found.transpose()
    }

    #[cold]
    fn is_real<const N: usize>(
        &self,
        attack: &Attack<N>,
        square: Square,
        leaving: Square,
    ) -> Result<bool> {
        let captures = attack.barrier.particular.iter().filter(|it| it.captures).map(|it| it.at);
        let victims = captures.filter(|&it| it != leaving && !self.position.is_open(it));
        let compiled = &self.position.rules.sorted.actions[usize::from(attack.action_rule)];
        self.may_attack(compiled, attack.from, attack.to, victims.chain([square]).collect())
    }

    /// Whether the regions and the condition of a rule allow a capture that its gait can make.
    pub fn may_attack(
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
        let has_victim = leaving.is_none() && occupant.side() == Some(defender);
        let has_zone = has_victim && rules.royal_kinds.contains(occupant.kind());
        for (index, threat_zone) in &rules.irregular_attacks {
            if has_zone && !threat_zone.contains(self, square)? {
                continue;
            }
            let found = if has_victim || !rules.sorted.actions[*index].action_rule.needs_victims() {
                self.capture_by_rule(*index, square)?
            } else if let Some(position) = &with_victim(position, defender, square, leaving)? {
                Context::new(position, self.side)
                    .without_action()
                    .capture_by_rule(*index, square)?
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
    pub fn capture_by_rule(&self, index: usize, square: Square) -> Result<Option<Square>> {
        let (_nested, rules) = (Nested::enter()?, &self.position.rules);
        let compiled @ CompiledAction { rule, action_rule, .. } = &rules.sorted.actions[index];
        let mut found = None;
        let mut visit = |context: &Context<'_>, action: Action| {
            let hits = context.victims().any(|victim| victim == square)
                || (action.to == square && !action_rule.needs_victims());
            if found.is_none() && hits && action_rule.when.holds(context)? {
                found = Some(action.from);
            }
            Ok(())
        };
        rules.under(*rule, || Candidates::new(compiled, &mut visit).all(self))?;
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
        Some(_) if position.occupant(square).side() == Some(side) => {}
        Some(kind) => position.put(square, Piece::new(Some(side), kind))?,
    }
    Ok(Some(position))
}
