//! Where what the engine has learnt lies: in `learnt/` in the state folder, as `KEY.json`.
//! `learnt_in_browser.rs` takes its place in the studio.

use std::fs::{File, TryLockError};
use std::io::Read;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{file, state};
use crate::kernel::{Fault, Result};

const FOLDER: &str = "learnt";
const MAX_BYTES: u64 = 64 << 20;

static WRITES: AtomicU64 = AtomicU64::new(0);

/// It changes whenever this program has stored something.
pub fn revision() -> u64 {
    WRITES.load(Relaxed)
}

fn path(key: &str, make: bool) -> Option<PathBuf> {
    Some(state::subfolder(FOLDER, make)?.join(key).with_extension("json"))
}

/// The place of a key, for the user.
pub fn place(key: &str) -> String {
    path(key, false).map_or(key.into(), |path| path.display().to_string())
}

pub fn keys() -> Vec<String> {
    let paths = state::subfolder(FOLDER, false).and_then(|it| file::list(&it).ok());
    let key = |path: PathBuf| Some(path.file_name()?.to_str()?.strip_suffix(".json")?.to_owned());
    paths.into_iter().flatten().filter_map(key).collect()
}

pub fn read(key: &str) -> Result<Option<Vec<u8>>> {
    let Some(path) = path(key, false).filter(|it| file::is_file(it)) else { return Ok(None) };
    let mut bytes = Vec::new();
    let read = file::open(&path)?.take(MAX_BYTES).read_to_end(&mut bytes);
    read.map(|_| Some(bytes)).map_err(|error| file::failure("read", path.display(), &error))
}

/// The sole right to read, improve and write back what is kept under a key, until it is dropped.
pub struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// If another has it, it calls `may_wait`, and then waits.
    pub fn take(key: &str, may_wait: impl FnOnce() -> Result<()>) -> Result<Self> {
        let path = path(key, true).ok_or_else(|| {
            Fault::new("there is no folder to keep what is learnt in")
                .with_help("name one that can be written to in HETERODOX_STATE")
        })?;
        let unwritable = |error| file::failure("write", path.display(), &error);
        // The file itself is replaced at each write, and a lock on it would be left behind.
        let lock = File::create(path.with_extension("lock")).map_err(unwritable)?;
        // Some shared file systems have no locks, which is no reason to stop.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            may_wait()?;
            lock.lock().map_err(unwritable)?;
        }
        Ok(Self { path, _file: lock })
    }

    pub fn write(&self, text: &str) -> Result<()> {
        file::write(&self.path, text).inspect(|()| _ = WRITES.fetch_add(1, Relaxed))
    }
}
