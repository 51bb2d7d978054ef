//! Asks the rules about a group of candidates, and lists each legal form of them.

use smallvec::SmallVec;

use super::context::Context;
use super::list::{ActionList, Group, MAX_ACTIONS, too_many_actions};
use crate::fault::Result;
use crate::kernel::board::{bit_of, members, word_of};
use crate::kernel::referee::compile::Plan;
use crate::kernel::referee::rules::{Condition, Number, Point, Region};
use crate::kernel::state::{Action, Details, Kind, RuleId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    All,
    /// Once there is an action, no rule need be asked about another.
    One,
    /// As `One`, and it may not be a variation.
    OnePlain,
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

pub(super) struct Sieve<'a> {
    pub list: &'a mut ActionList,
    /// Where this side's groups start in the list.
    first: usize,
    wanted: Wanted,
    /// Whether the check and pin masks let the candidates at hand through.
    pub is_safe: bool,
    /// Whether the list may have them already.
    pub may_repeat: bool,
    /// Where the reference generator, whose groups are single actions, keeps those that are not legal.
    pub refusals: Option<&'a mut Vec<Refusal>>,
}

impl<'a> Sieve<'a> {
    pub fn new(list: &'a mut ActionList, wanted: Wanted) -> Self {
        Self {
            first: list.groups.len(),
            list,
            wanted,
            is_safe: false,
            may_repeat: false,
            refusals: None,
        }
    }

    /// Whether the list has all that is wanted. It fails if the list has too much.
    #[inline(always)]
    pub fn has_enough(&self) -> Result<bool> {
        if self.list.groups.len() > MAX_ACTIONS / 64 && self.list.len() > MAX_ACTIONS {
            return Err(too_many_actions());
        }
        Ok(self.has_one())
    }

    #[inline(always)]
    fn has_one(&self) -> bool {
        self.wanted != Wanted::All && self.list.groups.len() > self.first
    }

    /// Considers each candidate that it is called with.
    pub fn visitor(&mut self) -> impl FnMut(&Context<'_>, Action, bool) -> Result<()> {
        |context, action, may_repeat| {
            self.may_repeat = may_repeat;
            self.consider(context, context.plan(action), &Group::single(action), 1)
        }
    }

    /// Here and below, `bits` picks the actions of the group that are meant.
    #[inline(always)]
    pub fn refuse(
        &mut self,
        context: &Context<'_>,
        group: &Group,
        bits: u64,
        rule: RuleId,
    ) -> Result<()> {
        match &mut self.refusals {
            Some(refusals) if bits != 0 => note_refusal(refusals, context, group.first, rule),
            _ => Ok(()),
        }
    }

    /// Adds each legal form of some candidates: as they are, with the piece changed, and as variations.
    #[inline(always)]
    pub fn consider(
        &mut self,
        context: &Context<'_>,
        plan: &Plan,
        group: &Group,
        bits: u64,
    ) -> Result<()> {
        let mut allowed = select(&plan.when, context, group, bits)?;
        self.refuse(context, group, bits & !allowed, plan.rule)?;
        if !plan.transforms.is_empty() {
            allowed = self.add_transforms(context, plan, group, allowed)?;
        }
        self.add_with_variations(context, plan, group, allowed)
    }

    /// Adds the forms in which the piece changes, and gives the actions in which it need not.
    #[inline(never)]
    fn add_transforms(
        &mut self,
        context: &Context<'_>,
        plan: &Plan,
        group: &Group,
        bits: u64,
    ) -> Result<u64> {
        let (rules, mut unchanged) = (&*context.position.rules, bits);
        // The kinds that a rule has offered already, each with the targets on which it did.
        let mut offered = SmallVec::<[(Kind, u64); 8]>::new();
        for (rule, transform) in &plan.transforms {
            let must = rules.under(*rule, || select(&transform.must, context, group, bits))?;
            let may = must
                | rules.under(*rule, || select(&transform.may, context, group, bits & !must))?;
            for &becomes in transform.into.iter().filter(|_| may != 0) {
                let fresh = offered
                    .iter()
                    .filter(|it| it.0 == becomes)
                    .fold(may, |fresh, it| fresh & !it.1);
                offered.push((becomes, fresh));
                self.add_form(
                    context,
                    &Group { first: Action { becomes, ..group.first }, ..*group },
                    fresh,
                )?;
            }
            self.refuse(context, group, unchanged & must, *rule)?;
            unchanged &= !must;
        }
        Ok(unchanged)
    }

    #[inline(never)]
    fn add_form(&mut self, context: &Context<'_>, form: &Group, bits: u64) -> Result<()> {
        form.any(bits)
            .map_or(Ok(()), |any| self.add_with_variations(context, context.plan(any), form, bits))
    }

    #[inline(always)]
    fn add_with_variations(
        &mut self,
        context: &Context<'_>,
        plan: &Plan,
        group: &Group,
        bits: u64,
    ) -> Result<()> {
        let (rules, mut legal) = (&*context.position.rules, bits);
        if bits == 0 || self.has_one() {
            return Ok(());
        }
        if self.wanted != Wanted::All && !bits.is_power_of_two() {
            return self.add_first(context, plan, group, bits);
        }
        for forbid in if self.is_safe { &plan.forbids_if_safe } else { &plan.forbids } {
            let forbidden =
                rules.under(forbid.rule, || select(&forbid.when, context, group, legal))?;
            self.refuse(context, group, forbidden, forbid.rule)?;
            legal &= !forbidden;
        }
        if self.may_repeat {
            legal = group.filter(legal, |action| Ok(!self.has_already(context, action)))?;
        }
        if legal != 0 {
            self.list.push(rules, group, legal, context.details)?;
        }
        if group.first.variation == 0 && self.wanted != Wanted::OnePlain {
            for it in &plan.variations {
                let varied = rules.under(it.rule, || select(&it.when, context, group, bits))?;
                self.add_form(
                    context,
                    &Group { first: Action { variation: it.then, ..group.first }, ..*group },
                    varied,
                )?;
            }
        }
        Ok(())
    }

    /// Tries one action at a time, since each may be dear to judge and the first may do.
    #[inline(never)]
    fn add_first(
        &mut self,
        context: &Context<'_>,
        plan: &Plan,
        group: &Group,
        bits: u64,
    ) -> Result<()> {
        let mut bits = members([bits].into_iter()).map(bit_of);
        bits.try_for_each(|bit| self.add_with_variations(context, plan, group, bit))
    }

    /// Whether the list has the same action. Of two ways there, it keeps the one whose stops sort first.
    #[inline(never)]
    fn has_already(&mut self, context: &Context<'_>, action: Action) -> bool {
        let (rules, list) = (&*context.position.rules, &mut *self.list);
        // A pass is the same action whichever piece makes it.
        let rival = |group: &Group| match action.to == action.from {
            true => group.to(group.first.to),
            false => group.to(action.to).filter(|it| it.from == action.from),
        };
        let is_same =
            |it: &Action| rules.repeats((*it, list.details(rules, *it)), (action, context.details));
        let mut groups = list.groups.iter().enumerate().skip(self.first);
        let found = groups.find_map(|(index, group)| Some((index, rival(group).filter(is_same)?)));
        let Some((index, listed)) = found else { return false };
        let is_better = listed.action_rule == action.action_rule
            && context
                .details
                .zip(list.details(rules, listed))
                .is_some_and(|(new, old)| new.via < old.via);
        if is_better {
            list.groups.remove(index);
        }
        !is_better
    }

    /// For each rule that compels: if some of the actions fit it, takes away the others that it covers.
    #[inline(always)]
    pub fn finish(&mut self, context: &Context<'_>) -> Result<()> {
        let rules = &*context.position.rules;
        if !self.has_enough()? {
            for (index, compel) in rules.sorted.compels.iter().enumerate() {
                rules.under(compel.rule, || self.compel(context, index))?;
            }
        }
        Ok(())
    }

    /// Adds to each group's misfits the actions that score less than the best of those that fit.
    fn add_low_scorers(
        &self,
        context: &Context<'_>,
        score: &Number,
        misfits: &mut [u64],
    ) -> Result<()> {
        let (rules, mut scores) = (&context.position.rules, SmallVec::<[_; 16]>::new());
        for (place, group) in self.list.groups[self.first..].iter().enumerate() {
            let fitting = Group { targets: group.targets & !misfits[place], ..*group };
            for action in fitting.actions() {
                let context = context.considering(action, self.list.details(rules, action));
                scores.push((
                    score.value(&context)?,
                    place,
                    action.to.index() - group.first.to.index(),
                ));
            }
        }
        let best = scores.iter().map(|it| it.0).max();
        for (_, place, bit) in scores.into_iter().filter(|it| Some(it.0) < best) {
            misfits[place] |= 1 << bit;
        }
        Ok(())
    }

    #[inline(never)]
    fn compel(&mut self, context: &Context<'_>, index: usize) -> Result<()> {
        let (rules, groups) = (&*context.position.rules, &self.list.groups[self.first..]);
        let compel = &rules.sorted.compels[index];
        let needs_capture =
            compel.when.parts().iter().any(|it| matches!(it, Condition::Capturing(_)));
        if needs_capture
            && groups.iter().all(|it| it.captures & it.targets == 0 && !it.first.is_capture())
        {
            return Ok(());
        }
        let (mut misfits, mut is_in_force) = (SmallVec::<[u64; 32]>::new(), false);
        for group in groups {
            let mut misfit = 0;
            // Its quiet moves share one plan, and its captures another.
            for sort in group.sorts() {
                let Some(any) = group.any(sort) else { continue };
                let Some(when) = &context.plan(any).compels[index] else { continue };
                let fitting = match when.constant() {
                    Some(fits) => sort * u64::from(fits),
                    None => select(
                        when,
                        &context.considering(any, self.list.details(rules, any)),
                        group,
                        sort,
                    )?,
                };
                (is_in_force, misfit) = (is_in_force || fitting != 0, misfit | sort & !fitting);
            }
            misfits.push(misfit);
        }
        if is_in_force {
            if let Some(score) = &compel.then {
                self.add_low_scorers(context, score, &mut misfits)?;
            }
            for (place, &misfit) in (self.first..).zip(&misfits).filter(|it| *it.1 != 0) {
                if let Some(refusals) = &mut self.refusals {
                    let action = self.list.groups[place].first;
                    let context = context.considering(action, self.list.details(rules, action));
                    note_refusal(refusals, &context, action, compel.rule)?;
                }
                self.list.groups[place].targets &= !misfit;
            }
            self.list.groups.retain(|group| group.targets != 0);
        }
        Ok(())
    }
}

/// Those of some actions for which a condition holds.
#[inline(always)]
fn select(condition: &Condition, context: &Context<'_>, group: &Group, bits: u64) -> Result<u64> {
    match condition.constant() {
        _ if bits == 0 => Ok(0),
        Some(holds) => Ok(if holds { bits } else { 0 }),
        None => select_by_parts(condition, context, group, bits),
    }
}

/// A part is asked once for all the actions if it plainly can be, and otherwise about each.
fn select_by_parts(
    condition: &Condition,
    context: &Context<'_>,
    group: &Group,
    bits: u64,
) -> Result<u64> {
    use Condition::*;
    let is_shared =
        |it: &Region| matches!(it, Region::Fixed(_) | Region::Marked(_) | Region::Kinds(_));
    let is_plain =
        |it: &Number| matches!(it, Number::Constant(_) | Number::Variable(_) | Number::InHand(_));
    let each = |bits| group.filter(bits, |action| condition.holds(&context.with(action)));
    let once = || Ok(if each(1 << bits.trailing_zeros())? == 0 { 0 } else { bits });
    match condition {
        // An action need only be played out if the pieces have stood so before.
        Repeats
            if !context.is_reference
                && group.any(bits).is_some_and(|it| context.plan(it).is_predictable) =>
        {
            each(group.filter(bits, |action| Ok(context.has_seen_result(action)))?)
        }
        _ if bits == 1 => each(bits),
        Not(inner) => Ok(bits & !select(inner, context, group, bits)?),
        All(parts) => parts.iter().try_fold(bits, |left, it| select(it, context, group, left)),
        Either(parts) => parts
            .iter()
            .try_fold(0, |found, it| Ok(found | select(it, context, group, bits & !found)?)),
        At(Point::Target, it) if is_shared(it) => {
            Ok(bits & it.word(context, word_of(group.first.to))?)
        }
        At(Point::Origin, it) if is_shared(it) && !group.is_parallel => once(),
        Compare(pair, _) if pair.iter().all(is_plain) => once(),
        _ => each(bits),
    }
}

#[cold]
fn note_refusal(
    refusals: &mut Vec<Refusal>,
    context: &Context<'_>,
    action: Action,
    rule: RuleId,
) -> Result<()> {
    let (position, details) = (context.position, context.details.cloned().unwrap_or_default());
    let id = position.rules.id(position.board(), action, Some(&details)).to_string();
    refusals.push(Refusal { action, details, id, rule });
    if refusals.len() > MAX_ACTIONS { Err(too_many_actions()) } else { Ok(()) }
}
