//! Statements about a position or an action, and the numbers in them.

use std::cmp::Ordering;

use super::hook::{Hook, Name};
use super::region::{Point, Region};
use super::rule::Stage;
use crate::kernel::board::{Board, Side, Square};
use crate::kernel::state::{Kinds, Sided};

/// Something that is true or false of a position, a side and an action.
#[derive(Clone, Debug)]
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
    /// The side is in check after a stage of the action. This often needs no look ahead.
    Exposes(Stage),
    Opponent(Box<Condition>),
    All(Vec<Condition>),
    Either(Vec<Condition>),
    Not(Box<Condition>),
    /// The action is the variation with this tag.
    Varied(Name<u8>),
    Script(Hook<bool>),
}

/// A whole number that depends on a position, a side and an action.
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
    pub fn equals_zero(self) -> Condition {
        Condition::Compare(Box::new([self, Self::Constant(0)]), Ordering::Equal)
    }
}

impl Condition {
    pub const ALWAYS: Self = Self::Constant(true);

    pub fn and(self, other: Self) -> Self {
        Self::all([self, other])
    }

    /// The conjunction, flattened and without its constants.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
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

    /// Whether it can only hold for a side that stands out by itself, as by being the one to act.
    pub fn names_side(&self) -> bool {
        let names_side =
            |part: &Self| matches!(part, Self::ToAct | Self::Stuck | Self::Can(_) | Self::InCheck);
        self.parts().iter().any(names_side)
    }

    pub fn into_parts(self) -> Vec<Self> {
        if let Self::All(parts) = self { parts } else { vec![self] }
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

    /// Its answer for a move between two squares, if the board alone decides that.
    pub fn decide(&self, board: &Board, side: Side, from: Square, to: Square) -> Option<bool> {
        use Condition::*;
        let decide = |part: &Self| part.decide(board, side, from, to);
        match self {
            &Constant(value) => Some(value),
            IsSide(wanted) => Some(side == *wanted.get()),
            At(Point::Origin, region) => region.decide(board, side, from),
            At(Point::Target, region) => region.decide(board, side, to),
            Not(inner) => decide(inner).map(|value| !value),
            All(parts) | Either(parts) => {
                let decisive = matches!(self, Either(_));
                let mut is_open = false;
                for answer in parts.iter().map(decide) {
                    if answer == Some(decisive) {
                        return answer;
                    }
                    is_open |= answer.is_none();
                }
                (!is_open).then_some(!decisive)
            }
            At(..) | Any(_) | Compare(..) | ToAct | Acted | During(_) | InCheck | Stuck
            | Can(_) | Moving(_) | Capturing(_) | Becoming(_) | Dropping | Ordinary | Using(_)
            | Repeats | After(..) | Exposes(_) | Opponent(_) | Varied(_) | Script(_) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::board::Shape;

    #[test]
    fn known_parts_drop_out_of_a_condition() {
        let condition =
            Condition::either([Condition::Dropping.and(Condition::InCheck), Condition::Stuck]);
        let not_dropping = |part: &Condition| matches!(part, Condition::Dropping).then_some(false);
        assert!(matches!(condition.simplified(&not_dropping), Condition::Stuck));
    }

    #[test]
    fn the_board_decides_a_condition_only_where_the_pieces_cannot_matter() {
        let last_rank = Condition::At(Point::Target, Region::Shape(Shape::Ranks(-1, -1), None));
        let condition = last_rank.and(Condition::InCheck);
        let decide =
            |side| condition.decide(&Board::default(), side, Square::new(8), Square::new(0));
        assert_eq!((decide(Side::White), decide(Side::Black)), (Some(false), None));
    }
}
