//! Whether a royal piece is in check, or would be after an action.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::attack::Overlay;
use super::context::Context;
use crate::kernel::board::{Square, members_of_word};
use crate::kernel::compile::SideEffects;
use crate::kernel::effort::Nested;
use crate::kernel::fault::Result;
use crate::kernel::rules::{Region, Stage};
use crate::kernel::state::{Action, Occupant};

impl Context<'_> {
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
        for (word, own) in position.set(self.side.index()).iter().enumerate() {
            for square in members_of_word(word, own & position.kinds_word(rules.royal_kinds, word))
            {
                if matches!(region, Region::Kinds(_))
                    || Nested::enter().and_then(|_nested| region.contains(self, square))?
                {
                    royals.push(square);
                }
            }
        }
        Ok(royals)
    }

    /// Whether a royal piece would be in check on a square.
    pub fn is_threatened(&self, square: Square) -> Result<bool> {
        Ok(self.is_attacked(square)? && !self.is_sheltered(square)?)
    }

    fn is_sheltered(&self, square: Square) -> Result<bool> {
        for shelter in &self.position.rules.sorted.shelters {
            let _nested = Nested::enter()?;
            if shelter.contains(self, square)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    pub fn in_check(&self) -> Result<bool> {
        Ok(self.checked_royal()?.is_some())
    }

    /// Where one of the side's royal pieces stands in check.
    pub fn checked_royal(&self) -> Result<Option<Square>> {
        for &square in &self.royals()? {
            if self.attack_on(square, None)?.is_some() && !self.is_sheltered(square)? {
                return Ok(Some(square));
            }
        }
        Ok(None)
    }

    /// Whether the side is in check once the action has passed `stage`.
    #[inline(never)]
    pub(super) fn exposes(&self, stage: Stage) -> Result<bool> {
        match self.exposes_by_tables(stage)? {
            Some(answer) => Ok(answer),
            None => self.look_ahead(Some(stage), |after| after.in_check()),
        }
    }

    /// Answers without making the action, if it only moves its piece and the tables have all attacks.
    fn exposes_by_tables(&self, stage: Stage) -> Result<Option<bool>> {
        let (position, rules) = (self.position, &*self.position.rules);
        let can_tell = self.pending && !self.is_reference && rules.irregular_attacks.is_empty();
        let is_own_move = |action: &Action| action.side == self.side && action.to().is_some();
        let Some(action) = self.action.filter(|action| can_tell && is_own_move(action)) else {
            return Ok(None);
        };
        let landing = match rules.plan(action).side_effects[stage as usize] {
            SideEffects::None => action.to,
            SideEffects::ChangesLayer => position.board().twin(action.to),
            SideEffects::Any => return Ok(None),
        };
        let displaced = position.occupant(landing);
        if landing != action.to
            && (displaced == Occupant::WALL || rules.royal_kinds.contains(displaced.kind()))
        {
            return Ok(None);
        }
        let royals = self.royals()?;
        for attacker in position.opponents(self.side).iter() {
            let overlay =
                Overlay::new(position, attacker, [action.from(), action.victim()], landing);
            for &royal in &royals {
                let target = if royal == action.from { landing } else { royal };
                let found =
                    position.each_attack(attacker, target, |from, attack, gates| {
                        match ![action.victim, landing].contains(&from) && overlay.opens(gates) {
                            true => ControlFlow::Break(attack.is_unconditional),
                            false => ControlFlow::Continue(()),
                        }
                    })?;
                if let Some(is_certain) = found {
                    return Ok((is_certain && rules.sorted.shelters.is_empty()).then_some(true));
                }
            }
        }
        Ok(Some(false))
    }
}
