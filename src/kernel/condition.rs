//! Statements about a position or an action, and the numbers in them.

use std::cmp::Ordering;

use super::context::{Context, Name, Query};
use super::fault::Result;
use super::piece::{Kinds, Side};
use super::region::{Point, Region};
use super::rule::Stage;
use super::schema::Sided;

/// Something that is true or false of a [`Context`].
#[derive(Clone, Debug)]
pub enum Condition {
    Constant(bool),
    Any(Region),
    /// The first number compares to the second like this.
    Compare(Box<[Number; 2]>, Ordering),
    IsSide(Side),
    /// The side is the one to act.
    ToAct,
    /// The side is the one whose action this is.
    Acted,
    /// With the phase's index.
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
    /// With, for each way, whether the name covers it.
    Using(Name<Vec<bool>>),
    /// One of the action's squares is in a region.
    At(Point, Region),
    /// The action would bring about an earlier position.
    Repeats,
    /// A look ahead: the action is played up to and including a stage, or to the end.
    After(Option<Stage>, Box<Condition>),
    /// The look ahead to being in check, which can often be answered without playing.
    Exposes(Stage),
    Opponent(Box<Condition>),
    All(Vec<Condition>),
    Either(Vec<Condition>),
    Not(Box<Condition>),
    /// With the variation's number, as actions hold it.
    Varied(Name<u8>),
    Script(Query<bool>),
}

/// A whole number that a [`Context`] decides.
#[derive(Clone, Debug)]
pub enum Number {
    Constant(i64),
    Count(Region),
    Variable(Name<Sided>),
    InHand(Kinds),
    /// The side's pieces wherever they are: on top, buried, carried or in hand.
    Total(Kinds),
    /// The pieces of these kinds, of either side, that the action has taken off the board.
    Taken(Kinds),
    /// In the present phase of the turn.
    ActionsMade,
    ActionsLeft,
    Repetitions,
    RepetitionSpan,
    /// The number that the action carries.
    Amount,
    Sum(Box<[Number; 2]>),
    Product(Box<[Number; 2]>),
    /// Zero unless the condition holds.
    If(Box<Condition>, Box<Number>),
    Opponent(Box<Number>),
    Script(Query<i64>),
}

impl Condition {
    pub const ALWAYS: Self = Self::Constant(true);

    pub fn and(self, other: Self) -> Self {
        Self::all([self, other])
    }

    /// The conjunction, flattened and without its constants.
    pub(super) fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = parts.into_iter().flat_map(Self::into_parts).collect();
        Self::joined(parts, true, Self::All)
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
        match self {
            Self::Constant(value) => Self::Constant(!value),
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }

    pub fn constant(&self) -> Option<bool> {
        match *self {
            Self::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The conditions that must all hold for this one to.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::All(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }

    pub(super) fn into_parts(self) -> Vec<Self> {
        match self {
            Self::All(parts) => parts,
            other => vec![other],
        }
    }

    #[inline]
    pub fn holds(&self, context: &Context<'_>) -> Result<bool> {
        match *self {
            Self::Constant(value) => Ok(value),
            _ => self.judge(context),
        }
    }

    fn judge(&self, context: &Context<'_>) -> Result<bool> {
        let (position, action) = (context.position, context.action);
        Ok(match self {
            &Self::Constant(value) => value,
            Self::Any(region) => region.has_any(context)?,
            Self::Compare(pair, order) => {
                pair[0].value(context)?.cmp(&pair[1].value(context)?) == *order
            }
            &Self::IsSide(side) => context.side == side,
            Self::ToAct => position.may_act(context.side),
            Self::Acted => action.is_some_and(|action| action.side == context.side),
            Self::During(phase) => position.flow.phase == *phase.get(),
            Self::InCheck => context.in_check()?,
            Self::Stuck => match context.legal {
                Some(legal) => legal.is_empty() && position.may_act(context.side),
                None => position.may_act(context.side) && !context.has_action()?,
            },
            Self::Can(sort) => position.may_act(context.side) && context.can(sort)?,
            Self::Moving(kinds) => action.is_some_and(|action| kinds.contains(action.kind)),
            &Self::Capturing(kinds) => context.is_capturing(kinds)?,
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
            Self::Opponent(inner) => inner.holds(&context.opposed())?,
            Self::All(parts) | Self::Either(parts) => {
                let decisive = matches!(self, Self::Either(_));
                for part in parts {
                    if part.judge(context)? == decisive {
                        return Ok(decisive);
                    }
                }
                !decisive
            }
            Self::Not(inner) => !inner.judge(context)?,
            Self::Script(query) => (query.call)(context)?,
        })
    }
}

impl Number {
    #[inline]
    pub fn value(&self, context: &Context<'_>) -> Result<i64> {
        match self {
            &Self::Constant(value) => Ok(value),
            Self::Variable(variable) => {
                Ok(context.position.value(*variable.get(), context.side).into())
            }
            _ => self.work_out(context),
        }
    }

    fn work_out(&self, context: &Context<'_>) -> Result<i64> {
        let (position, side) = (context.position, context.side);
        let in_hand = |kinds: Kinds| {
            let held = if position.rules.hands.is_some() {
                kinds & position.schema().kinds
            } else {
                Kinds::NONE
            };
            held.iter().map(|kind| i64::from(position.in_hand(side, kind))).sum::<i64>()
        };
        Ok(match self {
            Self::Constant(_) | Self::Variable(_) => self.value(context)?,
            Self::Count(region) => region.squares(context)?.len() as i64,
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
            Self::Opponent(inner) => inner.value(&context.opposed())?,
            Self::Script(query) => (query.call)(context)?,
        })
    }
}
