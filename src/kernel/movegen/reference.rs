//! The legal actions, found the slow and obvious way.
//!
//! It walks each gait over the position, asks every rule about every action, and plays an action out
//! whenever a rule looks ahead. It uses no table, no plan and none of the fast generator's steps. So
//! the tests can hold that generator to it, and `why` can learn which rule refuses an action.

use super::context::Context;
use super::list::ActionList;
use super::position::Position;
use crate::kernel::compile::{Clause, CompiledAction};
use crate::kernel::effort;
use crate::kernel::fault::Result;
use crate::kernel::rules::{Condition, Mover};
use crate::kernel::state::{Action, Details, Kind, Kinds, RuleId};

/// An action with all its parts.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub action: Action,
    pub details: Details,
}

/// An action that a rule offers and that is not legal.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub action: Action,
    pub details: Details,
    pub id: String,
    /// The rule that refuses it. It is the action's own if its condition does not hold.
    pub rule: RuleId,
}

impl Position {
    pub(in crate::kernel) fn generate_by_reference(&self) -> Result<(ActionList, Vec<Refusal>)> {
        effort::reset();
        let (rules, mut list, mut refusals) = (&*self.rules, ActionList::default(), Vec::new());
        let mut action_rules: Vec<_> = rules.sorted.actions.iter().enumerate().collect();
        action_rules.retain(|(_, compiled)| *compiled.action_rule.phase.get() == self.flow.phase);
        // Of two rules that offer one move, the first in this order has it.
        action_rules.sort_by_key(|(_, compiled)| !compiled.in_move_table);
        for side in self.sides().iter().filter(|&side| self.may_act(side)) {
            let context =
                Context { is_reference: true, ..Context::new(self, side).without_action() };
            let mut sieve = Sieve { context, legal: Vec::new(), refusals: &mut refusals };
            for &(index, compiled) in &action_rules {
                if compiled.action_rule.mover != Mover::Clock || side == self.flow.side {
                    rules.under(compiled.rule, || sieve.sift_rule(index, compiled))?;
                }
            }
            rules.sorted.compels.iter().try_for_each(|compel| sieve.compel(compel))?;
            sieve.legal.iter().try_for_each(|it| list.push(rules, it.action, Some(&it.details)))?;
        }
        Ok((list, refusals))
    }
}

/// Sorts one side's candidates into the legal and the refused.
struct Sieve<'a> {
    context: Context<'a>,
    legal: Vec<Candidate>,
    refusals: &'a mut Vec<Refusal>,
}

impl Sieve<'_> {
    fn holds(&self, rule: RuleId, when: &Condition, candidate: &Candidate) -> Result<bool> {
        let context = self.context.considering(candidate.action, Some(&candidate.details));
        self.context.position.rules.under(rule, || when.holds(&context))
    }

    fn refuse(&mut self, Candidate { action, details }: Candidate, rule: RuleId) {
        let position = self.context.position;
        let id = position.rules.id(position.board(), action, Some(&details)).to_string();
        self.refusals.push(Refusal { action, details, id, rule });
    }

    fn sift_rule(&mut self, index: usize, compiled: &CompiledAction) -> Result<()> {
        let is_open = compiled.position_condition.holds(&self.context)?;
        // A rule's regions need not make sense while its condition fails.
        let candidates = self.context.reference_candidates(index);
        for candidate in if is_open { candidates? } else { candidates.unwrap_or_default() } {
            if is_open && self.holds(compiled.rule, &compiled.action_condition, &candidate)? {
                self.forms(candidate)?.into_iter().try_for_each(|form| self.sift(form))?;
            } else {
                self.refuse(candidate, compiled.rule);
            }
        }
        Ok(())
    }

    /// The candidate with each change of its piece, as it is if it may stay so, and their variations.
    fn forms(&mut self, candidate: Candidate) -> Result<Vec<Candidate>> {
        let rules = &*self.context.position.rules;
        let (mut changes, mut demanded_by) = (Vec::new(), None);
        for (rule, transform) in &rules.sorted.transforms {
            if rules.can_transform(candidate.action, transform) {
                let must = self.holds(*rule, &transform.must, &candidate)?;
                demanded_by = demanded_by.or(must.then_some(*rule));
                if must || self.holds(*rule, &transform.may, &candidate)? {
                    changes.extend(&transform.into);
                }
            }
        }
        let mut forms = Vec::new();
        let distinct = changes.into_iter().collect::<Kinds>().iter();
        for becomes in distinct.chain(demanded_by.is_none().then_some(Kind::NONE)) {
            let form =
                Candidate { action: Action { becomes, ..candidate.action }, ..candidate.clone() };
            forms.push(form.clone());
            for it in
                rules.sorted.variations.iter().filter(|it| rules.covers(it, form.action, false))
            {
                if self.holds(it.rule, &it.when, &form)? {
                    forms.push(Candidate {
                        action: Action { variation: it.then, ..form.action },
                        ..form.clone()
                    });
                }
            }
        }
        if let Some(rule) = demanded_by {
            self.refuse(candidate, rule);
        }
        Ok(forms)
    }

    fn sift(&mut self, candidate: Candidate) -> Result<()> {
        let (rules, action) = (&*self.context.position.rules, candidate.action);
        for forbid in rules.sorted.forbids.iter().filter(|it| rules.covers(it, action, false)) {
            if self.holds(forbid.rule, &forbid.when, &candidate)? {
                self.refuse(candidate, forbid.rule);
                return Ok(());
            }
        }
        let is_same = |it: &Candidate| {
            rules.repeats((it.action, Some(&it.details)), (action, Some(&candidate.details)))
        };
        if action.to().is_none() || !self.legal.iter().any(is_same) {
            self.legal.push(candidate);
        }
        Ok(())
    }

    fn compel(&mut self, compel: &Clause) -> Result<()> {
        let (rules, mut misfits, mut is_in_force) =
            (&*self.context.position.rules, Vec::new(), false);
        for (index, candidate) in self.legal.iter().enumerate() {
            if rules.covers(compel, candidate.action, false) {
                let fits = self.holds(compel.rule, &compel.when, candidate)?;
                is_in_force |= fits;
                misfits.extend((!fits).then_some(index));
            }
        }
        for index in misfits.into_iter().rev().filter(|_| is_in_force) {
            let misfit = self.legal.remove(index);
            self.refuse(misfit, compel.rule);
        }
        Ok(())
    }
}
