//! The sorts of decision that a turn consists of.

use super::hook::Hook;
use crate::kernel::state::{Action, Details};

type Attempts = Vec<(Action, Option<Details>)>;

/// A sort of decision.
#[derive(Clone, Debug)]
pub struct Phase {
    pub name: String,
    /// What a player is asked to do.
    pub prompt: Option<String>,
    pub timing: Timing,
    pub decider: Decider,
    /// It is passed over when it has no action.
    pub optional: bool,
    /// Endings are judged before its decisions.
    pub has_endings: bool,
    /// Lists what a side may attempt, which its view then has in place of its legal actions.
    pub attempts: Option<Hook<Attempts>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timing {
    Before,
    Main,
    After,
    /// Outside any turn. A script begins it, it lasts while it has actions, and the opponent's turn
    /// follows. The game cannot end in it, and only rules that name a phase apply to its actions.
    Interlude,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decider {
    Player,
    Chance,
    /// Either side, at any time. The phase never ends, and each action counts as a turn.
    Both,
}

impl Phase {
    pub const MAIN: &str = "move";

    /// Whether endings are judged before its decisions.
    pub fn may_end(&self) -> bool {
        self.has_endings && !self.is_interlude()
    }

    /// Whether it is over as soon as it has no action.
    pub fn may_be_skipped(&self) -> bool {
        self.optional || self.is_interlude()
    }

    pub fn is_interlude(&self) -> bool {
        self.timing == Timing::Interlude
    }
}
