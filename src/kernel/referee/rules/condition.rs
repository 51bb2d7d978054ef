//! Statements about a position or an action, and whether they hold.

use std::cmp::Ordering;

use super::hook::{Hook, Name};
use super::number::Number;
use super::region::{Point, Region};
use super::rule::Stage;
use crate::fault::Result;
use crate::kernel::board::Side;
use crate::kernel::referee::movegen::Context;
use crate::kernel::state::Kinds;

/// Something that is true or false of a position, a side and an action.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Condition {
    Constant(bool),
    /// The region has a square.
    Any(Region),
    /// The first number compares to the second like this.
    Compare(Box<[Number; 2]>, Ordering),
    IsSide(Name<Side>),
    /// The side is the one to act.
    ToAct,
    /// The side is the one whose action this is.
    Acted,
    /// Play is in the phase of this name.
    During(Name<u8>),
    InCheck,
    /// The side is to act and has no legal action.
    Stuck,
    /// The side is to act and has a legal action of this sort.
    Can(Box<Condition>),
    /// The action is made by a piece of these kinds, or drops one.
    Moving(Kinds),
    /// The action captures a piece of these kinds.
    Capturing(Kinds),
    /// The acting piece changes into one of these kinds.
    Becoming(Kinds),
    Dropping,
    /// The action has no effect of its own: a piece just goes to a square.
    Ordinary,
    /// The action comes from the rule or group of this name, which means a flag for each action rule.
    Using(Name<Vec<bool>>),
    /// One of the action's squares is in a region.
    At(Point, Region),
    /// The action would bring about an earlier position.
    Repeats,
    /// A look ahead: the action is played up to and including a stage, or to the end.
    After(Option<Stage>, Box<Condition>),
    /// The side is in check after a stage of the action. The check and pin masks mostly answer this.
    Exposes(Stage),
    Opponent(Box<Condition>),
    All(Vec<Condition>),
    Either(Vec<Condition>),
    Not(Box<Condition>),
    /// The action is the variation with this tag.
    Varied(Name<u8>),
    Script(Hook<bool>),
}

impl Condition {
    pub const ALWAYS: Self = Self::Constant(true);

    pub fn and(self, other: Self) -> Self {
        Self::all([self, other])
    }

    /// The conjunction, flattened and without its constants.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts =
            parts.into_iter().flat_map(|it| if let Self::All(all) = it { all } else { vec![it] });
        Self::joined(parts.collect(), true, Self::All)
    }

    pub fn either(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts.into_iter().collect(), false, Self::Either)
    }

    fn joined(mut parts: Vec<Self>, neutral: bool, join: fn(Vec<Self>) -> Self) -> Self {
        parts.retain(|part| part.constant() != Some(neutral));
        if parts.iter().any(|part| part.constant().is_some()) {
            return Self::Constant(!neutral);
        }
        match parts.len() {
            0 => Self::Constant(neutral),
            1 => parts.remove(0),
            _ => join(parts),
        }
    }

    pub fn negated(self) -> Self {
        if let Self::Not(inner) = self {
            return *inner;
        }
        self.constant().map_or(Self::Not(Box::new(self)), |value| Self::Constant(!value))
    }

    pub fn constant(&self) -> Option<bool> {
        if let Self::Constant(value) = *self { Some(value) } else { None }
    }

    /// The conditions that must all hold for this one to.
    pub fn parts(&self) -> &[Self] {
        if let Self::All(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// The condition with each part that `known` has an answer for replaced by that answer.
    pub fn simplified(&self, known: &impl Fn(&Self) -> Option<bool>) -> Self {
        if let Self::All(parts) = self {
            Self::all(parts.iter().map(|part| part.simplified(known)))
        } else if let Self::Either(parts) = self {
            Self::either(parts.iter().map(|part| part.simplified(known)))
        } else if let Self::Not(inner) = self {
            inner.simplified(known).negated()
        } else {
            known(self).map_or_else(|| self.clone(), Self::Constant)
        }
    }

    #[inline(always)]
    pub fn holds(&self, context: &Context<'_>) -> Result<bool> {
        match self {
            &Self::Constant(value) => Ok(value),
            Self::Any(region) => region.has_any(context),
            _ => self.evaluate(context),
        }
    }

    #[inline(never)]
    fn evaluate(&self, context: &Context<'_>) -> Result<bool> {
        let (position, action) = (context.position, context.action);
        Ok(match self {
            &Self::Constant(value) => value,
            Self::ToAct => position.may_act(context.side),
            Self::Acted => action.is_some_and(|action| action.side == context.side),
            Self::During(phase) => position.flow.phase == *phase.get(),
            Self::InCheck => context.in_check()?,
            Self::Stuck => match context.legal {
                Some(legal) => legal.is_empty() && position.may_act(context.side),
                None => position.may_act(context.side) && !context.has_action()?,
            },
            Self::Can(sort) => {
                position.may_act(context.side) && context.any_legal(|it| sort.holds(it))?
            }
            Self::Moving(kinds) => action.is_some_and(|action| kinds.contains(action.kind)),
            Self::Capturing(kinds) if context.is_pending() => {
                context.victims().any(|square| kinds.contains(position.occupant(square).kind()))
            }
            Self::Capturing(kinds) => {
                position.effects.victims.iter().any(|(_, piece)| kinds.contains(piece.kind))
            }
            Self::Becoming(kinds) => action.is_some_and(|action| kinds.contains(action.becomes)),
            &Self::Exposes(stage) => context.look_ahead(Some(stage), |after| after.in_check())?,
            Self::Dropping => action.is_some_and(|action| action.is_drop()),
            Self::Ordinary => {
                action.is_some_and(|action| position.rules.offering(action).is_ordinary())
            }
            Self::Using(action_rules) => {
                action.is_some_and(|action| action_rules.get()[usize::from(action.action_rule)])
            }
            Self::Varied(variation) => {
                action.is_some_and(|action| action.variation == *variation.get())
            }
            &Self::At(point, ref region) => match action.and_then(|action| point.of(action)) {
                Some(square) => region.contains(context, square)?,
                None => false,
            },
            Self::Repeats => {
                context.look_ahead(None, |after| Ok(after.position.repetitions().0 > 1))?
            }
            Self::After(stage, then) => context.look_ahead(*stage, |after| then.holds(after))?,
            Self::Opponent(inner) => context.any_opponent(|it| inner.holds(it))?,
            Self::Any(region) => region.has_any(context)?,
            Self::Compare(pair, order) => {
                pair[0].value(context)?.cmp(&pair[1].value(context)?) == *order
            }
            Self::All(parts) => any_is(false, parts, context)?,
            Self::Either(parts) => any_is(true, parts, context)?,
            Self::Not(inner) => !inner.holds(context)?,
            Self::IsSide(side) => context.side == *side.get(),
            Self::Script(hook) => hook.ask(context)?,
        })
    }
}

/// Gives `decisive` as soon as a part does, and its opposite if none does.
fn any_is(decisive: bool, parts: &[Condition], context: &Context<'_>) -> Result<bool> {
    for part in parts {
        if part.holds(context)? == decisive {
            return Ok(decisive);
        }
    }
    Ok(!decisive)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_parts_drop_out_of_a_condition() {
        let condition =
            Condition::either([Condition::Dropping.and(Condition::InCheck), Condition::Stuck]);
        let not_dropping = |part: &Condition| matches!(part, Condition::Dropping).then_some(false);
        assert!(matches!(condition.simplified(&not_dropping), Condition::Stuck));
    }
}
