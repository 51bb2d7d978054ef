//! What the REPL keeps between runs: the lines typed, and each folder's last game.

use std::path::PathBuf;

use crate::cli::output;
use crate::host::state;
use crate::session::{Bookmark, Session};
use crate::view::fault;

pub struct State {
    folder: Option<PathBuf>,
    /// Where this folder's game goes, unless writing it has failed.
    game: Option<PathBuf>,
    kept: Option<Bookmark>,
}

impl State {
    pub fn new() -> Self {
        let folder = state::folder();
        let game = state::for_current_folder("game").map(|path| path.with_extension("json"));
        Self { folder, game, kept: None }
    }

    pub fn history(&self) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join("history"))
    }

    pub fn last_game(&self) -> Option<Bookmark> {
        Bookmark::read(self.game.as_ref()?)
    }

    /// Writes the game down, if there is anything new in it.
    pub fn keep(&mut self, session: &Session) {
        let (Some(path), Ok(bookmark)) = (&self.game, Bookmark::of(session)) else { return };
        if !bookmark.is_blank()
            && self.kept.as_ref() != Some(&bookmark)
            && let Err(failure) = self.kept.insert(bookmark).write(path)
        {
            output::note(fault::warning(&failure.with_note("`resume` will not have this game")));
            self.game = None;
        }
    }
}
