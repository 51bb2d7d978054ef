//! What the viewer may ask for, and the position as the viewer is shown it.

use super::words::Access;
use super::{Mode, Prompt};
use crate::kernel::{Action, Fault, Node, Result, Side};
use crate::session::history::spell;
use crate::session::{Sight, Viewer};
use crate::view::text;

impl Prompt {
    pub(super) fn viewer(&self) -> Viewer {
        match self.mode {
            Mode::Interactive(_) => Viewer::Terminal,
            Mode::Page { viewer, .. } => viewer,
            Mode::Piped | Mode::Test => Viewer::Program,
        }
    }

    /// Whether the viewer has a word of this sort at all, whatever is hidden at present.
    pub(super) fn has_access(&self, access: Access) -> bool {
        match access {
            Access::Play | Access::Ask => true,
            Access::Host | Access::Study => !self.viewer().is_guest(),
            Access::Terminal => !self.viewer().is_page(),
        }
    }

    pub fn check_access(&self, access: Access) -> Result<()> {
        match access {
            _ if !self.has_access(access) && self.viewer().is_guest() => {
                Err(Fault::new("only the host can do that"))
            }
            _ if !self.has_access(access) => Err(Fault::new("that word is for the REPL alone")),
            Access::Ask | Access::Study => self.session.check_knows_all(self.viewer()),
            Access::Play | Access::Host | Access::Terminal => Ok(()),
        }
    }

    /// Refuses to move the game on or back for others who are playing it now.
    pub(super) fn check_alone(&self) -> Result<()> {
        self.check_access(Access::Host)?;
        match self.session.is_live() {
            true => Err(Fault::new("someone else is playing this game too")
                .with_help("`undo` asks them to take a move back")),
            false => Ok(()),
        }
    }

    pub(super) fn view(&mut self, side: &str) -> Result<()> {
        let is_all = matches!(side, "all" | "off");
        let view = if is_all { Sight::All } else { Sight::Side(self.side_named(side)?) };
        self.session.set_view(view)?;
        if !self.session.now().rules().has_secrets() {
            self.hint("This game hides nothing.");
        }
        if self.viewer().is_page() { Ok(()) } else { self.board("") }
    }

    pub(super) fn sight(&self) -> Sight {
        self.session.sight(self.viewer())
    }

    pub(super) fn knowledge(&self) -> Sight {
        self.session.knowledge(self.viewer())
    }

    /// The position as it is shown.
    pub(super) fn seen(&self) -> Result<Node> {
        self.sight().of(self.session.now())
    }

    /// The position that the viewer's lines are read in. If a rule of sight fails, nothing is known.
    pub(super) fn known(&self) -> Node {
        let now = self.session.now();
        self.knowledge().of(now).unwrap_or_else(|_| now.unseen())
    }

    /// Whose turn it is or how the game ended.
    pub(super) fn status(&self) -> String {
        match (self.knowledge(), self.screen()) {
            (Sight::All, Some(_)) => self.session.caption(),
            (Sight::All, None) => self.session.status(),
            (_, Some(_)) => text::caption(&self.known()),
            (_, None) => text::status(&self.known()),
        }
    }

    /// An action as the viewer reads it, or `?` for one that the viewer did not see.
    pub(super) fn spelt(&self, before: &Node, action: Action) -> String {
        let sight = if self.sight().shows(action) { self.knowledge() } else { Sight::Nothing };
        spell(before, action, sight)
    }

    /// The same after its move number, as in `12... Nf6`.
    pub(super) fn numbered(&self, before: &Node, action: Action) -> String {
        let dots = if action.side() == Side::White { "." } else { "..." };
        format!("{}{dots} {}", before.position().flow().number, self.spelt(before, action))
    }
}
