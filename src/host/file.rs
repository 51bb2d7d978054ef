//! Finding and opening files. In a browser none is found, and opening one fails.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{self, Path, PathBuf};

pub use dirs::home_dir as home;

#[cfg(studio)]
pub use super::memory::{is_file, is_file as exists, open, real};
pub use super::replace::write;
use crate::kernel::{Fault, Result};

#[cfg(not(studio))]
pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// Whether it is a plain file. Reading anything else, such as a pipe, could wait for ever.
#[cfg(not(studio))]
pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

pub fn is_link(path: &Path) -> bool {
    path.is_symlink()
}

/// The absolute path of something that exists, with every symbolic link followed.
#[cfg(not(studio))]
pub fn real(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// The [`real`] path of the folder that a file is in, or would be in.
pub fn folder_of(file: &Path) -> Option<PathBuf> {
    real(path::absolute(file).ok()?.parent()?).ok()
}

/// The paths of all that a folder holds, in no order.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

#[cfg(not(studio))]
pub fn open(path: &Path) -> Result<impl Read + use<>> {
    File::open(path).map_err(|error| failure("read", path.display(), &error))
}

/// A file that is only appended to, and by one program at a time.
pub struct Log(File);

impl Log {
    /// Opens or makes the file. `None` if another program has it open as a log.
    pub fn open(path: &Path) -> io::Result<Option<Self>> {
        let file = File::options().read(true).append(true).create(true).open(path)?;
        // Some shared file systems have no locks, which is no reason to stop.
        let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!is_taken).then_some(Self(file)))
    }

    /// What it held when it was opened. `None` for a device or a pipe.
    pub fn earlier(&self) -> io::Result<Option<impl Read>> {
        Ok(self.0.metadata()?.is_file().then_some(&self.0))
    }

    /// Cuts the file to `length` bytes.
    pub fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.0.set_len(length)?;
        self.0.seek(SeekFrom::End(0)).map(drop)
    }

    pub fn append(&mut self, text: &str) -> io::Result<()> {
        self.0.write_all(text.as_bytes())
    }
}

/// An I/O error in a user's words.
pub fn failure(verb: &str, name: impl Display, error: &io::Error) -> Fault {
    let reason = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        io::ErrorKind::PermissionDenied => "permission denied".to_owned(),
        io::ErrorKind::Unsupported if cfg!(studio) => "the studio has no files".to_owned(),
        _ => error.to_string(),
    };
    Fault::new(format!("cannot {verb} {name}: {reason}"))
}
