//! The studio's stand-in for a disk: one file, so that a test can `load` the script at hand.

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::path::{Component, Path, PathBuf};

use super::file::failure;
use crate::kernel::Result;

thread_local! {
    static FILE: RefCell<Option<(PathBuf, String)>> = const { RefCell::new(None) };
}

/// Runs `work` while a file of this name exists.
pub fn with_file<T>(name: &str, text: &str, work: impl FnOnce() -> T) -> T {
    FILE.set(Some((absolute(name.as_ref()), text.into())));
    let value = work();
    FILE.set(None);
    value
}

fn absolute(path: &Path) -> PathBuf {
    let steps = path.components().filter(|step| *step != Component::CurDir);
    [Component::RootDir].into_iter().chain(steps).collect()
}

fn text(path: &Path) -> io::Result<String> {
    let file = FILE.with_borrow(Clone::clone).filter(|(name, _)| *name == absolute(path));
    file.map(|(_, text)| text).ok_or(io::ErrorKind::NotFound.into())
}

pub fn is_file(path: &Path) -> bool {
    text(path).is_ok()
}

pub fn real(path: &Path) -> io::Result<PathBuf> {
    let path = absolute(path);
    if path.parent().is_none() { Ok(path) } else { text(&path).map(|_| path) }
}

pub fn open(path: &Path) -> Result<Cursor<String>> {
    text(path).map(Cursor::new).map_err(|error| failure("read", path.display(), &error))
}
