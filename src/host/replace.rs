//! Writing a file so that an interruption leaves the old text or the new, and never a part.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{self, Path, PathBuf};

use tempfile::NamedTempFile;

use super::file::failure;
use crate::kernel::Result;

/// Replaces a file without checking what it holds. That is for the caller to do, outside
/// the state folder.
pub fn write(path: &Path, text: &str) -> Result<()> {
    let real = resolve(path);
    let written = draft(&real, |out| out.write_all(text.as_bytes()))
        .and_then(|draft| put_in_place(draft, &real));
    written.map_err(|error| failure("write", path.display(), &error))
}

/// A finished file beside `path`, which is ready to take its place.
pub(super) fn draft(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    // `tempfile` would make the file private to its owner, so it only chooses the name here.
    let folder = path.parent().unwrap_or(path);
    let draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    fill_buffered(draft.as_file(), fill)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// On Windows the draft's own `persist` fails while anyone reads the old file, and `rename` does not.
pub(super) fn put_in_place(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    let mut draft = draft.into_temp_path();
    fs::rename(&draft, path).map(|()| draft.disable_cleanup(true))
}

pub(super) fn fill_buffered(
    file: &File,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    fill(&mut out).and_then(|()| out.flush())
}

/// Where a path leads once its symbolic links are followed, even if no file is there yet.
pub(super) fn resolve(path: &Path) -> PathBuf {
    /// Links may lead in a circle.
    const MOST_LINKS: usize = 40;
    let mut path = path::absolute(path).unwrap_or_else(|_| path.into());
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = path.with_file_name("").join(target);
    }
    let within_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(within_folder).unwrap_or(path)
}
