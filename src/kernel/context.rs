//! The point of view from which a rule reads a position.

use std::fmt;
use std::sync::Arc;

use super::action::Action;
use super::fault::Result;
use super::piece::Side;
use super::position::Position;

/// A position, the side on whose behalf a rule is judged, and the action in question.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub position: &'a Position,
    pub side: Side,
    pub action: Option<Action>,
    /// The texts that the action's choice points into, before it is played.
    pub(super) choices: &'a [Arc<str>],
    /// The legal actions, where they are already known.
    pub(super) legal: Option<&'a [Action]>,
    /// Whether regions look at the highest buried piece and not at the one on top.
    pub(super) beneath: bool,
    /// Whether the action is still to be played.
    pub(super) pending: bool,
    /// Whether to do without tables and short cuts, as the reference for those that use them.
    pub(super) plain: bool,
}

impl<'a> Context<'a> {
    /// The position as it stands, with the action that led to it.
    pub fn new(position: &'a Position, side: Side) -> Self {
        Self {
            position,
            side,
            action: position.effects.action,
            choices: &[],
            legal: None,
            beneath: false,
            pending: false,
            plain: false,
        }
    }

    /// The same position, before `action` is played in it.
    pub fn considering(&self, action: Action) -> Self {
        Self { action: Some(action), pending: true, ..*self }
    }

    pub fn opposed(&self) -> Self {
        Self { side: self.side.opponent(), ..*self }
    }

    /// Whether the action is still to be played.
    pub fn is_pending(&self) -> bool {
        self.pending
    }

    /// As [`considering`](Self::considering), for an action that comes with the text of its choice.
    pub fn considering_choice(&self, action: Action, choice: &'a Option<Arc<str>>) -> Self {
        let action = if choice.is_some() { action.with_argument(0) } else { action };
        Self { choices: choice.as_slice(), legal: None, ..self.considering(action) }
    }

    pub(super) fn with_choices(self, choices: &'a [Arc<str>]) -> Self {
        Self { choices, ..self }
    }

    /// The text of the action's choice.
    pub fn choice(&self) -> Option<Arc<str>> {
        if self.pending {
            self.position.choice_among(self.choices, self.action?)
        } else {
            self.position.effects.choice.clone()
        }
    }
}

/// Code from a script.
pub struct Hook<F: ?Sized> {
    pub call: Arc<F>,
    pub uses: Uses,
}

/// What a [`Hook`] may do, as far as its code shows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Uses {
    /// It is handed the action in question, so its answer may differ from one to the next.
    pub takes_action: bool,
    /// It asks the position about the action that led to it.
    pub recalls_action: bool,
    /// It brings pieces into the game, or changes their kind.
    pub adds_pieces: bool,
}

/// A script's answer to a question about a position.
pub type Query<T> = Hook<dyn Fn(&Context<'_>) -> Result<T> + Send + Sync>;
/// A script's change to a position, on behalf of a side.
pub type Command = Hook<dyn Fn(&mut Position, Side) -> Result<()> + Send + Sync>;

impl<T> Query<T> {
    pub fn query(
        uses: Uses,
        call: impl Fn(&Context<'_>) -> Result<T> + Send + Sync + 'static,
    ) -> Self {
        Self { call: Arc::new(call), uses }
    }
}

impl Command {
    pub fn command(
        adds_pieces: bool,
        call: impl Fn(&mut Position, Side) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        let uses = Uses { takes_action: true, recalls_action: true, adds_pieces };
        Self { call: Arc::new(call), uses }
    }
}

impl<F: ?Sized> Clone for Hook<F> {
    fn clone(&self) -> Self {
        Self { call: self.call.clone(), uses: self.uses }
    }
}

impl<F: ?Sized> fmt::Debug for Hook<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("closure")
    }
}

/// A name in a rule, and what it stands for once every script has run.
#[derive(Clone, Debug)]
pub struct Name<T> {
    pub text: Arc<str>,
    pub(super) meaning: Option<T>,
}

impl<T> Name<T> {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), meaning: None }
    }

    pub(super) fn get(&self) -> &T {
        self.meaning.as_ref().expect("names are bound before a rule is used")
    }
}
