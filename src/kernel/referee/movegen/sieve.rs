//! Asks the rules about a group of candidates, and lists each legal form of them.

use smallvec::SmallVec;

use super::candidates::Candidates;
use super::context::Context;
use super::list::{ActionList, Group, MAX_ACTIONS, too_many_actions};
use crate::fault::Result;
use crate::kernel::board::{Bitboard, bit_of};
use crate::kernel::referee::compile::{Clause, Plan};
use crate::kernel::referee::rules::{Condition, Number, Point, Region};
use crate::kernel::state::{Action, Kind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    All,
    /// The actions that capture, or change a piece on the board. Others may be left out.
    Captures,
    /// Once there is an action, no rule need be asked about another.
    One,
    /// As `One`, and it may not be a variation.
    OnePlain,
}

pub(super) struct Sieve<'a> {
    pub list: &'a mut ActionList,
    /// Where this side's groups start in the list.
    first: usize,
    pub wanted: Wanted,
    /// Whether the check and pin masks let the candidates at hand through.
    is_safe: bool,
    /// Whether the list may have them already.
    may_repeat: bool,
}

impl<'a> Sieve<'a> {
    pub fn new(list: &'a mut ActionList, wanted: Wanted) -> Self {
        Self { first: list.groups.len(), list, wanted, is_safe: false, may_repeat: false }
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
        matches!(self.wanted, Wanted::One | Wanted::OnePlain) && self.list.groups.len() > self.first
    }

    /// Considers each candidate that it is called with.
    pub fn visitor(
        &mut self,
        is_safe: bool,
        may_repeat: bool,
    ) -> impl FnMut(&Context<'_>, Action) -> Result<()> {
        move |context, action| {
            // Two chains may come to the same, and a list of choices may have the same one twice.
            let rule = &context.position.rules.compiled(action).action_rule;
            let is_branched = context.details.is_some()
                && action.to().is_some()
                && (rule.chain.is_some() || rule.choices.is_some());
            (self.is_safe, self.may_repeat) = (is_safe, may_repeat || is_branched);
            self.consider(context, context.plan(action), &Group::single(action), 1)
        }
    }

    /// Lists each legal form of some moves. Those outside `risky` leave no royal piece in check.
    #[inline(never)]
    pub fn ask(
        &mut self,
        context: &Context<'_>,
        group: Group,
        risky: u64,
        may_repeat: bool,
    ) -> Result<()> {
        let rules = &*context.position.rules;
        let compiled = rules.compiled(group.first);
        for sort in group.sorts() {
            for (is_safe, bits) in [(true, sort & !risky), (false, sort & risky)] {
                let Some(any) = group.any(bits) else { continue };
                rules.under(compiled.rule, || {
                    if compiled.is_complete {
                        (self.is_safe, self.may_repeat) = (is_safe, may_repeat);
                        return self.consider(context, context.plan(any), &group, bits);
                    }
                    let mut visit = self.visitor(is_safe, may_repeat);
                    let mut candidates = Candidates::new(compiled, &mut visit);
                    Group { targets: bits, ..group }
                        .actions()
                        .try_for_each(|it| candidates.arrive(context, it, &[]))
                })?;
            }
        }
        Ok(())
    }

    /// Adds each legal form of some candidates: as they are, with the piece changed, and as variations.
    /// Here and below, `bits` picks the actions of the group that are meant.
    #[inline(always)]
    fn consider(
        &mut self,
        context: &Context<'_>,
        plan: &Plan,
        group: &Group,
        bits: u64,
    ) -> Result<()> {
        let mut allowed = select(&plan.when, context, group, bits)?;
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
                    &Group { first: group.first.becoming(becomes), ..*group },
                    fresh,
                )?;
            }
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
        if matches!(self.wanted, Wanted::One | Wanted::OnePlain) && !bits.is_power_of_two() {
            // Each may be dear to judge, and the first may do.
            let mut bits = Bitboard::from_words([bits]).iter().map(bit_of);
            return bits.try_for_each(|bit| self.add_form(context, group, bit));
        }
        for forbid in if self.is_safe { &plan.forbids_if_safe } else { &plan.forbids } {
            legal &= !rules.under(forbid.rule, || select(&forbid.when, context, group, legal))?;
        }
        if self.may_repeat {
            legal = group
                .filter(legal, |action| Ok(!self.list.has_already(self.first, context, action)))?;
        }
        if legal != 0 {
            self.list.push(rules, group, legal, context.details)?;
        }
        if group.first.variation == 0 && self.wanted != Wanted::OnePlain {
            for it in &plan.variations {
                let varied = rules.under(it.rule, || select(&it.when, context, group, bits))?;
                self.add_form(
                    context,
                    &Group { first: group.first.varied(it.then), ..*group },
                    varied,
                )?;
            }
        }
        Ok(())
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

    #[inline(never)]
    fn compel(&mut self, context: &Context<'_>, index: usize) -> Result<()> {
        let (rules, groups) = (&*context.position.rules, &self.list.groups[self.first..]);
        let has_captures = |group: &Group| group.captures != 0 || group.first.is_capture();
        let Clause { when, then: score, .. } = &rules.sorted.compels[index];
        if matches!(when, Condition::Capturing(_)) && !groups.iter().any(has_captures) {
            return Ok(());
        }
        let (mut misfits, mut fitting) = (SmallVec::<[(usize, u64); 32]>::new(), 0);
        for (place, group) in (self.first..).zip(groups) {
            let compiled = rules.compiled(group.first);
            if compiled.is_compelled {
                fitting |= group.targets;
                continue;
            }
            let Some([if_quiet, if_capture]) = &compiled.compels[index] else {
                continue;
            };
            let captures = if group.first.is_capture() { group.targets } else { group.sorts()[1] };
            let mut fits = 0;
            for (when, bits) in [(if_quiet, group.targets & !captures), (if_capture, captures)] {
                fits |= match when.constant() {
                    Some(holds) => bits * u64::from(holds),
                    None => {
                        let details = self.list.details(rules, group.first);
                        select(when, &context.considering(group.first, details), group, bits)?
                    }
                };
            }
            fitting |= fits;
            if fits != group.targets {
                misfits.push((place, group.targets & !fits));
            }
        }
        if fitting != 0 {
            self.take_away(&misfits);
            if let Some(score) = score.as_ref().filter(|_| self.list.len() > 1) {
                self.take_away(&self.low_scorers(context, index, score)?);
            }
        }
        Ok(())
    }

    /// The actions that score less than the best, each as the index of its group and its bit.
    fn low_scorers(
        &self,
        context: &Context<'_>,
        index: usize,
        score: &Number,
    ) -> Result<SmallVec<[(usize, u64); 16]>> {
        let (rules, mut scores) = (&context.position.rules, SmallVec::<[_; 16]>::new());
        let groups = self.list.groups.iter().enumerate().skip(self.first);
        for (place, group) in
            groups.filter(|it| rules.compiled(it.1.first).compels[index].is_some())
        {
            for action in group.actions() {
                let context = context.considering(action, self.list.details(rules, action));
                scores.push((
                    score.value(&context)?,
                    place,
                    action.to.index() - group.first.to.index(),
                ));
            }
        }
        let best = scores.iter().map(|it| it.0).max();
        Ok(scores
            .iter()
            .filter(|it| Some(it.0) < best)
            .map(|&(_, place, bit)| (place, 1 << bit))
            .collect())
    }

    fn take_away(&mut self, misfits: &[(usize, u64)]) {
        for &(place, bits) in misfits {
            self.list.groups[place].targets &= !bits;
        }
        if !misfits.is_empty() {
            self.list.groups.retain(|group| group.targets != 0);
        }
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
        Repeats if group.any(bits).is_some_and(|it| context.plan(it).is_predictable) => {
            each(group.filter(bits, |action| Ok(context.has_seen_result(action)))?)
        }
        _ if bits == 1 => each(bits),
        Not(inner) => Ok(bits & !select(inner, context, group, bits)?),
        All(parts) => parts.iter().try_fold(bits, |left, it| select(it, context, group, left)),
        Either(parts) => parts
            .iter()
            .try_fold(0, |found, it| Ok(found | select(it, context, group, bits & !found)?)),
        At(Point::Target, it) if is_shared(it) => Ok(bits & it.word(context, group.word())?),
        At(Point::Origin, it) if is_shared(it) && !group.is_parallel => once(),
        Compare(pair, _) if pair.iter().all(is_plain) => once(),
        _ => each(bits),
    }
}
