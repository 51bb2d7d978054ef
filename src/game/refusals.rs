//! The legal actions, found the slow and obvious way.
//!
//! It asks every rule in full about every candidate, and plays an action out whenever a rule looks
//! ahead. It uses no plan and no mask. So `why` can learn which rule refuses an action, and the tests
//! can hold the kernel's generator to it.

use crate::kernel::{
    Action, ActionList, Body, Candidates, CompiledAction, Condition, Context, Details, Group,
    Kinds, MAX_ACTIONS, Node, Number, Position, Result, RuleId, Rules, effort, too_many_actions,
};

/// An action that a rule offers and that is not legal.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub action: Action,
    pub details: Details,
    pub id: String,
    /// The rule that refuses it. It is the action's own if its condition does not hold.
    pub rule: RuleId,
}

impl Node {
    /// The actions that rules offer here and that are not legal, each with the rule that refuses it.
    pub fn refusals(&self) -> Result<Vec<Refusal>> {
        Ok(Judge::of(self.position())?.refusals)
    }

    /// Whether no action would be legal here even if the game were not over, as in a mate.
    pub fn is_stuck(&self) -> Result<bool> {
        Ok(self.reference_list()?.is_empty())
    }

    /// The actions that no rule refuses.
    pub fn reference_list(&self) -> Result<ActionList> {
        Ok(Judge::of(self.position())?.list)
    }
}

impl Context<'_> {
    /// The actions that a rule offers the side, with their details.
    pub fn candidates_of(&self, rule: RuleId) -> Result<Vec<(Action, Details)>> {
        let mut all = Vec::new();
        let mut keep = |context: &Context<'_>, action| {
            all.push((action, context.details.cloned().unwrap_or_default()));
            if all.len() > MAX_ACTIONS { Err(too_many_actions()) } else { Ok(()) }
        };
        for compiled in self.position.rules().sorted.actions.iter().filter(|it| it.rule == rule) {
            Candidates::new(compiled, &mut keep).all(&self.without_action())?;
        }
        Ok(all)
    }
}

struct Judge<'r> {
    rules: &'r Rules,
    /// Each of its groups is a single action.
    list: ActionList,
    /// Where those of the side at hand start.
    first: usize,
    refusals: Vec<Refusal>,
}

impl<'r> Judge<'r> {
    fn of(position: &'r Position) -> Result<Self> {
        effort::reset();
        let rules = &**position.rules();
        let mut judge = Self { rules, list: ActionList::default(), first: 0, refusals: Vec::new() };
        for side in position.sides().iter().filter(|&side| position.may_act(side)) {
            let context = &Context::new(position, side).without_action();
            judge.first = judge.list.groups.len();
            for compiled in position.action_rules() {
                rules.under(compiled.rule, || judge.add_rule(context, compiled))?;
            }
            for (id, rule) in rules.iter() {
                if let Body::Compel(when, score) = &rule.body {
                    rules.under(id, || judge.compel(context, id, when, score.as_ref()))?;
                }
            }
        }
        judge.list.expand();
        Ok(judge)
    }

    fn add_rule(&mut self, context: &Context<'_>, compiled: &CompiledAction) -> Result<()> {
        let is_open = compiled.position_condition.holds(context)?;
        let mut visit = |context: &Context<'_>, action| match is_open
            && compiled.action_condition.holds(context)?
        {
            true => self.add_forms(context, action),
            false => self.refuse(context, action, compiled.rule),
        };
        let result = Candidates::new(compiled, &mut visit).all(context);
        // A rule's regions need not make sense while its condition fails.
        if is_open { result } else { Ok(()) }
    }

    /// Adds an action with each kind that its piece may become, and as it is.
    fn add_forms(&mut self, context: &Context<'_>, action: Action) -> Result<()> {
        let (rules, mut offered, mut may_stay) = (self.rules, Kinds::NONE, true);
        for (id, rule) in rules.iter() {
            let Body::Transform(transform) = &rule.body else { continue };
            if !transform.applies_to(action) {
                continue;
            }
            let must = rules.under(id, || transform.must.holds(context))?;
            let may = must || rules.under(id, || transform.may.holds(context))?;
            for &kind in &transform.into {
                if may && !offered.contains(kind) {
                    offered = offered | kind.into();
                    self.add_variations(context, action.becoming(kind))?;
                }
            }
            if must && std::mem::take(&mut may_stay) {
                self.refuse(context, action, id)?;
            }
        }
        if may_stay { self.add_variations(context, action) } else { Ok(()) }
    }

    /// Adds an action, and each variation of it.
    fn add_variations(&mut self, context: &Context<'_>, action: Action) -> Result<()> {
        self.add(context, action)?;
        for (id, rule) in self.rules.iter() {
            if let Body::Variation { tag, when } = &rule.body
                && self.applies(id, when, context, action)?
            {
                self.add(context, action.varied(self.rules.vocabulary.variation(tag)?))?;
            }
        }
        Ok(())
    }

    fn add(&mut self, context: &Context<'_>, action: Action) -> Result<()> {
        for (id, rule) in self.rules.iter() {
            if let Body::Forbid(when) = &rule.body
                && self.applies(id, when, context, action)?
            {
                return self.refuse(context, action, id);
            }
        }
        if action.to().is_some() && self.list.has_already(self.first, context, action) {
            return Ok(());
        }
        self.list.push(self.rules, &Group::single(action), 1, context.details)
    }

    fn applies(
        &self,
        rule: RuleId,
        when: &Condition,
        context: &Context<'_>,
        action: Action,
    ) -> Result<bool> {
        let holds = || when.holds(&context.with(action));
        Ok(self.rules.covers(when, action, false) && self.rules.under(rule, holds)?)
    }

    fn compel(
        &mut self,
        context: &Context<'_>,
        rule: RuleId,
        when: &Condition,
        score: Option<&Number>,
    ) -> Result<()> {
        // The score of each action that the rule covers, which is none if the action does not fit.
        let mut scores = Vec::new();
        for (place, group) in self.list.groups.iter().enumerate().skip(self.first) {
            let context =
                &context.considering(group.first, self.list.details(self.rules, group.first));
            if self.rules.covers(when, group.first, false) {
                let value = || score.map_or(Ok(0), |score| score.value(context));
                scores.push((place, when.holds(context)?.then(value).transpose()?));
            }
        }
        let best = scores.iter().filter_map(|(_, score)| *score).max();
        for (place, _) in scores.into_iter().filter(|(_, score)| *score < best) {
            let action = self.list.groups[place].first;
            let details = self.list.details(self.rules, action).cloned();
            self.refuse(&context.considering(action, details.as_ref()), action, rule)?;
            self.list.groups[place].targets = 0;
        }
        self.list.groups.retain(|group| group.targets != 0);
        Ok(())
    }

    fn refuse(&mut self, context: &Context<'_>, action: Action, rule: RuleId) -> Result<()> {
        let details = context.details.cloned().unwrap_or_default();
        let id = self.rules.id(context.position.board(), action, Some(&details)).to_string();
        self.refusals.push(Refusal { action, details, id, rule });
        if self.refusals.len() > MAX_ACTIONS { Err(too_many_actions()) } else { Ok(()) }
    }
}
