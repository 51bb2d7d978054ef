//! Decides whether a name that the user gives means a built-in game, a script or a record.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::Session;
use crate::host::file;
use crate::kernel::{Fault, Result};
use crate::notation::text;
use crate::record::SavedGames;
use crate::script::catalog::{self, Kind};
use crate::script::is_path;

/// The file, if `name` means a record, and not a variant with its modifiers.
///
/// `path` is where `name` leads as a file's name. Its `.pgn` may be left out.
pub fn record_named(name: &str, path: &Path) -> Option<PathBuf> {
    let base = name.split('+').next().unwrap_or(name).trim();
    if is_path(name) || is_path(base) || catalog::find(Kind::Variant, base).is_some() {
        return None;
    }
    let is_pgn = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pgn"));
    let is_there = file::exists(path) && !file::is_folder(path);
    let completed = || Some(path.with_added_extension("pgn")).filter(|it| file::is_file(it));
    if is_pgn || is_there { Some(path.into()) } else { completed() }
}

impl Session {
    /// A game of a record, counted from 1. It also tells whether the file has more after it.
    pub fn open(path: &Path, number: NonZeroUsize) -> Result<(Self, bool)> {
        let mut games = SavedGames::open(path)?;
        let saved = games.pick(number).map_err(|fault| misnamed_script(path).unwrap_or(fault))?;
        let mut session = Self::from_saved(saved)?;
        session.set_file(path);
        Ok((session, games.pass()))
    }
}

/// Some editors add `.txt` to the name of whatever they save.
fn misnamed_script(path: &Path) -> Option<Fault> {
    let text = file::is_file(path).then(|| text::read(path).ok())??;
    text.lines().any(|line| line.starts_with("game.")).then(|| {
        Fault::new(format!("{} looks like a script, and is not a saved game", path.display()))
            .with_help("give it a name that ends in `.rhai`")
    })
}
