//! The numbers in a rule, and what they come to in a position.

use super::condition::Condition;
use super::hook::{Hook, Name};
use super::region::Region;
use crate::fault::Result;
use crate::kernel::referee::movegen::Context;
use crate::kernel::state::{Kinds, Sided};

/// A whole number that depends on a position, a side and an action.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Number {
    Constant(i64),
    Count(Region),
    Variable(Name<Sided>),
    InHand(Kinds),
    /// The side's pieces wherever they are: on top, buried, carried or in hand.
    Total(Kinds),
    /// The pieces of these kinds, of either side, that the action has taken off the board.
    Taken(Kinds),
    /// This and the next count within the present phase of the turn.
    ActionsMade,
    ActionsLeft,
    /// How often the position has stood, now included.
    Repetitions,
    /// How many actions ago it first did.
    RepetitionSpan,
    /// The number that the action carries.
    Amount,
    Sum(Box<[Number; 2]>),
    Product(Box<[Number; 2]>),
    /// Zero unless the condition holds.
    If(Box<Condition>, Box<Number>),
    Opponent(Box<Number>),
    Script(Hook<i64>),
}

impl Number {
    #[inline(always)]
    pub fn value(&self, context: &Context<'_>) -> Result<i64> {
        match self {
            &Self::Constant(value) => Ok(value),
            Self::Variable(name) => Ok(context.position.value(*name.get(), context.side).into()),
            Self::Count(region) => Ok(region.count(context)? as i64),
            &Self::Total(kinds) => Ok(total(context, kinds)),
            _ => self.evaluate(context),
        }
    }

    fn evaluate(&self, context: &Context<'_>) -> Result<i64> {
        let position = context.position;
        Ok(match self {
            Self::Constant(_) | Self::Variable(_) | Self::Count(_) | Self::Total(_) => {
                self.value(context)?
            }
            &Self::InHand(kinds) => in_hand(context, kinds),
            Self::Taken(kinds) => {
                let taken = position.effects.taken.iter().filter(|_| !context.is_pending());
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

#[inline(never)]
fn total(context: &Context<'_>, kinds: Kinds) -> i64 {
    context.position.count_of(context.side, kinds) as i64 + in_hand(context, kinds)
}

#[inline(always)]
fn in_hand(&Context { position, side, .. }: &Context<'_>, kinds: Kinds) -> i64 {
    let held =
        if position.schema().has_hands { kinds & position.schema().kinds } else { Kinds::NONE };
    let mut count = 0;
    for kind in held.iter() {
        count += i64::from(position.in_hand(side, kind));
    }
    count
}
