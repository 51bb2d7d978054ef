//! The legal actions, found by asking every rule about every action and playing each one out.
//!
//! It is the standard that the tables are tested against, and it can say why an action is refused.

use std::sync::Arc;

use super::action::{Action, Menu};
use super::board::Square;
use super::context::Context;
use super::effort;
use super::fault::Result;
use super::piece::Side;
use super::position::Position;
use super::rule::RuleId;

/// An action that a rule offers and that is not legal.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub action: Action,
    pub id: String,
    /// The text of the action's choice.
    pub choice: Option<Arc<str>>,
    /// The rule that refuses it. It is the action's own if its condition does not hold.
    pub rule: RuleId,
}

impl Position {
    pub(super) fn generate_plainly(&self) -> Result<(Menu, Vec<Refusal>)> {
        effort::rest();
        let (rules, mut menu, mut refusals) = (&*self.rules, Menu::default(), Vec::new());
        let mut routes: Vec<usize> = (0..rules.book.routes.len()).collect();
        routes
            .retain(|&index| *rules.book.routes[index].action_rule.phase.get() == self.flow.phase);
        // Of two rules that offer one move, the first in this order makes it.
        routes.sort_by_key(|&index| !rules.book.routes[index].merged);
        for side in Side::ALL.into_iter().filter(|&side| self.may_act(side)) {
            let context = Context { action: None, plain: true, ..Context::new(self, side) };
            let first = menu.actions.len();
            for &index in routes
                .iter()
                .filter(|&&index| context.is_open_to(rules.book.routes[index].action_rule.mover))
            {
                let route = &rules.book.routes[index];
                let open = rules.under(route.rule, || route.gate.holds(&context))?;
                let offers = context.each_offer(index, &mut |context, action, _| {
                    if open && rules.under(route.rule, || route.proviso.holds(context))? {
                        return context.sift(action, &mut menu, first, &mut refusals);
                    }
                    refusals.push(context.refusal(action, route.rule));
                    Ok(())
                });
                // A rule's regions need not make sense while its condition fails.
                rules.under(route.rule, || if open { offers } else { Ok(()) })?;
            }
            let choices = menu.choices.clone();
            let context = context.with_choices(&choices);
            context.compel(&mut menu, first, &mut |action, rule| {
                refusals.push(context.refusal(action, rule))
            })?;
        }
        Ok((menu, refusals))
    }
}

impl Context<'_> {
    fn refusal(&self, action: Action, rule: RuleId) -> Refusal {
        let (position, choice) = (self.position, self.considering(action).choice());
        let id = position.rules.id(position.board(), action, choice.as_deref()).to_string();
        Refusal { action, rule, id, choice }
    }

    /// Sorts each form of an action into the menu or the refusals.
    fn sift(
        &self,
        action: Action,
        menu: &mut Menu,
        first: usize,
        refusals: &mut Vec<Refusal>,
    ) -> Result<()> {
        let rules = &*self.position.rules;
        let transforms = rules
            .book
            .transforms
            .iter()
            .filter(|(_, transform)| rules.can_transform(action, transform));
        let mut forms = Vec::new();
        let demanded = self.each_form(action, transforms, |form| {
            forms.push(form);
            for variation in rules
                .book
                .variations
                .iter()
                .filter(|variation| rules.covers(variation, form, false))
            {
                if rules.under(variation.rule, || variation.when.holds(&self.considering(form)))? {
                    forms.push(Action { variation: variation.then, ..form });
                }
            }
            Ok(())
        })?;
        refusals.extend(demanded.map(|rule| self.refusal(action, rule)));
        'forms: for form in forms {
            let context = self.considering(form);
            for forbid in
                rules.book.forbids.iter().filter(|forbid| rules.covers(forbid, form, false))
            {
                if rules.under(forbid.rule, || forbid.when.holds(&context))? {
                    refusals.push(self.refusal(form, forbid.rule));
                    continue 'forms;
                }
            }
            menu.add(&context, form, (form.to != Square::NONE).then_some(first))?;
        }
        Ok(())
    }
}
