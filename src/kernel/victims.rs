//! The pieces that an action captures.
//!
//! An action holds only its first victim, which keeps it small. The others are worked out from its
//! rule when they are needed.

use super::action::Action;
use super::board::Square;
use super::context::Context;
use super::fault::Result;
use super::piece::{Kind, Kinds};
use super::position::Position;
use super::region::Region;
use super::squares::Squares;

impl Context<'_> {
    /// The squares of all the pieces that the action captures, or has captured.
    pub fn victims(&self) -> Result<Squares> {
        let Some(action) = self.action.filter(|action| action.is_capture()) else {
            return Ok(Squares::default());
        };
        if !self.pending {
            return Ok(self.position.effects.victims.iter().map(|&(square, _)| square).collect());
        }
        let action_rule = self.position.rules.action_rule(action);
        let Some(takes) = &action_rule.takes else {
            return Ok(Squares::from_iter([action.victim]));
        };
        let mut victims = self.taken_in(takes, action)?;
        let opponent = action_rule.facing(action.side).opponent();
        let is_captured = |&to: &Square| self.position.code(to).belongs_to(opponent);
        victims.extend(action.to().filter(|_| action_rule.onto.is_none()).filter(is_captured));
        Ok(victims)
    }

    /// The pieces in the region that an action's rule `takes`.
    pub(super) fn taken_in(&self, takes: &Region, action: Action) -> Result<Squares> {
        // The region sees only the parts of the action that come before the victims, so that it gives
        // the same answer whenever it is asked.
        let action = Action {
            victim: Square::NONE,
            argument: 0,
            becomes: Kind::NONE,
            variation: 0,
            ..action
        };
        let context = Context { side: action.side, beneath: false, choices: &[], ..*self };
        let context = context.considering(action);
        let mut victims = takes.squares(&context)?;
        Region::Occupied.narrow(&context, &mut victims)?;
        // A piece that goes elsewhere has left its square by the time that it captures.
        let leaves =
            self.position.rules.action_rule(action).effect.is_none() && action.to().is_some();
        if let Some(from) = action.from().filter(|&from| leaves && from != action.to) {
            victims.remove(from);
        }
        Ok(victims)
    }

    /// Whether any victim is of these kinds.
    #[inline]
    pub(super) fn is_capturing(&self, kinds: Kinds) -> Result<bool> {
        let position = self.position;
        if !self.pending {
            return Ok(position
                .effects
                .victims
                .iter()
                .any(|(_, piece)| kinds.contains(piece.kind)));
        }
        let fits = |square| kinds.contains(position.code(square).kind());
        Ok(match self.action.filter(|action| action.is_capture()) {
            None => false,
            Some(action) if position.rules.action_rule(action).takes.is_none() => {
                fits(action.victim)
            }
            Some(_) => self.victims()?.iter().any(fits),
        })
    }
}

impl Position {
    /// Ends each fleeting link that no action captures through, so that it cannot tell two positions
    /// apart which play the same.
    #[inline]
    pub(super) fn drop_idle_links(&mut self, actions: &[Action]) -> Result<()> {
        for index in (0..self.links.len()).rev() {
            let link = self.links[index];
            if !link.kind.fleeting {
                continue;
            }
            let mut is_used = false;
            for &action in actions.iter().filter(|action| action.to == link.from) {
                let context = Context::new(self, action.side).considering(action);
                is_used = is_used || context.victims()?.contains(link.to);
            }
            if !is_used {
                self.links.remove(index);
            }
        }
        Ok(())
    }
}
