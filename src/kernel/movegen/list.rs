//! The actions on offer in a position.

use std::sync::OnceLock;

use super::id::Clashes;
use crate::kernel::compile::{Legality, Rules};
use crate::kernel::fault::{Fault, Result};
use crate::kernel::state::{Action, Details};

/// The most actions that a position may have.
pub const MAX_ACTIONS: usize = 60_000;

pub fn too_many_actions() -> Fault {
    Fault::new(format!("a position may have {MAX_ACTIONS} actions at most"))
}

#[derive(Clone, Debug, Default)]
pub struct ActionList {
    pub(in crate::kernel) actions: Vec<Action>,
    /// The details of the actions that have any, each with its action as listed.
    details: Vec<(Action, Details)>,
    /// Room for the moves of the table that the generator has yet to ask the rules about.
    pub(super) unchecked: Vec<(Action, Legality)>,
    /// The ids that had to be told apart. They are worked out when the first id is asked for.
    pub(super) clashes: OnceLock<Clashes>,
}

impl ActionList {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.actions.clear();
        self.details.clear();
        self.clashes.take();
    }

    #[inline]
    pub fn details(&self, rules: &Rules, action: Action) -> Option<&Details> {
        let index = usize::from(action.argument.checked_sub(1)?);
        let found = match rules.action_rule(action).takes_amount {
            // The argument is taken up by the amount, so the details have to be searched for.
            true => self.details.iter().find(|(listed, _)| *listed == action.with_argument(1)),
            false => self.details.get(index),
        };
        found.map(|(_, details)| details)
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        rules: &Rules,
        action: Action,
        details: Option<&Details>,
    ) -> Result<()> {
        if self.actions.len() >= MAX_ACTIONS {
            return Err(too_many_actions());
        }
        let action = details.map_or(Ok(action), |details| self.keep(rules, action, details))?;
        self.actions.push(action);
        Ok(())
    }

    /// Keeps an action's details if it needs them, and gives the action that points to them.
    #[inline(never)]
    fn keep(&mut self, rules: &Rules, mut action: Action, details: &Details) -> Result<Action> {
        if !details.adds_nothing() {
            if !rules.action_rule(action).takes_amount {
                action.argument =
                    u16::try_from(self.details.len() + 1).map_err(|_| too_many_actions())?;
            }
            self.details.push((action, details.clone()));
        }
        Ok(action)
    }
}

impl Rules {
    /// Whether a later action would only repeat an earlier one, and so is not listed.
    pub(super) fn repeats(
        &self,
        earlier: (Action, Option<&Details>),
        later: (Action, Option<&Details>),
    ) -> bool {
        let ((one, its_details), (other, details)) = (earlier, later);
        let (its_rule, rule) = (self.action_rule(one), self.action_rule(other));
        let is_same_sort = match one.action_rule == other.action_rule {
            true => one.partner == other.partner,
            false => rule.is_ordinary() && its_rule.tag == rule.tag,
        };
        let result = |action: Action, details: Option<&Details>| {
            let details = details.filter(|it| !it.adds_nothing()).cloned().unwrap_or_default();
            // The stops of a chain are the player's choice, even if two ways take the same pieces.
            let via = rule.chain.map(|_| details.via);
            // A rule with a part of its own takes the place of a plain move between the same squares.
            let is_replaced = one.action_rule != other.action_rule && !its_rule.is_ordinary();
            let victim = (!is_replaced).then_some(action.victim);
            (details.choice, via, victim.map(|victim| (victim, details.victims)))
        };
        let squares = |it: Action| (it.from, it.to, it.kind, it.becomes);
        is_same_sort
            && one.variation == other.variation
            && ((self.is_pass(one) && self.is_pass(other))
                || (squares(one) == squares(other)
                    && result(one, its_details) == result(other, details)))
    }
}
