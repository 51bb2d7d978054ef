//! The games that the server keeps on disk.
//!
//! Each working folder has a folder of its own in the state folder. There, game N is `N.json`, a
//! server that has it open holds a lock on `N.lock`, and `N.closed` marks it as closed.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use crate::host::{file, state};
use crate::kernel::{Fault, Result};
use crate::notation::text;
use crate::web::kept::Kept;

pub struct Store {
    folder: Result<PathBuf>,
}

/// The right to write one game, which no other server has for as long as this lasts.
pub struct Slot {
    path: PathBuf,
    _lock: File,
}

impl Store {
    /// The games of the current folder.
    pub fn new() -> Self {
        let folder = state::for_current_folder("serve").ok_or_else(|| {
            Fault::new("there is no folder in which to keep games")
                .with_help("set HETERODOX_STATE to a folder that can be written")
        });
        let made = |folder: PathBuf| match fs::create_dir_all(&folder) {
            Ok(()) => Ok(folder),
            Err(error) => Err(file::failure("make", folder.display(), &error)),
        };
        Self { folder: folder.and_then(made) }
    }

    /// A word that differs from one working folder to the next.
    pub fn key(&self) -> Result<String> {
        let folder = self.folder.as_ref().map_err(Fault::clone)?;
        Ok(folder.file_name().unwrap_or_default().to_string_lossy().into())
    }

    fn path(&self, id: u32, extension: &str) -> Result<PathBuf> {
        Ok(self.folder.clone()?.join(format!("{id}.{extension}")))
    }

    /// The numbers of all games, closed and damaged ones too, in order.
    pub fn ids(&self) -> Vec<u32> {
        let files = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let id =
            |file: fs::DirEntry| file.file_name().to_str()?.strip_suffix(".json")?.parse().ok();
        let mut ids: Vec<u32> = files.filter_map(id).collect();
        ids.sort();
        ids
    }

    pub fn has(&self, id: u32) -> bool {
        self.path(id, "json").is_ok_and(|path| path.exists())
    }

    pub fn is_closed(&self, id: u32) -> bool {
        self.path(id, "closed").is_ok_and(|path| path.exists())
    }

    /// When a game was last changed or closed, in seconds since 1970.
    pub fn changed(&self, id: u32) -> Option<u64> {
        let time = |extension| {
            let modified = fs::metadata(self.path(id, extension).ok()?).ok()?.modified().ok()?;
            Some(modified.duration_since(UNIX_EPOCH).ok()?.as_secs())
        };
        time("json").max(time("closed"))
    }

    pub fn read(&self, id: u32) -> Result<Kept> {
        let path = self.path(id, "json")?;
        Kept::parse(path.display(), &text::read(&path)?)
    }

    /// Gives `None` if another server has the game.
    pub fn claim(&self, id: u32) -> Result<Option<Slot>> {
        let path = self.path(id, "lock")?;
        let failure = |error| file::failure("lock", path.display(), &error);
        let lock = File::create(&path).map_err(failure)?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Slot { path: path.with_extension("json"), _lock: lock })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(failure(error)),
        }
    }

    /// A number for a new game, higher than `after` and than any that is kept, and its slot.
    pub fn claim_new(&self, after: u32) -> (u32, Result<Slot>) {
        let mut id = self.ids().pop().unwrap_or(0).max(after);
        loop {
            id = id.wrapping_add(1);
            if let Some(slot) = self.claim(id).transpose().filter(|_| !self.has(id)) {
                return (id, slot);
            }
        }
    }

    pub fn set_closed(&self, id: u32, is_closed: bool) -> Result<()> {
        let path = self.path(id, "closed")?;
        let done = match is_closed {
            true => File::create(&path).map(drop),
            false if path.exists() => fs::remove_file(&path),
            false => Ok(()),
        };
        done.map_err(|error| file::failure("write", path.display(), &error))
    }
}

impl Slot {
    pub fn write(&self, kept: &Kept) -> Result<()> {
        file::write(&self.path, &kept.to_json()?)
    }

    /// Removes the game, which must be empty. If that fails, it merely stays in the list.
    pub fn discard(self) {
        for extension in ["json", "lock"] {
            drop(fs::remove_file(self.path.with_extension(extension)));
        }
    }
}
