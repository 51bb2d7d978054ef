//! Showing a game with hidden information as one side sees it.

use super::Prompt;
use super::play::numbered;
use crate::kernel::{Action, Node, Result, Side};

impl Prompt {
    pub(super) fn view(&mut self, side: &str) -> Result<()> {
        self.viewer =
            if matches!(side, "all" | "off") { None } else { Some(self.side_named(side)?) };
        if !self.session.now().rules().has_secrets() {
            self.hint("This game hides nothing.");
        }
        self.board("")
    }

    /// The side from which something is hidden. Once the game is over, nothing is.
    pub(super) fn viewer(&self) -> Option<Side> {
        let sides = self.session.now().position().board().sides();
        self.viewer.filter(|&side| self.session.has_secrets() && sides.contains(side))
    }

    /// The position as it is shown.
    pub(super) fn seen(&self) -> Result<Node> {
        let now = self.session.now();
        self.viewer().map_or_else(|| Ok(now.clone()), |side| now.seen_by(side))
    }

    pub(super) fn is_hidden(&self, action: Action) -> bool {
        self.viewer().is_some_and(|side| side != action.side())
    }

    /// An action after its move number, with a `?` for one that the viewer did not see.
    pub(super) fn announced(&self, before: &Node, action: Action) -> String {
        let text = numbered(before, action);
        match text.split_once(' ').filter(|_| self.is_hidden(action)) {
            Some((number, _)) => format!("{number} ?"),
            None => text,
        }
    }
}
