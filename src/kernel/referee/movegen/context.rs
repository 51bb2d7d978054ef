//! The point of view from which a rule reads a position.

use super::list::ActionList;
use super::lookahead::LastLook;
use super::position::Position;
use crate::fault::Result;
use crate::kernel::board::{Side, Square};
use crate::kernel::referee::compile::Plan;
use crate::kernel::state::{Action, Details};

/// A position, the side on whose behalf a rule is judged, and the action in question.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub position: &'a Position,
    pub side: Side,
    pub action: Option<Action>,
    pub details: Option<&'a Details>,
    /// The legal actions, where they are already known.
    pub(in crate::kernel) legal: Option<&'a ActionList>,
    pub(super) last_look: Option<&'a LastLook>,
    /// Whether regions look at the highest buried piece and not at the one on top.
    pub(super) beneath: bool,
    /// Whether the action is still to be played.
    pub(super) pending: bool,
}

impl<'a> Context<'a> {
    /// The position as it stands, with the action that led to it.
    pub fn new(position: &'a Position, side: Side) -> Self {
        Self {
            position,
            side,
            action: position.effects.action,
            details: position.effects.details.as_ref(),
            legal: None,
            last_look: None,
            beneath: false,
            pending: false,
        }
    }

    /// The position as it stands, with no action in question.
    pub fn without_action(self) -> Self {
        Self { action: None, details: None, pending: false, ..self }
    }

    pub(in crate::kernel) fn knowing(self, legal: Option<&'a ActionList>) -> Self {
        Self { legal, ..self }
    }

    /// The same position, before an action with these details is played in it.
    pub fn considering(&self, action: Action, details: Option<&'a Details>) -> Self {
        Self { action: Some(action), details, pending: true, ..*self }
    }

    /// Considers another form of the action in question, which has the same details.
    pub fn with(&self, action: Action) -> Self {
        self.considering(action, self.details)
    }

    #[inline(always)]
    pub(super) fn plan(&self, action: Action) -> &'a Plan {
        self.position.rules.plan(action)
    }

    /// The same, on behalf of each of the side's opponents.
    #[inline]
    pub fn opposed(&self) -> impl Iterator<Item = Self> + use<'a> {
        let own = *self;
        self.position.opponents(self.side).iter().map(move |side| Self { side, ..own })
    }

    /// Whether something is true of any opponent.
    #[inline]
    pub fn any_opponent(&self, mut holds: impl FnMut(&Self) -> Result<bool>) -> Result<bool> {
        self.opposed()
            .map(|it| holds(&it))
            .find(|answer| !matches!(answer, Ok(false)))
            .unwrap_or(Ok(false))
    }

    /// Whether the action is still to be played.
    pub fn is_pending(&self) -> bool {
        self.pending
    }

    /// The squares of all the pieces that the action captures, or has captured.
    pub fn victims(&self) -> impl Iterator<Item = Square> + use<'a> {
        let listed = self.details.map_or(&[][..], |details| &details.victims);
        let only = self.action.and_then(Action::victim).filter(|_| listed.is_empty());
        listed.iter().copied().chain(only)
    }
}
