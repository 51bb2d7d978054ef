//! The legal actions, found with tables. [`reference`](super::reference) finds the same without.

use super::action::{Action, Menu};
use super::action_rule::Mover;
use super::board::Square;
use super::context::Context;
use super::fault::Result;
use super::offers::{MAX_ACTIONS, too_many_actions};
use super::piece::Side;
use super::position::Position;
use super::rule::{RuleId, Transform};
use super::safety::Safety;
use super::squares::members_of_word;
use super::walks::Offer;

impl Position {
    /// Adds the legal actions of each side that may act.
    pub(super) fn generate(&self, menu: &mut Menu) -> Result<()> {
        if self.is_simultaneous() {
            return Side::ALL
                .into_iter()
                .try_for_each(|side| self.generate_for(side, menu, Wanted::All));
        }
        self.generate_for(self.flow.side, menu, Wanted::All)
    }

    pub(super) fn generate_for(&self, side: Side, menu: &mut Menu, wanted: Wanted) -> Result<()> {
        let rules = &*self.rules;
        let context = Context { action: None, ..Context::new(self, side) };
        let mut generator =
            Generator { first: menu.actions.len(), menu, wanted, safety: Safety::default() };
        generator.safety.survey(&context)?;
        if self.flow.phase == rules.main_phase {
            generator.merged(&context)?;
        }
        for &index in &rules.separate_routes[usize::from(self.flow.phase)] {
            let route = &rules.book.routes[index];
            if route.action_rule.mover == Mover::Hand
                && route.action_rule.pieces.iter().all(|kind| self.in_hand(side, kind) == 0)
            {
                continue;
            }
            rules.under(route.rule, || {
                if context.is_open_to(route.action_rule.mover) && route.gate.holds(&context)? {
                    context.each_offer(index, &mut |context, action, again| {
                        generator.consider(context, action, again || route.overlaps)
                    })?;
                }
                Ok(())
            })?;
        }
        if !rules.book.compels.is_empty() {
            let first = generator.first;
            context.compel(menu, first, &mut |_, _| {})?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    All,
    /// Once there is an action, no rule need be asked about another.
    One,
    /// Likewise, and no variation.
    OnePlain,
}

struct Generator<'a> {
    wanted: Wanted,
    menu: &'a mut Menu,
    /// Where this side's actions start in the menu.
    first: usize,
    safety: Safety,
}

impl Generator<'_> {
    fn merged(&mut self, context: &Context<'_>) -> Result<()> {
        let (position, side) = (context.position, context.side);
        self.menu.doubtful.clear();
        let (walks, Menu { actions, doubtful, .. }) =
            (position.tables.merged(&position.rules, side)?, &mut *self.menu);
        let (codes, own, schema) =
            (position.codes.as_slice(), position.set(side.index()), position.schema());
        for (word, &own_here) in own.iter().enumerate() {
            let enemy_here = position.set(side.opponent().index())[word];
            for from in members_of_word(word, own_here) {
                let kind = codes[from.index()].kind();
                let looks = walks.of(schema.order(kind), from);
                if looks.is_boxed_in([own_here, enemy_here]) {
                    continue;
                }
                let start = Action::new(0, side, kind, from);
                if !self.safety.may_leave(from) {
                    looks.sweep(codes, [own_here, enemy_here], start, |action, offer| {
                        doubtful.push((action, offer))
                    });
                } else if self.safety.may_enter_all() {
                    looks.sweep(
                        codes,
                        [own_here, enemy_here],
                        start,
                        |action, offer| match offer {
                            Offer::Plain => actions.push(action),
                            _ => doubtful.push((action, offer)),
                        },
                    );
                } else {
                    looks.sweep(
                        codes,
                        [own_here, enemy_here],
                        start,
                        |action, offer| match offer {
                            Offer::Plain if self.safety.may_enter(action.to) => {
                                actions.push(action)
                            }
                            _ => doubtful.push((action, offer)),
                        },
                    );
                }
            }
            if actions.len() + doubtful.len() > MAX_ACTIONS {
                return Err(too_many_actions());
            }
        }
        for index in 0..self.menu.doubtful.len() {
            match self.menu.doubtful[index] {
                (action, Offer::Plain | Offer::Judge) => self.judge(context, action, false)?,
                (action, offer) => self.ask(context, action, offer)?,
            }
        }
        Ok(())
    }

    fn ask(&mut self, context: &Context<'_>, action: Action, offer: Offer) -> Result<()> {
        let rules = &*context.position.rules;
        let (route, again) = (rules.route(action), offer == Offer::Again);
        rules.under(route.rule, || {
            if let Some(region) = route.action_rule.to.as_ref().filter(|_| route.aims_per_piece) {
                let aiming = Action { to: Square::NONE, victim: Square::NONE, ..action };
                if !region.contains(&context.considering(aiming), action.to)? {
                    return Ok(());
                }
            }
            if route.action_rule.lands_plainly() {
                return self.consider(&context.considering(action), action, again);
            }
            context.complete(route, action, again, &mut |context, action, again| {
                self.consider(context, action, again)
            })
        })
    }

    #[inline]
    fn consider(&mut self, context: &Context<'_>, action: Action, again: bool) -> Result<()> {
        let rules = &*context.position.rules;
        if !rules.route(action).proviso.holds(context)? {
            return Ok(());
        }
        let plan = rules.plan(action);
        if plan.transforms.is_empty() && plan.variations.is_empty() {
            return self.judge(context, action, again);
        }
        context
            .each_form(action, plan.transforms.iter(), |action| {
                self.judge(context, action, again)?;
                for variation in &rules.plan(action).variations {
                    if rules.under(variation.rule, || {
                        variation.when.holds(&context.considering(action))
                    })? {
                        self.judge(context, Action { variation: variation.then, ..action }, again)?;
                    }
                }
                Ok(())
            })
            .map(drop)
    }

    /// Adds an action unless a rule forbids it.
    #[inline]
    fn judge(&mut self, context: &Context<'_>, action: Action, again: bool) -> Result<()> {
        let rules = &*context.position.rules;
        if self.wanted != Wanted::All
            && (self.menu.actions.len() > self.first
                || (self.wanted == Wanted::OnePlain && action.variation != 0))
        {
            return Ok(());
        }
        let (context, plan) = (&context.considering(action), rules.plan(action));
        let safe = plan.is_calm(action)
            && self.safety.may_leave(action.from)
            && self.safety.may_enter(action.to);
        for forbid in if safe { &plan.forbids_if_safe } else { &plan.forbids } {
            if rules.under(forbid.rule, || forbid.when.holds(context))? {
                return Ok(());
            }
        }
        self.menu.add(context, action, again.then_some(self.first))
    }
}

impl Menu {
    /// Adds a legal action. With `since`, not if one from there on does the same.
    #[inline]
    pub(super) fn add(
        &mut self,
        context: &Context<'_>,
        mut action: Action,
        since: Option<usize>,
    ) -> Result<()> {
        let rules = &*context.position.rules;
        let action_rule = rules.action_rule(action);
        if let Some(since) = since {
            let parts = |it: &Action| (it.from, it.to, it.kind, it.becomes, it.variation);
            let shadows = |other: &Action| match other.action_rule == action.action_rule {
                true => {
                    other.partner == action.partner
                        && context.position.choice_among(&self.choices, *other) == context.choice()
                }
                false => {
                    action_rule.is_ordinary()
                        && rules.action_rule(*other).tag == action_rule.tag
                        && rules.action_rule(*other).choices.is_none()
                }
            };
            if self.actions[since..]
                .iter()
                .any(|other| parts(other) == parts(&action) && shadows(other))
            {
                return Ok(());
            }
        }
        if self.actions.len() >= MAX_ACTIONS {
            return Err(too_many_actions());
        }
        if action_rule.choices.is_some() {
            action.argument = self.choices.len() as u16;
            self.choices.extend(context.choice());
        }
        self.actions.push(action);
        Ok(())
    }
}

impl Context<'_> {
    /// The clock's actions are listed once, with those of the side whose turn it is.
    pub(super) fn is_open_to(&self, mover: Mover) -> bool {
        mover != Mover::Clock || self.side == self.position.flow.side
    }

    /// Visits an action as it is and with each change of its piece, as far as allowed.
    /// Gives the rule that demands a change, if one does.
    pub(super) fn each_form<'t>(
        &self,
        action: Action,
        transforms: impl Iterator<Item = &'t (RuleId, Transform)>,
        mut visit: impl FnMut(Action) -> Result<()>,
    ) -> Result<Option<RuleId>> {
        let (mut demanded, mut offered) = (None, super::Kinds::NONE);
        for (rule, transform) in transforms {
            let (must, may) = self.position.rules.under(*rule, || {
                let must = transform.must.holds(self)?;
                Ok((must, must || transform.may.holds(self)?))
            })?;
            demanded = demanded.or(must.then_some(*rule));
            for &becomes in transform.into.iter().filter(|_| may) {
                if !offered.contains(becomes) {
                    offered = offered | becomes.into();
                    visit(Action { becomes, ..action })?;
                }
            }
        }
        if demanded.is_none() {
            visit(action)?;
        }
        Ok(demanded)
    }

    /// Of the actions from `first` on, keeps those that are compelled, and reports the others.
    pub(super) fn compel(
        &self,
        menu: &mut Menu,
        first: usize,
        refuse: &mut dyn FnMut(Action, RuleId),
    ) -> Result<()> {
        let rules = &*self.position.rules;
        for compel in &rules.book.compels {
            let context = self.with_choices(&menu.choices);
            let mut fits = Vec::with_capacity(menu.actions.len() - first);
            for &action in &menu.actions[first..] {
                let covered = rules.covers(compel, action, false);
                fits.push(
                    covered
                        .then(|| {
                            rules.under(compel.rule, || {
                                compel.when.holds(&context.considering(action))
                            })
                        })
                        .transpose()?,
                );
            }
            if fits.contains(&Some(true)) {
                let mut fits = std::iter::repeat_n(None, first).chain(fits);
                menu.actions.retain(|&action| {
                    let keep = fits.next().flatten() != Some(false);
                    if !keep {
                        refuse(action, compel.rule);
                    }
                    keep
                });
            }
        }
        Ok(())
    }
}
