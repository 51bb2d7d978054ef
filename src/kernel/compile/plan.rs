//! The rules that are left for one sort of action, once all that its sort decides is worked out.
//!
//! A rule about capturing knights says nothing about a quiet move of a rook, so the rook's plan leaves
//! it out. This is why a game only pays for a rule on the actions that it could apply to.

use std::sync::Arc;

use super::rulebook::Rules;
use super::side_effects::{SideEffects, keeps_its_pieces};
use super::sorting::Clause;
use super::watch::unwatched;
use crate::kernel::rules::{Condition, Decider, Edit, Hook, Mover, Stage, Transform};
use crate::kernel::state::{Action, Contents, Kinds, RuleId};

/// The rules for the actions that have the same action rule and the same kind of piece, and that
/// agree in where they capture, whether they change the piece, and whether they are a variation.
pub struct Plan {
    pub transforms: Vec<(RuleId, Transform)>,
    pub variations: Vec<Clause<u8>>,
    pub forbids: Vec<Clause>,
    /// What remains of `forbids` for an action that is known to expose no royal piece.
    pub forbids_if_safe: Vec<Clause>,
    /// What remains of those if the action also stays clear of the watched regions.
    pub forbids_if_clear: Vec<Condition>,
    /// What remains of the condition of each rule that compels, if it covers the action.
    pub compels: Vec<Option<Condition>>,
    pub insteads: Vec<Clause<Arc<Edit>>>,
    /// In the order of their stages.
    pub triggers: Vec<(Stage, Clause<Arc<Edit>>)>,
    /// What the action may have done by the end of each stage.
    pub side_effects: [SideEffects; Stage::OF_ACTION.len()],
    /// Whether a royal piece can only be exposed through the squares that the piece leaves and enters.
    pub is_simple: bool,
    /// Whether no piece but its own and its victim moves or changes before the next decision.
    pub is_predictable: bool,
}

impl Plan {
    pub const PER_KIND: usize = 16;

    #[inline]
    fn index(rules: &Rules, action: Action) -> usize {
        let flags = usize::from(action.is_capture())
            | usize::from(action.captures_elsewhere()) << 1
            | usize::from(action.becomes().is_some()) << 2
            | usize::from(action.variation != 0) << 3;
        rules.schema().order(action.kind) * Self::PER_KIND + flags
    }

    #[cold]
    fn new(rules: &Rules, action: Action) -> Self {
        let (sorted, action_rule) = (&rules.sorted, rules.action_rule(action));
        let sort = Sort { rules, action, is_safe: false };
        let at_stage = |stage| {
            let triggers = sort.remaining(rules.triggers(stage), true);
            triggers.into_iter().map(move |trigger| (stage, trigger))
        };
        let triggers: Vec<_> = Stage::OF_ACTION.into_iter().flat_map(at_stage).collect();
        let insteads = if action_rule.effect.is_none() { &sorted.insteads[..] } else { &[] };
        let insteads = sort.remaining(insteads, false);

        let only_moves_piece = action_rule.is_ordinary()
            && insteads.is_empty()
            && matches!(action_rule.mover, Mover::Own | Mover::Hand)
            && !action.captures_elsewhere()
            && !action_rule.gait.iter().any(|gait| gait.ends_on(Contents::FRIEND))
            && !(action.is_capture() && action_rule.also_takes.is_some());
        let keeps_royals = keeps_its_pieces(&rules.royal, rules.royal_kinds)
            && (sort.arriving_kinds() & rules.royal_kinds).is_empty();
        let mut so_far =
            if only_moves_piece && keeps_royals { SideEffects::None } else { SideEffects::Any };
        let side_effects = Stage::OF_ACTION.map(|stage| {
            let running = triggers.iter().filter(|(at, _)| *at == stage);
            so_far = running.fold(so_far, |effects, (_, trigger)| effects.then(stage, trigger));
            so_far
        });

        let later =
            [Stage::TurnEnd, Stage::TurnStart, Stage::Decision].map(|it| rules.triggers(it));
        let is_predictable = only_moves_piece
            && (triggers.iter().map(|(_, trigger)| trigger).chain(later.into_iter().flatten()))
                .all(|trigger| SideEffects::of(&trigger.then) == SideEffects::None);
        let forbids_if_safe = Sort { is_safe: true, ..sort }.remaining(&sorted.forbids, false);
        Self {
            is_simple: match side_effects[Stage::Transfer as usize] {
                SideEffects::None => true,
                SideEffects::ChangesLayer => !action.is_capture(),
                SideEffects::Any => false,
            },
            is_predictable,
            transforms: sort.transforms(),
            variations: sort.remaining(&sorted.variations, false),
            forbids: sort.remaining(&sorted.forbids, false),
            forbids_if_clear: forbids_if_safe
                .iter()
                .map(|forbid| unwatched(&forbid.when))
                .collect(),
            forbids_if_safe,
            compels: (sorted.compels.iter())
                .map(|it| rules.covers(it, action, false).then(|| sort.reduce(&it.when)))
                .collect(),
            insteads,
            triggers,
            side_effects,
        }
    }
}

impl Rules {
    #[inline]
    pub(in crate::kernel) fn plan(&self, action: Action) -> &Plan {
        self.compiled(action).plans[Plan::index(self, action)]
            .get_or_init(|| Box::new(Plan::new(self, action)))
    }

    /// Whether a rule about actions applies to this one. Of such rules, only triggers apply to chance.
    pub(in crate::kernel) fn covers<T>(
        &self,
        clause: &Clause<T>,
        action: Action,
        is_trigger: bool,
    ) -> bool {
        let action_rule = self.action_rule(action);
        let phase = &self.phases()[usize::from(*action_rule.phase.get())];
        let is_apart = phase.is_interlude() || (phase.decider == Decider::Chance && !is_trigger);
        action_rule.mover != Mover::Clock && (clause.names_phase || !is_apart)
    }

    /// Whether an action's piece can be changed by a [`Transform`].
    pub(in crate::kernel) fn can_transform(&self, action: Action, transform: &Transform) -> bool {
        let is_own_move = self.action_rule(action).mover == Mover::Own && action.to().is_some();
        transform.pieces.contains(action.kind)
            && (is_own_move
                || self.asks_for(&transform.may, action)
                || self.asks_for(&transform.must, action))
    }

    /// Whether a condition singles out actions of this sort, as drops or by the name of their rule.
    fn asks_for(&self, condition: &Condition, action: Action) -> bool {
        if let Condition::All(parts) | Condition::Either(parts) = condition {
            return parts.iter().any(|part| self.asks_for(part, action));
        }
        if let Condition::Script(Hook { uses, .. }) = condition {
            let is_named = |name: &Arc<str>| self.rule(self.rule_of(action)).answers_to(name);
            return uses.drops && action.is_drop() || uses.rules.iter().any(is_named);
        }
        matches!(condition, Condition::Dropping if action.is_drop())
            || matches!(condition, Condition::Using(rules) if rules.get()[usize::from(action.action_rule)])
    }
}

/// What all the actions of a plan have in common.
#[derive(Clone, Copy)]
struct Sort<'a> {
    rules: &'a Rules,
    /// Any one of them.
    action: Action,
    /// Whether they are known to expose no royal piece.
    is_safe: bool,
}

impl Sort<'_> {
    fn remaining<T: Clone>(&self, clauses: &[Clause<T>], are_triggers: bool) -> Vec<Clause<T>> {
        let covering = clauses.iter().filter(|it| self.rules.covers(it, self.action, are_triggers));
        let reduced =
            covering.map(|it| Clause { when: self.reduce(&it.when), then: it.then.clone(), ..*it });
        reduced.filter(|clause| clause.when.constant() != Some(false)).collect()
    }

    fn transforms(&self) -> Vec<(RuleId, Transform)> {
        let transforms = self.rules.sorted.transforms.iter();
        let fitting = transforms.filter(|(_, it)| self.rules.can_transform(self.action, it));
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
        let (action, action_rule) = (self.action, self.rules.action_rule(self.action));
        condition.simplified(&|part| match part {
            Moving(kinds) => Some(kinds.contains(action.kind)),
            Capturing(_) if !action.is_capture() => Some(false),
            Capturing(Kinds::ALL) => Some(true),
            Becoming(_) if action.becomes().is_none() => Some(false),
            Varied(_) if action.variation == 0 => Some(false),
            Dropping => Some(action.is_drop()),
            Ordinary => Some(action_rule.is_ordinary()),
            Using(action_rules) => Some(action_rules.get()[usize::from(action.action_rule)]),
            During(phase) => Some(phase.get() == action_rule.phase.get()),
            Exposes(_) if self.is_safe || self.rules.royal_kinds.is_empty() => Some(false),
            Constant(_) | Any(_) | Compare(..) | IsSide(_) | ToAct | Acted | InCheck | Stuck
            | Can(_) | Capturing(_) | Becoming(_) | At(..) | Repeats | After(..) | Exposes(_)
            | Opponent(_) | All(_) | Either(_) | Not(_) | Varied(_) | Script(_) => None,
        })
    }
}
