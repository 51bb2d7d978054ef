//! Where kept games lie. `shelf_in_browser.rs` takes its place in the studio.
//!
//! Each working folder has a folder of its own in the state folder. There, game N is `N.json`, a
//! program that has it open holds a lock on `N.lock`, and `N.closed` marks it as closed.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use super::{file, state};
use crate::kernel::{Fault, Result};

pub struct Shelf(PathBuf);

pub struct Lock {
    _file: File,
}

fn lock(path: &Path) -> Result<Option<Lock>> {
    let file = File::create(path).map_err(|error| file::failure("lock", path.display(), &error))?;
    Ok(file::locked(file).map(|file| Lock { _file: file }))
}

fn unless_absent<T>(result: io::Result<T>, verb: &str, path: &Path) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(file::failure(verb, path.display(), &error)),
    }
}

fn remove(path: &Path) -> Result<()> {
    unless_absent(fs::remove_file(path), "delete", path).map(drop)
}

impl Shelf {
    /// The games of the current folder.
    pub fn open() -> Result<Self> {
        let folder = state::for_current_folder("serve").ok_or_else(|| {
            Fault::new("there is no folder in which to keep games")
                .with_help("set HETERODOX_STATE to a folder that can be written")
        })?;
        fs::create_dir_all(&folder).map_err(|it| file::failure("make", folder.display(), &it))?;
        let shelf = Self(folder);
        shelf.take_in_resume_files();
        Ok(shelf)
    }

    /// The REPL once kept its games beside this folder, as `game-KEY.N.json`. They move in with
    /// their dates. One that is in use or cannot be moved stays for the next time.
    fn take_in_resume_files(&self) {
        let stem = self.name().replacen("serve", "game", 1);
        let mut paths = file::list(&self.0.with_file_name("")).unwrap_or_default();
        paths.retain(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with(&stem) && name.ends_with(".json")
        });
        for path in paths {
            let id = self.ids().into_iter().max().unwrap_or(0).saturating_add(1);
            let old_lock = path.with_extension("lock");
            if let (Ok(Some(_old)), Ok(Some(_new))) = (lock(&old_lock), self.lock(id))
                && !self.path(id, "json").exists()
                && fs::rename(&path, self.path(id, "json")).is_ok()
            {
                drop(remove(&old_lock));
            }
        }
    }

    pub fn name(&self) -> String {
        self.0.file_name().unwrap_or_default().to_string_lossy().into()
    }

    fn path(&self, id: u32, extension: &str) -> PathBuf {
        self.0.join(format!("{id}.{extension}"))
    }

    /// Where a game is, for a message.
    pub fn place(&self, id: u32) -> String {
        self.path(id, "json").display().to_string()
    }

    pub fn ids(&self) -> Vec<u32> {
        let id = |path: PathBuf| path.file_name()?.to_str()?.strip_suffix(".json")?.parse().ok();
        file::list(&self.0).unwrap_or_default().into_iter().filter_map(id).collect()
    }

    pub fn read(&self, id: u32) -> Result<Option<String>> {
        let path = self.path(id, "json");
        unless_absent(fs::read_to_string(&path), "read", &path)
    }

    pub fn write(&self, id: u32, text: &str) -> Result<()> {
        file::write(&self.path(id, "json"), text)
    }

    pub fn remove(&self, id: u32) -> Result<()> {
        ["json", "closed", "lock"].into_iter().try_for_each(|it| remove(&self.path(id, it)))
    }

    pub fn is_closed(&self, id: u32) -> bool {
        self.path(id, "closed").exists()
    }

    pub fn set_closed(&self, id: u32, is_closed: bool) -> Result<()> {
        let path = self.path(id, "closed");
        if is_closed { file::write(&path, "") } else { remove(&path) }
    }

    /// When a game was last changed or closed, as the time since 1970.
    pub fn changed(&self, id: u32) -> Option<Duration> {
        let time = |extension| {
            let modified = fs::metadata(self.path(id, extension)).ok()?.modified().ok()?;
            modified.duration_since(UNIX_EPOCH).ok()
        };
        time("json").max(time("closed"))
    }

    /// `None` if another program has the game.
    pub fn lock(&self, id: u32) -> Result<Option<Lock>> {
        lock(&self.path(id, "lock"))
    }
}
