//! One decision by one player.

use std::sync::Arc;

use smallvec::SmallVec;

use super::kind::Kind;
use crate::kernel::board::{Side, Square};

/// A move, a drop or any other decision. It only has a meaning in the position that offered it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, align(8))]
pub struct Action {
    /// An index into the rules' action rules.
    pub(in crate::kernel) action_rule: u16,
    pub(in crate::kernel) to: Square,
    pub(in crate::kernel) victim: Square,
    pub(in crate::kernel) from: Square,
    pub(in crate::kernel) partner: Square,
    /// An amount, or else one more than the index of its [`Details`] in its list, or 0.
    pub(in crate::kernel) argument: u16,
    pub(in crate::kernel) kind: Kind,
    pub(in crate::kernel) becomes: Kind,
    /// One more than an index into the rules' variations, or 0.
    pub(in crate::kernel) variation: u8,
    pub(in crate::kernel) side: Side,
}

impl Action {
    pub fn new(action_rule: usize, side: Side, kind: Kind, from: Square) -> Self {
        Self {
            action_rule: action_rule as u16,
            from,
            to: Square::NONE,
            partner: Square::NONE,
            victim: Square::NONE,
            argument: 0,
            kind,
            becomes: Kind::NONE,
            variation: 0,
            side,
        }
    }

    /// Who takes it. Chance acts on behalf of the side whose turn it is.
    pub fn side(self) -> Side {
        self.side
    }

    /// The kind of the piece that acts or is dropped.
    pub fn kind(self) -> Option<Kind> {
        self.kind.some()
    }

    pub fn from(self) -> Option<Square> {
        self.from.some()
    }

    pub fn to(self) -> Option<Square> {
        self.to.some()
    }

    /// The square of a second piece that takes part.
    pub fn partner(self) -> Option<Square> {
        self.partner.some()
    }

    /// The square of a piece that it captures. Of several, this is one that is not on its target.
    pub fn victim(self) -> Option<Square> {
        self.victim.some()
    }

    pub fn becomes(self) -> Option<Kind> {
        self.becomes.some()
    }

    /// Its amount, for one that carries one.
    pub fn argument(self) -> u16 {
        self.argument
    }

    /// Sorts the actions of one rule, but for their details. Ids depend on this order.
    pub fn order(self) -> impl Ord {
        (self.side, self.from, self.to, self.partner, self.becomes, self.variation, self.victim)
    }

    /// The same action with another number, for one that carries an amount.
    pub fn with_argument(self, argument: u16) -> Self {
        Self { argument, ..self }
    }

    pub fn becoming(self, becomes: Kind) -> Self {
        Self { becomes, ..self }
    }

    /// One more than the index of its tag among the variations, or 0.
    pub fn variation(self) -> u8 {
        self.variation
    }

    pub fn varied(self, variation: u8) -> Self {
        Self { variation, ..self }
    }

    /// The same action with these victims, of which it holds one.
    pub(in crate::kernel) fn capturing(self, victims: &[Square]) -> Self {
        let elsewhere = victims.iter().find(|&&square| square != self.to);
        Self { victim: elsewhere.or(victims.first()).copied().unwrap_or(Square::NONE), ..self }
    }

    pub fn is_capture(self) -> bool {
        self.victim != Square::NONE
    }

    /// Whether it captures a piece that does not stand on its target.
    pub fn captures_elsewhere(self) -> bool {
        self.is_capture() && self.victim != self.to
    }

    /// The same action with a target, and with the piece there as its victim if it `captures`.
    pub(in crate::kernel) fn going(self, to: Square, captures: bool) -> Self {
        Self { to, victim: if captures { to } else { self.victim }, ..self }
    }

    pub fn is_drop(self) -> bool {
        self.from == Square::NONE && self.kind != Kind::NONE
    }
}

/// The parts of an action that are rare and too large for an [`Action`]. The list of actions keeps
/// them beside it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Details {
    /// Which of its rule's choices it is.
    pub choice: Option<Arc<str>>,
    /// The squares that its id names between its origin and its target.
    pub via: SmallVec<[Square; 4]>,
    /// The squares of all the pieces that it captures, in the order of the board.
    pub victims: SmallVec<[Square; 4]>,
}

impl Details {
    pub(in crate::kernel) fn add_victims(&mut self, squares: impl IntoIterator<Item = Square>) {
        self.victims.extend(squares);
        self.victims.sort_unstable();
        self.victims.dedup();
    }

    /// Whether an action with these details says everything by itself.
    pub fn adds_nothing(&self) -> bool {
        self.choice.is_none() && self.via.is_empty() && self.victims.len() <= 1
    }
}
