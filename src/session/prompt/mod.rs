//! Runs the REPL's language against a [`Session`]. It knows nothing of terminals.
//!
//! A line is a command word, a list of actions or Rhai. Start with [`Prompt::run`], below, or with
//! `words.rs` to add a command.

mod complete;
mod evaluate;
mod expect;
mod external;
mod files;
mod help;
mod input;
mod listing;
mod opponent;
mod play;
mod record;
mod scripts;
mod setup;
mod sight;
#[cfg(test)]
mod tests;
mod words;

use std::mem;
use std::path::{Path, PathBuf};

use super::why::Detail;
use super::{Session, Watcher};
use crate::host::file;
use crate::kernel::{Fault, Position, Result, Side, Squares};
use crate::script::{Console, Spec, sandbox};
use crate::view::fault::{self, printable};
use crate::view::text::{self, Screen};
pub use external::ExternalCommand;
use input::Input;
use opponent::Opponent;
use record::Trail;

/// Who reads what is printed.
#[derive(Clone, Copy, Debug)]
pub enum Mode {
    /// A person, who gets boards, hints and rolls of the dice without asking.
    Interactive(Screen),
    /// A program, which gets the format of snapshots.
    Piped,
    /// As `Piped`, and no line may write a file or ask for an [`ExternalCommand`].
    Test,
}

pub struct Prompt {
    session: Session,
    console: Console,
    mode: Mode,
    /// What paths are relative to.
    folder: PathBuf,
    /// Whether `new` draws a fresh seed.
    varies_seed: bool,
    flipped: bool,
    /// The side whose view of the game is shown.
    viewer: Option<Side>,
    opponent: Opponent,
    trail: Trail,
    watcher: Watcher,
    /// A game that did not load, which is tried again when one of its files is saved.
    awaited: Option<(Spec, Watcher)>,
    /// A position that is being set up, and why the rules cannot play it yet.
    unfinished: Option<(Position, Fault)>,
    external_command: Option<ExternalCommand>,
    /// The files that `record` and `export` have written. They may be replaced until someone edits
    /// them.
    written: Vec<(PathBuf, String)>,
    /// The scripts' warnings that the user has seen.
    warned: Vec<Fault>,
    said: Vec<String>,
    /// The position has changed since a person last saw it.
    is_stale: bool,
    has_quit: bool,
}

impl Prompt {
    pub fn new(session: Session, mode: Mode, folder: &Path) -> Result<Self> {
        Ok(Self {
            console: Console::new(session.variant()),
            mode,
            folder: folder.into(),
            varies_seed: false,
            flipped: false,
            viewer: None,
            opponent: Opponent::default(),
            trail: Trail::of(&session)?,
            watcher: Watcher::new(session.files()),
            awaited: None,
            unfinished: None,
            external_command: None,
            warned: Vec::new(),
            written: Vec::new(),
            said: Vec::new(),
            is_stale: true,
            has_quit: false,
            session,
        })
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
    }

    /// Has each new game start from a fresh seed, until the user picks one.
    pub fn vary_seed(&mut self) {
        self.varies_seed = true;
    }

    /// Introduces the game, and offers to `resume` the earlier games that `earlier` describes.
    pub fn greet(&mut self, earlier: &[String]) {
        self.introduce();
        self.hint("Type a move, or `actions`, `play computer`, `list` or `help`. Tab completes.");
        if let Some(last) = earlier.first() {
            self.hint(format!("`resume` takes up your last game here: {last}."));
        }
        if let Some(other) = earlier.get(1) {
            self.hint(format!("`resume 2` is the one before: {other}. `resume list` shows all."));
        }
    }

    /// Whether `text` is Rhai that has to go on in another line.
    pub fn is_incomplete(&self, text: &str) -> bool {
        Console::is_incomplete(text) && matches!(self.classify(text), Input::Rhai)
    }

    /// Runs a line. If it fails, nothing has changed. See [`take_output`](Self::take_output).
    pub fn run(&mut self, line: &str) -> Result<()> {
        let input = self.classify(line);
        self.check_finished(&input)?;
        self.capturing(|prompt| match input {
            Input::Nothing => Ok(()),
            Input::Word(word, rest) => {
                word.check(rest)?;
                (word.run)(prompt, rest)?;
                if word.is_recorded {
                    prompt.trail.push(format!("{} {rest}", word.name));
                }
                Ok(())
            }
            Input::Actions(texts) => prompt.play_all(&texts),
            Input::Rhai => prompt.evaluate(line),
        })
    }

    /// Runs `work`, and puts whatever scripts print meanwhile before its own output.
    fn capturing<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.said.len();
        let (value, printed) = sandbox::capture(|| work(self));
        self.said.splice(first..first, printed.iter().map(|line| printable(line).into()));
        self.watcher.follow(self.session.files());
        value
    }

    /// What has been printed since the last call. It is safe for a terminal.
    pub fn take_output(&mut self) -> Option<String> {
        (!self.said.is_empty()).then(|| mem::take(&mut self.said).join("\n"))
    }

    /// The warnings that have come up since the last call. They are never part of a snapshot.
    pub fn take_warnings(&mut self) -> Vec<Fault> {
        let own = &self.session.variant().warnings;
        let mut warnings: Vec<Fault> =
            own.iter().filter(|it| !self.warned.contains(it)).cloned().collect();
        self.warned.clone_from(own);
        warnings.extend(self.session.take_warnings());
        warnings
    }

    /// Shows a person the board, if it has changed.
    pub fn refresh(&mut self) {
        if self.is_stale && self.screen().is_some() {
            self.show_board(None);
        }
    }

    fn show_board(&mut self, highlights: Option<Squares>) {
        let now = match self.seen() {
            Ok(now) => now,
            Err(fault) => return self.say(fault::plain(&fault)),
        };
        let (position, caption) = match (&self.unfinished, self.screen()) {
            (Some((position, _)), _) => (position, "not playable yet".into()),
            (None, Some(_)) => (now.position(), self.caption()),
            (None, None) => (now.position(), self.session.status()),
        };
        let highlights = highlights.unwrap_or_else(|| play::last_squares(position));
        let board = match self.screen() {
            Some(screen) => text::painted(position, &highlights, screen),
            None => text::board(position),
        };
        self.said.push(format!("{board}\n{caption}"));
        self.is_stale = false;
    }

    fn screen(&self) -> Option<Screen> {
        match self.mode {
            Mode::Interactive(screen) => Some(Screen { flipped: self.flipped, ..screen }),
            Mode::Piped | Mode::Test => None,
        }
    }

    fn columns(&self) -> usize {
        self.screen().map_or(80, |screen| screen.columns.min(120))
    }

    fn detail(&self) -> Detail {
        if self.screen().is_some() { Detail::Full } else { Detail::Plain }
    }

    fn say(&mut self, text: impl AsRef<str>) {
        self.said.push(printable(text.as_ref()).into());
    }

    /// Prose for a person, which snapshots leave out.
    fn hint(&mut self, prose: impl AsRef<str>) {
        if self.screen().is_some() {
            let prose = text::wrapped("", prose.as_ref().split(' '), 0, self.columns());
            self.said.push(text::dim(&prose));
        }
    }

    fn path(&self, typed: &str) -> PathBuf {
        let typed = input::unquoted(typed);
        let at_home = typed.strip_prefix("~/").and_then(|rest| Some(file::home()?.join(rest)));
        at_home.unwrap_or_else(|| self.folder.join(typed))
    }
}
