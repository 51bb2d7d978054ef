//! The games that `resume` takes up. Each run of the REPL keeps its own in the state folder.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use crate::cli::output;
use crate::host::{file, state};
use crate::kernel::{Fault, Result};
use crate::session::{Bookmark, Session};

/// How many games are kept for each working folder.
const KEPT: usize = 50;

/// A file that holds one run's games. The lock tells other runs that it is in use.
struct Slot {
    path: PathBuf,
    _lock: File,
}

impl Slot {
    fn claim(path: &Path) -> Result<Option<Self>> {
        let lock = File::create(path.with_extension("lock"));
        let lock = lock.map_err(|error| file::failure("write", path.display(), &error))?;
        // Some shared file systems have no locks, which is no reason to stop.
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!is_taken).then(|| Self { path: path.into(), _lock: lock }))
    }

    fn remove(self) {
        // What cannot be removed is only offered once more.
        let _ = fs::remove_file(&self.path).and(fs::remove_file(self.path.with_extension("lock")));
    }
}

pub struct KeptGames {
    /// What the names of this folder's files begin with.
    stem: Option<PathBuf>,
    /// Whether this run's game is written down. A pipe's is not.
    is_keeping: bool,
    own: Option<Slot>,
    written: Option<Bookmark>,
    /// The files as the user last saw them numbered, since other runs may change their order.
    listed: Vec<PathBuf>,
}

impl KeptGames {
    pub fn new(is_keeping: bool) -> Self {
        let stem = is_keeping.then(|| state::for_current_folder("game")).flatten();
        Self { stem, is_keeping, own: None, written: None, listed: Vec::new() }
    }

    /// The files of other runs, the latest first.
    fn others(&self) -> Vec<PathBuf> {
        let Some(stem) = self.stem.clone().or_else(|| state::for_current_folder("game")) else {
            return Vec::new();
        };
        let entries = fs::read_dir(stem.with_file_name("")).into_iter().flatten().flatten();
        let is_game = |path: &PathBuf| {
            path.to_string_lossy().starts_with(&*stem.to_string_lossy())
                && path.extension().is_some_and(|it| it == "json")
                && self.own.as_ref().is_none_or(|own| own.path != *path)
        };
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_game).collect();
        paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|it| it.modified()).ok()));
        paths
    }

    /// A few words on each game that can be taken up, in the order of their numbers.
    pub fn list(&mut self) -> Vec<String> {
        let read = |path: PathBuf| Some((Bookmark::read(&path)?.summary(), path));
        let summaries;
        (summaries, self.listed) = self.others().into_iter().filter_map(read).unzip();
        summaries
    }

    /// Hands the game of this number to `open`, and then keeps this run's game in its file.
    pub fn resume(
        &mut self,
        number: usize,
        open: impl FnOnce(&Bookmark) -> Result<()>,
    ) -> Result<()> {
        if number > self.listed.len() {
            self.list();
        }
        let path = number.checked_sub(1).and_then(|index| self.listed.get(index));
        let Some((bookmark, path)) = path.and_then(|path| Bookmark::read(path).zip(Some(path)))
        else {
            return Err(match self.listed.len() {
                0 => Fault::new("there is no earlier game in this folder to take up"),
                _ => Fault::new(format!("there is no game {number} to take up"))
                    .with_help("`resume list` shows them"),
            });
        };
        open(&bookmark)?;
        // A run that is still open keeps its file, and this one goes on with a copy.
        if self.is_keeping
            && self.own.is_none()
            && let Ok(slot) = Slot::claim(path)
        {
            self.own = slot;
        }
        Ok(())
    }

    /// Writes the game down, if there is anything new in it.
    pub fn keep(&mut self, session: &Session) {
        if self.is_keeping
            && let Err(fault) = self.write(session)
        {
            output::warning(&fault.with_note("`resume` will not have this game"));
            self.is_keeping = false;
        }
    }

    fn write(&mut self, session: &Session) -> Result<()> {
        let bookmark = Bookmark::of(session)?;
        if bookmark.is_blank() || self.written.as_ref() == Some(&bookmark) {
            return Ok(());
        }
        let slot = match self.own.take() {
            Some(slot) => slot,
            None => self.new_slot()?,
        };
        self.written.insert(bookmark).write(&self.own.insert(slot).path)
    }

    fn new_slot(&self) -> Result<Slot> {
        let stem = self.stem.as_ref().ok_or_else(|| Fault::new("there is no state folder"))?;
        let old = self.others().into_iter().skip(KEPT - 1);
        old.filter_map(|path| Slot::claim(&path).ok()?).for_each(Slot::remove);
        let mut number = 0;
        loop {
            number += 1;
            let path = stem.with_added_extension(format!("{number}.json"));
            if let Some(slot) = Slot::claim(&path)?.filter(|_| !path.exists()) {
                return Ok(slot);
            }
        }
    }
}
