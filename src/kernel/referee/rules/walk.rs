//! The one way to go through a rule's regions, conditions, numbers and edits.
//!
//! A rule is a tree. `capturing() & to(rank(1))` is an `All` with two children, of which the second
//! has a region as its child. Code that asks what a rule could do matches the few parts that it
//! cares about, and leaves the rest to [`Part::children`], [`Part::any`] or [`Part::reads`].

use bitflags::bitflags;
use smallvec::{SmallVec, smallvec};

use super::action_rule::ActionRule;
use super::condition::Condition;
use super::edit::Edit;
use super::number::Number;
use super::region::Region;
use super::rule::{Body, Ending, Impossible, Score, Transform};
use crate::kernel::board::Shape;

/// Defines a reference to any part of a rule, so that the shared and the mutable walk are one text.
macro_rules! part {
    ($(#[$doc:meta])* $Part:ident $($mut:ident)?) => {
        $(#[$doc])*
        pub enum $Part<'a> {
            Region(&'a $($mut)? Region),
            Condition(&'a $($mut)? Condition),
            Number(&'a $($mut)? Number),
            Edit(&'a $($mut)? Edit),
        }

        impl<'a> $Part<'a> {
            /// The parts that stand directly within this one.
            pub fn children(self) -> SmallVec<[Self; 3]> {
                match self {
                    Self::Region(region) => Self::of_region(region),
                    Self::Condition(condition) => Self::of_condition(condition),
                    Self::Number(number) => Self::of_number(number),
                    Self::Edit(edit) => Self::of_edit(edit),
                }
            }

            fn regions(all: impl IntoIterator<Item = &'a $($mut)? Region>) -> SmallVec<[Self; 3]> {
                all.into_iter().map(Self::Region).collect()
            }

            fn of_region(region: &'a $($mut)? Region) -> SmallVec<[Self; 3]> {
                use Region::*;
                match region {
                    All | Shape(..) | Own | Enemy | Neutral | Occupied | Open | Covered | Holes
                    | Kinds(_) | Marked(_) | Carrying(_) | Home | Royal | Attacked | Threatened
                    | Reachable | Point(_) | Victims | Moved | Script(_) | Fixed(_) => smallvec![],
                    Linked(_, inner) | Shifted(inner, _) | Ray(inner, _) | Reach(inner, ..)
                    | Sharing(inner, _) | Twin(inner) | Beneath(inner) | Opponent(inner)
                    | Not(inner) | Mapped(inner, _) | Ridden(inner, _) | Program(inner, _) => {
                        smallvec![Self::Region(inner)]
                    }
                    Between(pair) | Beyond(pair) | Flood(pair, _) | Flooded(pair, _) | And(pair)
                    | Or(pair) => Self::regions(&$($mut)? **pair),
                    If(when, inner) => smallvec![Self::Condition(when), Self::Region(inner)],
                }
            }

            fn of_condition(condition: &'a $($mut)? Condition) -> SmallVec<[Self; 3]> {
                use Condition::*;
                match condition {
                    Constant(_) | IsSide(_) | ToAct | Acted | During(_) | InCheck | Stuck
                    | Moving(_) | Capturing(_) | Becoming(_) | Dropping | Ordinary | Using(_)
                    | Repeats | Exposes(_) | Varied(_) | Script(_) => smallvec![],
                    Any(region) | At(_, region) => smallvec![Self::Region(region)],
                    Compare(pair, _) => (&$($mut)? **pair).into_iter().map(Self::Number).collect(),
                    Can(inner) | After(_, inner) | Opponent(inner) | Not(inner) => {
                        smallvec![Self::Condition(inner)]
                    }
                    All(parts) | Either(parts) => parts.into_iter().map(Self::Condition).collect(),
                }
            }

            fn of_number(number: &'a $($mut)? Number) -> SmallVec<[Self; 3]> {
                use Number::*;
                match number {
                    Constant(_) | Variable(_) | InHand(_) | Total(_) | Taken(_) | ActionsMade
                    | ActionsLeft | Repetitions | RepetitionSpan | Amount | Script(_) => smallvec![],
                    Count(region) => smallvec![Self::Region(region)],
                    Sum(pair) | Product(pair) => {
                        (&$($mut)? **pair).into_iter().map(Self::Number).collect()
                    }
                    If(when, inner) => smallvec![Self::Condition(when), Self::Number(inner)],
                    Opponent(inner) => smallvec![Self::Number(inner)],
                }
            }

            fn of_edit(edit: &'a $($mut)? Edit) -> SmallVec<[Self; 3]> {
                use Edit::*;
                match edit {
                    Script(_) => smallvec![],
                    Each(region, _) => smallvec![Self::Region(region)],
                    Move(trips) => Self::regions(trips.into_iter().flatten()),
                    Go(_, pair) | Send(pair) | Link(_, pair) => Self::regions(&$($mut)? **pair),
                    Mark(_, region, number) | CountDown(_, region, number) => {
                        smallvec![Self::Region(region), Self::Number(number)]
                    }
                    Set(_, number) | Give(_, number) => smallvec![Self::Number(number)],
                    If(when, inner) => smallvec![Self::Condition(when), Self::Edit(inner)],
                    Opponent(inner) => smallvec![Self::Edit(inner)],
                    All(edits) => edits.into_iter().map(Self::Edit).collect(),
                }
            }

            /// The outermost parts of a rule.
            pub fn of_rule(body: &'a $($mut)? Body) -> SmallVec<[Self; 3]> {
                use Body::*;
                match body {
                    Action(rule) => {
                        let ActionRule { from, to, onto, partner, takes, also_takes, onward, when, effect, .. } =
                            &$($mut)? **rule;
                        let others = [to, onto, partner, takes, also_takes, onward].into_iter().flatten();
                        let mut parts = Self::regions([from].into_iter().chain(others));
                        parts.push(Self::Condition(when));
                        parts.extend(effect.into_iter().map(Self::Edit));
                        parts
                    }
                    Compel(when, Some(score)) => smallvec![Self::Condition(when), Self::Number(score)],
                    Forbid(when) | Compel(when, None) | Cut(when) | Variation { when, .. }
                    | Except { when, .. } => smallvec![Self::Condition(when)],
                    Instead { when, edit } | Trigger { when, edit, .. } => {
                        smallvec![Self::Condition(when), Self::Edit(edit)]
                    }
                    Transform(self::Transform { may, must, .. }) => {
                        smallvec![Self::Condition(may), Self::Condition(must)]
                    }
                    Ending(self::Ending { when, score: Some(Score::Points(points)), .. }) => {
                        smallvec![Self::Condition(when), Self::Number(points)]
                    }
                    Ending(self::Ending { when, .. }) => smallvec![Self::Condition(when)],
                    Impossible(self::Impossible { when, pieces, .. }) => {
                        [Self::Condition(when)].into_iter().chain(Self::regions(pieces)).collect()
                    }
                    Royal(region) | Shelter(region) | Sight(region) | Disguise(region, _) => {
                        smallvec![Self::Region(region)]
                    }
                    Extra(number) | TieBreak(number) | Hint(number) => smallvec![Self::Number(number)],
                    Notation(_) => smallvec![],
                }
            }
        }
    };
}

part! {
    /// A part of a rule.
    #[derive(Clone, Copy)]
    Part
}
part! {
    /// A part of a rule that may be changed.
    PartMut mut
}

impl PartMut<'_> {
    pub fn reborrow(&mut self) -> PartMut<'_> {
        match self {
            Self::Region(region) => PartMut::Region(region),
            Self::Condition(condition) => PartMut::Condition(condition),
            Self::Number(number) => PartMut::Number(number),
            Self::Edit(edit) => PartMut::Edit(edit),
        }
    }
}

bitflags! {
    /// What a part of a rule depends on, besides the board.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Reads: u8 {
        const NOTHING = 0;
        /// The side on whose behalf it is judged.
        const SIDE = 1;
        const STATE = 2;
        const PHASE = 4;
        const ACTION = 8;
        /// The action that led to the position, even while another is being judged.
        const LAST_ACTION = 16;
        /// What is attacked, in which a piece that is about to move shields nothing.
        const ATTACKS = 32;
        const LEGAL_ACTIONS = 64;
        const HISTORY = 128;
    }
}

impl Part<'_> {
    /// Whether `test` holds for this part, or for one at any depth within it.
    pub fn any(self, test: &impl Fn(Part<'_>) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.any(test))
    }

    /// The number of parts in it, itself included.
    pub fn size(self) -> usize {
        1 + self.children().into_iter().map(Self::size).sum::<usize>()
    }

    /// Whether the board and the side alone decide it.
    pub fn is_fixed(self) -> bool {
        !self.any(&|part| !Reads::SIDE.contains(part.own_reads()))
    }

    pub fn reads(self) -> Reads {
        let within = self.children().into_iter().fold(Reads::NOTHING, |all, it| all | it.reads());
        // What these ask within is about other actions and other positions.
        let is_apart = matches!(self, Self::Condition(Condition::Can(_) | Condition::After(..)));
        self.own_reads() | if is_apart { within & Reads::HISTORY } else { within }
    }

    /// What it reads, apart from what its children do.
    fn own_reads(self) -> Reads {
        use {Condition as C, Number as N, Region as R};
        let sides_state = Reads::STATE | Reads::SIDE;
        // A closure may ask anything, but it only sees an action or the attacks if its code says so.
        let of_closure = |uses: &super::Uses| uses.reads | sides_state | Reads::HISTORY;
        match self {
            Self::Region(region) => match region {
                _ if region.is_nowhere() => Reads::NOTHING,
                R::All
                | R::Shape(Shape::Light)
                | R::Between(_)
                | R::Beyond(_)
                | R::Sharing(..)
                | R::Twin(_)
                | R::If(..)
                | R::And(_)
                | R::Or(_)
                | R::Not(_)
                | R::Program(..) => Reads::NOTHING,
                R::Shape(_) | R::Shifted(..) | R::Fixed(_) | R::Mapped(..) | R::Flooded(..) => {
                    Reads::SIDE
                }
                R::Neutral
                | R::Occupied
                | R::Open
                | R::Covered
                | R::Holes
                | R::Kinds(_)
                | R::Carrying(_)
                | R::Home
                | R::Linked(..)
                | R::Beneath(_) => Reads::STATE,
                R::Reach(_, gait) | R::Flood(_, gait) if gait.only_leaps() => Reads::SIDE,
                R::Own
                | R::Enemy
                | R::Marked(_)
                | R::Ray(..)
                | R::Reach(..)
                | R::Flood(..)
                | R::Ridden(..)
                | R::Opponent(_) => sides_state,
                R::Royal | R::Attacked | R::Threatened => sides_state | Reads::ATTACKS,
                R::Reachable => sides_state | Reads::LEGAL_ACTIONS,
                R::Point(_) | R::Victims | R::Moved => Reads::ACTION,
                R::Script(hook) => of_closure(&hook.uses),
            },
            Self::Condition(condition) => match condition {
                C::Constant(_)
                | C::Any(_)
                | C::Compare(..)
                | C::All(_)
                | C::Either(_)
                | C::Not(_) => Reads::NOTHING,
                C::IsSide(_) => Reads::SIDE,
                C::ToAct | C::Opponent(_) => sides_state,
                C::During(_) => Reads::PHASE,
                C::InCheck => sides_state | Reads::ATTACKS,
                C::Stuck | C::Can(_) => sides_state | Reads::LEGAL_ACTIONS,
                C::Moving(_)
                | C::Capturing(_)
                | C::Becoming(_)
                | C::Dropping
                | C::Ordinary
                | C::Using(_)
                | C::Varied(_)
                | C::At(..) => Reads::ACTION,
                C::Acted | C::After(..) | C::Exposes(_) => sides_state | Reads::ACTION,
                C::Repeats => Reads::ACTION | Reads::HISTORY,
                C::Script(hook) => of_closure(&hook.uses),
            },
            Self::Number(number) => match number {
                N::Constant(_) | N::Count(_) | N::Sum(_) | N::Product(_) | N::If(..) => {
                    Reads::NOTHING
                }
                N::Variable(it) if it.meaning.is_some_and(|it| !it.is_per_side()) => Reads::STATE,
                N::ActionsMade | N::ActionsLeft => Reads::STATE,
                N::Variable(_) | N::InHand(_) | N::Total(_) | N::Opponent(_) => sides_state,
                N::Repetitions | N::RepetitionSpan => Reads::HISTORY,
                N::Amount | N::Taken(_) => Reads::ACTION,
                N::Script(hook) => of_closure(&hook.uses),
            },
            Self::Edit(Edit::Script(command)) => of_closure(&command.uses),
            Self::Edit(_) => sides_state,
        }
    }
}
