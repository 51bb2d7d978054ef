//! One decision by one player.

use std::sync::{Arc, OnceLock};

use super::board::Square;
use super::id::Clashes;
use super::piece::{Kind, Side};
use super::position::Position;
use super::walks::Offer;

/// An action. It only has a meaning in the position that offered it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, align(8))]
pub struct Action {
    /// An index into the rules' ways.
    pub(super) action_rule: u16,
    pub(super) to: Square,
    pub(super) victim: Square,
    pub(super) from: Square,
    pub(super) partner: Square,
    /// An amount, or an index into the menu's choices.
    pub(super) argument: u16,
    pub(super) kind: Kind,
    pub(super) becomes: Kind,
    /// One more than an index into the rules' variations, or 0.
    pub(super) variation: u8,
    pub(super) side: Side,
}

impl Action {
    pub(super) fn new(action_rule: usize, side: Side, kind: Kind, from: Square) -> Self {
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

    /// The square of the first piece that it captures. [`Context::victims`](super::Context::victims) has all.
    pub fn victim(self) -> Option<Square> {
        self.victim.some()
    }

    pub fn becomes(self) -> Option<Kind> {
        self.becomes.some()
    }

    /// The same action with another number, for one that carries an amount.
    pub(super) fn with_argument(self, argument: u16) -> Self {
        Self { argument, ..self }
    }

    pub fn is_capture(self) -> bool {
        self.victim != Square::NONE
    }

    pub fn is_drop(self) -> bool {
        self.from == Square::NONE && self.kind != Kind::NONE
    }
}

/// The actions on offer in a position.
#[derive(Clone, Debug, Default)]
pub(super) struct Menu {
    pub(super) actions: Vec<Action>,
    /// The texts of the choices that the actions point to.
    pub(super) choices: Vec<Arc<str>>,
    /// The generator's room for moves that it has yet to ask the rules about.
    pub(super) doubtful: Vec<(Action, Offer)>,
    /// The ids that had to be told apart. They are worked out when the first id is asked for.
    pub(super) clashes: OnceLock<Clashes>,
}

impl Menu {
    pub fn clear(&mut self) {
        self.actions.clear();
        self.choices.clear();
        self.clashes.take();
    }
}

impl Position {
    pub(super) fn choice_among(&self, choices: &[Arc<str>], action: Action) -> Option<Arc<str>> {
        self.rules.action_rule(action).choices.as_ref()?;
        choices.get(usize::from(action.argument)).cloned()
    }

    /// The number that an action carries, if its rule asks for one.
    pub fn amount(&self, action: Action) -> Option<u16> {
        self.rules.action_rule(action).takes_amount.then_some(action.argument)
    }
}
