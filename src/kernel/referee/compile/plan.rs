//! The rules that are left for one sort of action, once all that its sort decides is worked out.
//!
//! A rule about capturing knights says nothing about a quiet move of a rook, so the rook's plan leaves
//! it out. This is why a game only pays for a rule on the actions that it could apply to.

use std::sync::{Arc, OnceLock};

use super::action::CompiledAction;
use super::rulebook::Rules;
use super::side_effects::{SideEffects, exposed_kinds};
use super::sorting::Clause;
use crate::kernel::referee::rules::{
    Condition, Decider, Edit, Mover, Part, Reads, Region, Stage, Transform,
};
use crate::kernel::state::{Action, Contents, Kind, Kinds, RuleId};

/// The rules for the actions that have the same action rule and the same kind of piece, and that
/// agree in where they capture, whether they change the piece, and whether they are a variation.
pub struct Plan {
    /// The rule that offers them, and its effect.
    pub rule: RuleId,
    pub effect: Option<Edit>,
    /// What remains of the parts of its own rule's condition that are about the action.
    pub when: Condition,
    pub transforms: Vec<(RuleId, Transform)>,
    pub variations: Vec<Clause<u8>>,
    pub forbids: Vec<Clause>,
    /// What remains of `forbids` for an action that the check and pin masks let through.
    pub forbids_if_safe: Vec<Clause>,
    pub insteads: Vec<Clause<Arc<Edit>>>,
    /// The triggers that come before the piece moves, and the others in the order of their stages.
    pub before: Vec<Clause<Arc<Edit>>>,
    pub triggers: Vec<(Stage, Clause<Arc<Edit>>)>,
    /// What the action may have done by the time that check is judged.
    pub side_effects: SideEffects,
    /// Whether no piece but its own and its victim moves or changes before the next decision.
    pub is_predictable: bool,
}

/// The plans of one action rule for one kind, by the four bits of [`Rules::plan`].
pub type Plans = [OnceLock<Box<Plan>>; 16];

impl Plan {
    #[cold]
    #[inline(never)]
    fn make<'p>(entry: &'p OnceLock<Box<Self>>, sort: Sort<'_>) -> &'p Self {
        entry.get_or_init(|| Self::new(sort).into())
    }

    fn new(sort: Sort<'_>) -> Self {
        let Sort { rules, action, .. } = sort;
        let (sorted, action_rule) = (&rules.sorted, rules.offering(action));
        let at_stage = |stage| {
            let triggers = sort.remaining(rules.triggers(stage), true);
            triggers.into_iter().map(move |trigger| (stage, trigger))
        };
        let triggers: Vec<_> = Stage::OF_ACTION.into_iter().flat_map(at_stage).collect();
        let insteads = if action_rule.effect.is_none() { &sorted.insteads[..] } else { &[] };
        let insteads = sort.remaining(insteads, false);

        let takes_unusually = action.captures_elsewhere()
            || action_rule.also_takes.is_some()
            || action_rule.gait.iter().any(|gait| gait.ends_on(Contents::FRIEND));
        let only_moves_piece = action_rule.is_ordinary()
            && insteads.is_empty()
            && matches!(action_rule.mover, Mover::Own | Mover::Hand)
            && !(action.is_capture() && takes_unusually);
        let marks = sorted.actions.iter().fold(0, |all, it| all | it.attacker_marks);
        let of_its_own = match &action_rule.effect {
            _ if !(sort.arriving_kinds() & rules.guarded_kinds).is_empty() => SideEffects::Any,
            _ if only_moves_piece => SideEffects::None,
            Some(effect) => SideEffects::of(effect, marks).max(SideEffects::Relocates),
            None if !action_rule.has_target() && insteads.is_empty() => SideEffects::Relocates,
            None => SideEffects::Any,
        };
        let early = triggers.iter().filter(|(stage, _)| *stage <= Stage::Transfer);
        let early: Vec<_> =
            early.map(|(_, it)| (SideEffects::of(&it.then, marks), &it.when)).collect();
        let side_effects = match early.iter().map(|it| it.0).fold(of_its_own, Ord::max) {
            // Going on would uncover the square of the victim.
            SideEffects::Relocates if action.is_capture() => SideEffects::Any,
            most => most,
        };
        // A trigger that waits for certain squares, as a portal does, leaves other moves to the masks.
        let outruns_masks = match (side_effects, of_its_own) {
            (SideEffects::Any, SideEffects::None) => Condition::either(
                early.iter().filter(|it| it.0 != SideEffects::None).map(|it| squares_of(it.1)),
            ),
            _ => Condition::Constant(side_effects == SideEffects::Any),
        };
        let disturbing =
            triggers.iter().find(|(_, it)| SideEffects::of(&it.then, marks) != SideEffects::None);
        let masks_hold_before = match (of_its_own, disturbing) {
            (SideEffects::None, Some(&(stage, _))) => stage,
            _ => Stage::Before,
        };
        let forbids_where = |safe_before, when: Condition| {
            let forbids =
                Sort { safe_before, ..sort }.remaining(&sorted.forbids, false).into_iter();
            let narrowed = forbids.map(move |it| Clause { when: when.clone().and(it.when), ..it });
            narrowed.filter(|it| it.when.constant() != Some(false))
        };

        let later =
            [Stage::TurnEnd, Stage::TurnStart, Stage::Decision].map(|it| rules.triggers(it));
        let running =
            triggers.iter().map(|(_, trigger)| trigger).chain(later.into_iter().flatten());
        let keeps_pieces =
            running.map(|it| SideEffects::of(&it.then, 0)).all(|it| it == SideEffects::None);
        Self {
            is_predictable: only_moves_piece && keeps_pieces,
            rule: rules.rule_of(action),
            effect: rules.compiled(action).action_rule.effect.clone(),
            when: sort.reduce(&rules.compiled(action).action_condition),
            transforms: sort.transforms(),
            variations: sort.remaining(&sorted.variations, false),
            forbids: sort.remaining(&sorted.forbids, false),
            forbids_if_safe: forbids_where(Stage::After, outruns_masks.clone().negated())
                .chain(forbids_where(masks_hold_before, outruns_masks))
                .collect(),
            insteads,
            before: sort.remaining(rules.triggers(Stage::Before), true),
            triggers: triggers.into_iter().filter(|(stage, _)| *stage != Stage::Before).collect(),
            side_effects,
        }
    }
}

/// The parts of a condition that only say between which fixed squares the action goes.
fn squares_of(condition: &Condition) -> Condition {
    let is_fixed = |part: &&Condition| matches!(part, Condition::At(_, Region::Fixed(_)));
    Condition::all(condition.parts().iter().filter(is_fixed).cloned())
}

impl Rules {
    #[inline(always)]
    pub(in crate::kernel) fn plan(&self, action: Action) -> &Plan {
        let index = usize::from(action.is_capture())
            | usize::from(action.captures_elsewhere()) << 1
            | usize::from(action.becomes().is_some()) << 2
            | usize::from(action.variation != 0) << 3;
        let of_kind = &self.plans[self.schema().order(action.kind) * self.sorted.actions.len()
            + usize::from(action.action_rule)];
        match of_kind.get().and_then(|plans| plans[index].get()) {
            Some(plan) => plan,
            None => Plan::make(
                &of_kind.get_or_init(Box::default)[index],
                Sort { rules: self, action, is_any_form: false, safe_before: Stage::Before },
            ),
        }
    }

    /// See [`CompiledAction::compels`].
    pub(super) fn compels_for(&self, compiled: &CompiledAction) -> Vec<Option<[Condition; 2]>> {
        let kind = compiled.kinds().next().unwrap_or(Kind::NONE);
        let samples = [false, true].map(|captures| compiled.sample(kind, captures));
        let sorts = samples.map(|action| Sort {
            rules: self,
            action,
            is_any_form: true,
            safe_before: Stage::Before,
        });
        let remaining =
            |when| self.covers(when, samples[0], false).then(|| sorts.map(|it| it.reduce(when)));
        self.sorted.compels.iter().map(|compel| remaining(&compel.when)).collect()
    }

    /// Whether a rule about actions applies to this one. Unless its condition names a phase, none
    /// applies in an interlude, and only triggers apply to chance.
    pub fn covers(&self, when: &Condition, action: Action, is_trigger: bool) -> bool {
        let action_rule = self.offering(action);
        let phase = &self.phases()[usize::from(*action_rule.phase.get())];
        let is_apart = phase.is_interlude() || (phase.decider == Decider::Chance && !is_trigger);
        action_rule.mover != Mover::Clock
            && (!is_apart || Part::Condition(when).reads().intersects(Reads::PHASE))
    }
}

/// What all the actions of a plan have in common.
#[derive(Clone, Copy)]
struct Sort<'a> {
    rules: &'a Rules,
    /// Any one of them.
    action: Action,
    /// Whether they may differ in their kind, in what it becomes and in their variation.
    is_any_form: bool,
    /// Before this stage, they are known to leave no guarded piece attacked.
    safe_before: Stage,
}

impl Sort<'_> {
    fn remaining<T: Clone>(&self, clauses: &[Clause<T>], are_triggers: bool) -> Vec<Clause<T>> {
        let covering =
            clauses.iter().filter(|it| self.rules.covers(&it.when, self.action, are_triggers));
        let reduced =
            covering.map(|it| Clause { when: self.reduce(&it.when), then: it.then.clone(), ..*it });
        reduced.filter(|clause| clause.when.constant() != Some(false)).collect()
    }

    fn transforms(&self) -> Vec<(RuleId, Transform)> {
        let transforms = self.rules.sorted.transforms.iter();
        let fitting = transforms.filter(|(_, it)| it.applies_to(self.action));
        let reduce = |old: &Transform| Transform {
            may: self.reduce(&old.may),
            must: self.reduce(&old.must),
            ..old.clone()
        };
        fitting.map(|(rule, transform)| (*rule, reduce(transform))).collect()
    }

    /// The kinds of which the action may add a piece to the board, or change one.
    fn arriving_kinds(&self) -> Kinds {
        let transforms = self.rules.sorted.transforms.iter();
        match self.action.becomes() {
            Some(_) => {
                transforms.flat_map(|(_, it)| it.into.clone()).chain(self.action.kind()).collect()
            }
            None if self.action.is_drop() => self.action.kind.into(),
            None => Kinds::NONE,
        }
    }

    fn reduce(&self, condition: &Condition) -> Condition {
        use Condition::*;
        let (action, action_rule) = (self.action, self.rules.offering(self.action));
        condition.simplified(&|part| match part {
            Moving(_) | Becoming(_) | Varied(_) if self.is_any_form => None,
            Moving(kinds) => Some(kinds.contains(action.kind)),
            Capturing(_) if !action.is_capture() => Some(false),
            Capturing(Kinds::ALL) => Some(true),
            Becoming(_) if action.becomes().is_none() => Some(false),
            Varied(_) if action.variation == 0 => Some(false),
            Dropping => Some(action.is_drop()),
            Ordinary => Some(action_rule.is_ordinary()),
            Using(action_rules) => Some(action_rules.get()[usize::from(action.action_rule)]),
            During(phase) => Some(phase.get() == action_rule.phase.get()),
            &Exposes(stage) if stage < self.safe_before || self.rules.royal_kinds.is_empty() => {
                Some(false)
            }
            &After(Some(stage), _) if stage < self.safe_before && exposed_kinds(part).is_some() => {
                Some(false)
            }
            _ => None,
        })
    }
}
