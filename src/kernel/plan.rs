//! What is left of the rules for one sort of action, once all that its sort decides is worked out.

use std::sync::Arc;

use super::action::Action;
use super::action_rule::Mover;
use super::board::{Board, Square};
use super::condition::{Condition, Number};
use super::edit::{Edit, Upset};
use super::flow::Decider;
use super::piece::{Kinds, Side};
use super::region::{Point, Region};
use super::rule::{RuleId, Stage, Transform};
use super::rules::{Clause, Rules};

/// The rules for actions that agree in their way, their piece's kind, and in whether they
/// capture, change the piece, and are a variation.
pub(super) struct Plan {
    pub transforms: Vec<(RuleId, Transform)>,
    pub variations: Vec<Clause<u8>>,
    pub forbids: Vec<Clause>,
    /// What remains of `forbids` for an action that is known to expose no royal piece.
    pub forbids_if_safe: Vec<Clause>,
    /// Likewise, if it also stays clear of the regions that the generator watches.
    pub forbids_if_clear: Vec<Condition>,
    pub insteads: Vec<Clause<Arc<Edit>>>,
    /// In the order of their stages.
    pub triggers: Vec<(Stage, Clause<Arc<Edit>>)>,
    /// What it does to the attacks on its side, besides moving its piece, by the end of each stage.
    pub upsets: [Upset; Stage::OF_ACTION.len()],
    /// Whether it changes the placement of no piece but its own and its victim, up to the next decision.
    pub predictable: bool,
}

impl Plan {
    pub const PER_KIND: usize = 8;

    #[inline]
    fn slot(rules: &Rules, action: Action) -> usize {
        let flags = usize::from(action.is_capture())
            | usize::from(action.becomes().is_some()) << 1
            | usize::from(action.variation != 0) << 2;
        rules.schema().order(action.kind) * Self::PER_KIND + flags
    }

    /// Whether only a piece that stands in the way, or a royal one, can expose its side.
    pub fn is_calm(&self, action: Action) -> bool {
        match self.upsets[Stage::Transfer as usize] {
            Upset::None => true,
            Upset::Mover => !action.is_capture(),
            Upset::Any => false,
        }
    }

    #[cold]
    fn new(rules: &Rules, action: Action) -> Self {
        let (book, action_rule) = (&rules.book, rules.action_rule(action));
        let facts = Facts { rules, action, safe: false };
        let staged = Stage::OF_ACTION.into_iter().flat_map(|stage| {
            facts
                .remaining(rules.triggers(stage), true)
                .into_iter()
                .map(move |clause| (stage, clause))
        });
        let triggers: Vec<_> = staged.collect();
        let insteads = if action_rule.effect.is_none() {
            facts.remaining(&book.insteads, false)
        } else {
            Vec::new()
        };
        let transforms = facts.transforms();
        let simple = action_rule.is_ordinary()
            && insteads.is_empty()
            && matches!(action_rule.mover, Mover::Own | Mover::Hand);
        let arrives = match action.becomes() {
            Some(_) => book
                .transforms
                .iter()
                .flat_map(|(_, transform)| transform.into.clone())
                .chain(action.kind())
                .collect(),
            None if action.is_drop() => action.kind.into(),
            None => Kinds::NONE,
        };
        let steady = rules.irregular_attacks.is_empty()
            && is_steady(&rules.royal, rules.royal_kinds)
            && (arrives & rules.royal_kinds).is_empty();
        let mut upset = if simple && steady { Upset::None } else { Upset::Any };
        let upsets = Stage::OF_ACTION.map(|stage| {
            for (_, trigger) in triggers.iter().filter(|(at, _)| *at == stage) {
                upset = match (upset, trigger.then.upset()) {
                    (upset, Upset::None) => upset,
                    (Upset::None, Upset::Mover)
                        if stage != Stage::Before && trigger.when.constant() == Some(true) =>
                    {
                        Upset::Mover
                    }
                    _ => Upset::Any,
                };
            }
            upset
        });
        let later = [Stage::TurnEnd, Stage::TurnStart, Stage::Decision]
            .into_iter()
            .flat_map(|stage| rules.triggers(stage));
        let mut edits = triggers.iter().map(|(_, trigger)| trigger).chain(later);
        let forbids_if_safe = Facts { safe: true, ..facts }.remaining(&book.forbids, false);
        Self {
            predictable: simple && edits.all(|trigger| trigger.then.upset() == Upset::None),
            variations: facts.remaining(&book.variations, false),
            forbids: facts.remaining(&book.forbids, false),
            forbids_if_clear: forbids_if_safe
                .iter()
                .map(|forbid| forbid.when.unwatched())
                .collect(),
            forbids_if_safe,
            transforms,
            insteads,
            triggers,
            upsets,
        }
    }
}

impl Rules {
    #[inline]
    pub(super) fn plan(&self, action: Action) -> &Plan {
        self.route(action).plans[Plan::slot(self, action)]
            .get_or_init(|| Box::new(Plan::new(self, action)))
    }

    /// Whether a rule about actions covers this one. Triggers also follow chance.
    pub(super) fn covers<T>(&self, clause: &Clause<T>, action: Action, trigger: bool) -> bool {
        let action_rule = self.action_rule(action);
        let phase = &self.phases()[usize::from(*action_rule.phase.get())];
        let apart = phase.is_interlude() || (phase.decider == Decider::Chance && !trigger);
        action_rule.mover != Mover::Clock && (clause.anywhere || !apart)
    }

    /// Whether an action's piece can be changed by a [`Transform`].
    pub(super) fn can_transform(&self, action: Action, transform: &Transform) -> bool {
        let is_own_move = self.action_rule(action).mover == Mover::Own && action.to().is_some();
        transform.pieces.contains(action.kind)
            && (is_own_move
                || asks_for(&transform.may, action)
                || asks_for(&transform.must, action))
    }
}

/// Whether a condition singles out actions of this sort, as drops or by the name of their rule.
fn asks_for(condition: &Condition, action: Action) -> bool {
    match condition {
        Condition::Dropping => action.is_drop(),
        Condition::Using(action_rules) => action_rules.get()[usize::from(action.action_rule)],
        Condition::All(parts) | Condition::Either(parts) => {
            parts.iter().any(|part| asks_for(part, action))
        }
        _ => false,
    }
}

/// Whether a move that adds or takes away no piece of these kinds leaves the same pieces in a region.
fn is_steady(region: &Region, kinds: Kinds) -> bool {
    let counts_only_those = |number: &Number| match number {
        Number::Constant(_) => true,
        Number::Total(counted) => (*counted & !kinds).is_empty(),
        _ => false,
    };
    match region {
        Region::Kinds(_) => true,
        Region::And(both) | Region::Or(both) => both.iter().all(|part| is_steady(part, kinds)),
        Region::If(condition, inner) => {
            is_steady(inner, kinds)
                && match &**condition {
                    Condition::IsSide(_) => true,
                    Condition::Compare(pair, _) => pair.iter().all(counts_only_those),
                    _ => false,
                }
        }
        _ => false,
    }
}

/// What all the actions of a plan have in common.
#[derive(Clone, Copy)]
struct Facts<'a> {
    rules: &'a Rules,
    action: Action,
    safe: bool,
}

impl Facts<'_> {
    fn remaining<T: Clone>(&self, clauses: &[Clause<T>], triggers: bool) -> Vec<Clause<T>> {
        let covering =
            clauses.iter().filter(|clause| self.rules.covers(clause, self.action, triggers));
        let reduced = covering.map(|clause| Clause {
            when: self.reduce(&clause.when),
            then: clause.then.clone(),
            ..*clause
        });
        reduced.filter(|clause| clause.when.constant() != Some(false)).collect()
    }

    fn transforms(&self) -> Vec<(RuleId, Transform)> {
        let fitting = self
            .rules
            .book
            .transforms
            .iter()
            .filter(|(_, transform)| self.rules.can_transform(self.action, transform));
        let reduce = |old: &Transform| Transform {
            may: self.reduce(&old.may),
            must: self.reduce(&old.must),
            ..old.clone()
        };
        fitting.map(|(rule, transform)| (*rule, reduce(transform))).collect()
    }

    fn reduce(&self, condition: &Condition) -> Condition {
        use Condition::*;
        let (action, action_rule) = (self.action, self.rules.action_rule(self.action));
        Constant(match condition {
            Moving(kinds) => kinds.contains(action.kind),
            Capturing(_) if !action.is_capture() => false,
            Capturing(Kinds::ALL) => true,
            Becoming(_) if action.becomes().is_none() => false,
            Varied(_) if action.variation == 0 => false,
            Dropping => action.is_drop(),
            Ordinary => action_rule.is_ordinary(),
            Using(action_rules) => action_rules.get()[usize::from(action.action_rule)],
            During(phase) => phase.get() == action_rule.phase.get(),
            Exposes(_) if self.safe || self.rules.royal_kinds.is_empty() => false,
            All(parts) => return Condition::all(parts.iter().map(|part| self.reduce(part))),
            Either(parts) => return Condition::either(parts.iter().map(|part| self.reduce(part))),
            Not(inner) => return self.reduce(inner).negated(),
            _ => return condition.clone(),
        })
    }
}

impl Condition {
    /// Its answer for a move between two squares, if the board alone decides that.
    pub(super) fn decide(
        &self,
        board: &Board,
        side: Side,
        from: Square,
        to: Square,
    ) -> Option<bool> {
        let decide = |part: &Self| part.decide(board, side, from, to);
        match self {
            &Self::Constant(value) => Some(value),
            &Self::IsSide(wanted) => Some(side == wanted),
            Self::At(Point::Origin, region) => region.decide(board, side, from),
            Self::At(Point::Target, region) => region.decide(board, side, to),
            Self::Not(inner) => decide(inner).map(|value| !value),
            Self::All(parts) | Self::Either(parts) => {
                let decisive = matches!(self, Self::Either(_));
                let mut open = false;
                for answer in parts.iter().map(decide) {
                    if answer == Some(decisive) {
                        return answer;
                    }
                    open |= answer.is_none();
                }
                (!open).then_some(!decisive)
            }
            _ => None,
        }
    }
}
