//! Working out conditions and numbers in a position.

use super::context::Context;
use crate::kernel::fault::Result;
use crate::kernel::rules::{Condition, Number};
use crate::kernel::state::Kinds;

impl Condition {
    #[inline]
    pub fn holds(&self, context: &Context<'_>) -> Result<bool> {
        self.constant().map_or_else(|| self.evaluate(context), Ok)
    }

    fn evaluate(&self, context: &Context<'_>) -> Result<bool> {
        let (position, action) = (context.position, context.action);
        Ok(match self {
            &Self::Constant(value) => value,
            Self::Any(region) => region.has_any(context)?,
            Self::Compare(pair, order) => {
                pair[0].value(context)?.cmp(&pair[1].value(context)?) == *order
            }
            Self::IsSide(side) => context.side == *side.get(),
            Self::ToAct => position.may_act(context.side),
            Self::Acted => action.is_some_and(|action| action.side == context.side),
            Self::During(phase) => position.flow.phase == *phase.get(),
            Self::InCheck => context.in_check()?,
            Self::Stuck => match context.legal {
                Some(legal) => legal.actions.is_empty() && position.may_act(context.side),
                None => position.may_act(context.side) && !context.has_action()?,
            },
            Self::Can(sort) => position.may_act(context.side) && context.can(sort)?,
            Self::Moving(kinds) => action.is_some_and(|action| kinds.contains(action.kind)),
            Self::Capturing(kinds) if context.pending => {
                context.victims().any(|square| kinds.contains(position.occupant(square).kind()))
            }
            Self::Capturing(kinds) => {
                position.effects.victims.iter().any(|(_, piece)| kinds.contains(piece.kind))
            }
            Self::Becoming(kinds) => action.is_some_and(|action| kinds.contains(action.becomes)),
            &Self::Exposes(stage) => context.exposes(stage)?,
            Self::Dropping => action.is_some_and(|action| action.is_drop()),
            Self::Ordinary => {
                action.is_some_and(|action| position.rules.action_rule(action).is_ordinary())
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
            Self::Repeats => context.repeats()?,
            Self::After(stage, then) => context.look_ahead(*stage, |after| then.holds(after))?,
            Self::Opponent(inner) => context.any_opponent(|it| inner.holds(it))?,
            Self::All(parts) | Self::Either(parts) => {
                let decisive = matches!(self, Self::Either(_));
                for part in parts {
                    if part.evaluate(context)? == decisive {
                        return Ok(decisive);
                    }
                }
                !decisive
            }
            Self::Not(inner) => !inner.evaluate(context)?,
            Self::Script(hook) => hook.ask(context)?,
        })
    }
}

impl Number {
    #[inline(always)]
    pub fn value(&self, context: &Context<'_>) -> Result<i64> {
        if let Self::Constant(value) = *self {
            Ok(value)
        } else if let Self::Variable(variable) = self {
            Ok(context.position.value(*variable.get(), context.side).into())
        } else {
            self.evaluate(context)
        }
    }

    fn evaluate(&self, context: &Context<'_>) -> Result<i64> {
        let (position, side) = (context.position, context.side);
        let in_hand = |kinds: Kinds| {
            let held = if position.rules.hands().is_some() {
                kinds & position.schema().kinds
            } else {
                Kinds::NONE
            };
            held.iter().map(|kind| i64::from(position.in_hand(side, kind))).sum::<i64>()
        };
        Ok(match self {
            Self::Constant(_) | Self::Variable(_) => self.value(context)?,
            Self::Count(region) => region.count(context)? as i64,
            &Self::InHand(kinds) => in_hand(kinds),
            &Self::Total(kinds) => (position.count_of(side, kinds) as i64) + in_hand(kinds),
            Self::Taken(kinds) => {
                let taken = position.effects.taken.iter().filter(|_| !context.pending);
                taken.filter(|piece| kinds.contains(piece.kind)).count() as i64
            }
            Self::ActionsMade => position.flow.made.into(),
            Self::ActionsLeft => position.flow.left.into(),
            Self::Repetitions => position.repetitions().0 as i64,
            Self::RepetitionSpan => position.repetitions().1 as i64,
            Self::Amount => {
                context.action.and_then(|action| position.amount(action)).map_or(0, i64::from)
            }
            Self::Sum(pair) => pair[0].value(context)?.saturating_add(pair[1].value(context)?),
            Self::Product(pair) => pair[0].value(context)?.saturating_mul(pair[1].value(context)?),
            Self::If(condition, inner) if condition.holds(context)? => inner.value(context)?,
            Self::If(..) => 0,
            Self::Opponent(inner) => context.opposed().try_fold(0_i64, |sum, it| {
                inner.value(&it).map(|value| sum.saturating_add(value))
            })?,
            Self::Script(hook) => hook.ask(context)?,
        })
    }
}
