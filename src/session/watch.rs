//! Notices when files are saved.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::host::{file, thread};
use crate::notation::text;

/// Compares the files' contents, which works on any file system and however an editor saves them.
#[derive(Clone, Debug, Default)]
pub struct Watcher {
    files: Vec<(PathBuf, Option<u64>)>,
}

fn digest(path: &Path) -> Option<u64> {
    let text = file::is_file(path).then(|| text::read(path).ok())??;
    Some(BuildHasherDefault::<DefaultHasher>::default().hash_one(text))
}

impl Watcher {
    /// How often a caller should look for changes.
    pub const PERIOD: Duration = Duration::from_millis(200);

    pub fn new(files: &[PathBuf]) -> Self {
        let mut watcher = Self::default();
        watcher.follow(files);
        watcher
    }

    /// Watches these files from now on. A change to one that it knew is still noticed.
    pub fn follow(&mut self, files: &[PathBuf]) {
        let entry = |path: &PathBuf| match self.files.iter().find(|(known, _)| known == path) {
            Some(known) => known.clone(),
            None => (path.clone(), digest(path)),
        };
        self.files = files.iter().map(entry).collect();
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().map(|(path, _)| path)
    }

    /// Whether any file has changed since the last look.
    pub fn changed(&mut self) -> bool {
        let changed = self.look();
        if changed {
            // An editor may be half way through saving.
            thread::pause(Self::PERIOD / 4);
            self.look();
        }
        changed
    }

    fn look(&mut self) -> bool {
        let mut changed = false;
        for (path, known) in &mut self.files {
            let now = digest(path);
            changed |= std::mem::replace(known, now) != now;
        }
        changed
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_change_is_noticed_once_and_a_mere_touch_never() {
        let folder = tempfile::tempdir().unwrap();
        let files = [folder.path().join("mine.rhai")];
        let mut watcher = Watcher::new(&files);
        assert!(!watcher.changed());
        fs::write(&files[0], "one").unwrap();
        watcher.follow(&files);
        assert!(watcher.changed() && !watcher.changed());
        fs::write(&files[0], "one").unwrap();
        assert!(!watcher.changed());
        fs::remove_file(&files[0]).unwrap();
        assert!(watcher.changed());
    }
}
