//! Commands that need more than a session: an editor, a server, the store, a long run or the page.

use std::path::PathBuf;

use serde::Serialize;

use super::{Mode, Prompt};
use crate::kernel::{Fault, Result};
use crate::script::{file_of, is_path};

/// A command that the prompt hands to the program around it. A test cannot use these.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", content = "with", rename_all = "lowercase")]
pub enum ExternalCommand {
    Edit(PathBuf),
    /// This and the next four hold the rest of the line, which is that command's flags.
    Check(String),
    Playtest(String),
    Balance(String),
    Puzzles(String),
    Serve(String),
    /// A stipulation, or nothing for the result of perfect play.
    Solve(String),
    /// This and the next hold an endgame's pieces.
    Endgame(String),
    Practise(String),
    /// A game's number, `list` or nothing.
    Resume(String),
    // Only a page is asked for the rest.
    /// Start a game of this name, or open this link, beside the present one.
    Load(String),
    /// Add these lines to the script.
    Append(String),
    /// Point at the action of this id.
    Suggest(String),
    Flip,
    Open,
    Save,
    Share,
}

impl Prompt {
    /// What the last line has asked for.
    pub fn take_external_command(&mut self) -> Option<ExternalCommand> {
        self.external_command.take()
    }

    pub(super) fn ask_for(&mut self, word: &str, command: ExternalCommand) -> Result<()> {
        if matches!(self.mode, Mode::Test) {
            return Err(Fault::new(format!("a test cannot use `{word}`")));
        }
        self.external_command = Some(command);
        Ok(())
    }

    pub(super) fn solve(&mut self, stipulation: &str) -> Result<()> {
        self.session.check_no_puzzle()?;
        self.ask_for("solve", ExternalCommand::Solve(stipulation.into()))
    }

    /// Has the page do with a dialog what a word does with a file's name.
    pub(super) fn ask_page(
        &mut self,
        word: &str,
        typed: &str,
        command: ExternalCommand,
    ) -> Result<()> {
        if !typed.is_empty() {
            let help = format!("type `{word}` alone");
            return Err(Fault::new("a page cannot name a file").with_help(help));
        }
        self.ask_for(word, command)
    }

    /// Asks to edit a script. With no name, that is the one that failed to load, or else the game's
    /// own.
    pub(super) fn edit_script(&mut self, typed: &str) -> Result<()> {
        if self.viewer().is_page() {
            return self.ask_page("edit", typed, ExternalCommand::Edit(PathBuf::new()));
        }
        let spec = self.awaited.as_ref().map_or(&self.session.variant().spec, |(spec, _)| spec);
        let is_own = |name: &&String| is_path(name) && spec.source.is_none();
        let own = [&spec.base].into_iter().chain(&spec.modifiers).find(is_own);
        let path = match (typed, own) {
            ("", Some(name)) => file_of(name).to_owned(),
            ("", None) => {
                let what = if spec.source.is_some() { "part of a saved game" } else { "built in" };
                return Err(Fault::new(format!("this game's script is {what}")).with_help(
                    "`export mine` starts a script of your own from it; then `load mine.rhai`",
                ));
            }
            (typed, _) => super::files::completed(&self.path(typed), "rhai"),
        };
        self.ask_for("edit", ExternalCommand::Edit(path))
    }
}
