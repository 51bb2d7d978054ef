//! Saving a game in a file that may hold one already.

use std::num::NonZeroUsize;
use std::path::Path;

use super::Session;
use crate::host::{FileKind, Output, file};
use crate::kernel::{Fault, Result};
use crate::notation::pgn::{Reader, Record, UNFINISHED};
use crate::record::SavedGames;
use crate::script::sandbox;

impl Session {
    /// Writes the game as PGN. Another game in that file is kept as a backup, with a warning.
    pub fn save(&mut self, path: &Path) -> Result<()> {
        let output = Output::new(path, FileKind::Record);
        output.check()?;
        check_single(path)?;
        let pgn = self.saved().to_pgn()?;
        // Reading the old game runs its script, whose prints are of no interest here.
        let (is_superseded, _) = sandbox::capture(|| goes_on_from(&pgn, path));
        self.warnings.extend(output.superseding(is_superseded == Some(true)).write(&pgn)?);
        self.set_file(path);
        Ok(())
    }
}

/// Refuses to replace a file that holds several games, even with a backup.
fn check_single(path: &Path) -> Result<()> {
    let Some(file) = file::is_file(path).then(|| file::open(path).ok()).flatten() else {
        return Ok(());
    };
    if Reader::new("", file)?.nth(1).is_none() {
        return Ok(());
    }
    Err(Fault::new(format!("{} holds several games, which saving would destroy", path.display()))
        .with_help("save under another name, as in `save NAME`"))
}

/// Whether `pgn` holds everything that the game in the file does. `None` if that cannot be told.
fn goes_on_from(pgn: &str, path: &Path) -> Option<bool> {
    let record = |text: &str| Reader::new("", text.as_bytes()).ok()?.next()?.ok();
    let mut games = file::is_file(path).then(|| SavedGames::open(path).ok())??;
    let old = games.pick(NonZeroUsize::MIN).ok().filter(|old| old.warnings.is_empty())?;
    // The old game is written again, so that both records spell their moves in the same way.
    Some(contains(&record(pgn)?, &record(&old.to_pgn().ok()?)?))
}

fn contains(new: &Record, old: &Record) -> bool {
    let is_outdated = |name: &str| match name {
        "Result" | "Termination" => old.tags.result() == UNFINISHED,
        other => ["PlyCount", "Date"].contains(&other) || old.tags.known(other).is_none(),
    };
    let mut tags = old.tags.iter().filter(|(name, _)| !is_outdated(name));
    let mut moves = old.moves.iter().zip(&new.moves);
    (&old.script, &old.preface) == (&new.script, &new.preface)
        && ["Variant", "Options", "FEN"].iter().all(|it| old.tags.get(it) == new.tags.get(it))
        && tags.all(|(name, value)| new.tags.get(name) == Some(value))
        && old.moves.len() <= new.moves.len()
        && moves.all(|(old, new)| (&old.text, &old.notes) == (&new.text, &new.notes))
}
