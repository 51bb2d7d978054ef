//! Finding and opening files. In a browser none is found, and opening one fails.

use std::fmt::Display;
use std::fs::{self, File, OpenOptions};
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
    let opened = open_with(path, File::options().read(true));
    opened.map_err(|error| failure("read", path.display(), &error))
}

/// Of a folder, Windows would only say that access is denied.
pub(super) fn open_with(path: &Path, options: &OpenOptions) -> io::Result<File> {
    if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { options.open(path) }
}

/// A file that is only appended to, and by one program at a time.
pub struct Log(File);

impl Log {
    /// Opens or makes the file. `None` if another program has it open as a log.
    pub fn open(path: &Path) -> io::Result<Option<Self>> {
        // On Windows a file that is opened to append cannot be truncated.
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        Ok(open_as_only_writer(path, &mut options)?.map(Self))
    }

    /// What it held when it was opened. `None` for a device or a pipe.
    pub fn earlier(&self) -> io::Result<Option<impl Read>> {
        Ok(self.0.metadata()?.is_file().then_some(&self.0))
    }

    /// Cuts the file to `length` bytes.
    pub fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.0.set_len(length)
    }

    pub fn append(&mut self, text: &str) -> io::Result<()> {
        if self.0.metadata()?.is_file() {
            self.0.seek(SeekFrom::End(0))?;
        }
        self.0.write_all(text.as_bytes())
    }
}

/// The file with its lock, unless someone else holds that.
pub(super) fn locked(file: File) -> Option<File> {
    // Some shared file systems have no locks, which is no reason to stop.
    let is_taken = matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
    (!is_taken).then_some(file)
}

#[cfg(not(windows))]
fn open_as_only_writer(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
    open_with(path, options).map(locked)
}

/// Here a lock would keep readers out as well.
#[cfg(windows)]
fn open_as_only_writer(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match open_with(path, options.share_mode(FILE_SHARE_READ)) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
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

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    #[test]
    fn a_log_grows_at_its_end_and_has_one_writer_but_any_readers() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("log");
        fs::write(&path, "one\ntw").unwrap();
        let mut log = Log::open(&path).unwrap().unwrap();
        log.append("o\nthr").unwrap();
        log.truncate(8).unwrap();
        log.append("three\n").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "one\ntwo\nthree\n");
        assert!(Log::open(&path).unwrap().is_none());
    }

    #[test]
    fn a_file_that_is_being_read_can_be_replaced() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("file");
        write(&path, "old").unwrap();
        let reader = open(&path).unwrap();
        write(&path, "new").unwrap();
        assert_eq!(io::read_to_string(reader).unwrap(), "old");
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }
}
