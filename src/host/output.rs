//! The one rule for every file that is written for the user.
//!
//! An output never replaces a script, a test, an input or a file of another kind. One of its own
//! kind that holds something else is first copied to a backup.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use super::file::failure;
use super::kind::{FileKind, ends_in};
use super::replace::{self, resolve};
use crate::kernel::{Fault, Result};

/// A file that is about to be written.
pub struct Output {
    path: PathBuf,
    kind: FileKind,
    is_superseded: bool,
}

/// On success, this holds the warning that names a backup, if one was made. The caller must show
/// it.
type Written = Result<Option<Fault>>;

impl Output {
    pub fn new(path: &Path, kind: FileKind) -> Self {
        // These kinds are generated from other files, so the old text needs no backup.
        let is_superseded = matches!(kind, FileKind::Snapshot | FileKind::Definitions);
        Self { path: path.into(), kind, is_superseded }
    }

    /// Refuses a path that leads to any of `files`, which the error calls `what`.
    pub fn apart_from(self, files: &[PathBuf], what: &str) -> Result<Self> {
        let own = resolve(&self.path);
        if !self.is_stream() && files.iter().any(|file| resolve(file) == own) {
            return Err(self.refusal(&format!("is {what}")));
        }
        Ok(self)
    }

    /// Says whether the old file holds nothing that would be lost, so that it needs no backup.
    pub fn superseding(self, is_superseded: bool) -> Self {
        Self { is_superseded, ..self }
    }

    /// Finds out beforehand whether writing would be refused.
    pub fn check(&self) -> Result<()> {
        if self.is_stream() {
            return Ok(());
        }
        let real = resolve(&self.path);
        if !self.kind.is_rhai() && [&self.path, &real].iter().any(|it| ends_in(it, ".rhai")) {
            return Err(Fault::new(format!(
                "{} is the name of a script, and this is {}",
                self.path.display(),
                self.kind.noun()
            ))
            .with_help("choose another name"));
        }
        match self.present_kind(&real)? {
            Some(FileKind::Unknown) => Err(self.refusal(&format!("is not {}", self.kind.noun()))),
            Some(FileKind::Script | FileKind::Test | FileKind::Packed)
                if self.is_handmade() && self.is_superseded =>
            {
                Ok(())
            }
            Some(_) if self.is_handmade() => Err(self.refusal("exists already")),
            Some(kind) if kind != self.kind => {
                Err(self.refusal(&format!("is {}, not {}", kind.noun(), self.kind.noun())))
            }
            _ => replace::draft(&real, |_| Ok(())).map(drop).map_err(|error| self.failure(&error)),
        }
    }

    pub fn write(&self, text: &str) -> Written {
        self.write_with(|out| out.write_all(text.as_bytes()))
    }

    /// As [`write`](Self::write), for a text that is made piece by piece.
    pub fn write_with(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Written {
        if self.is_stream() {
            let written = File::create(&self.path).and_then(|it| replace::fill_buffered(&it, fill));
            return written.map(|()| None).map_err(|error| self.failure(&error));
        }
        self.check()?;
        let real = resolve(&self.path);
        let is_at_risk = !self.is_superseded && self.present_kind(&real)?.is_some();
        let replace = || {
            let draft = replace::draft(&real, fill)?;
            let differs = is_at_risk && !have_same_bytes(&real, draft.path())?;
            let backup = differs.then(|| back_up(&real, &self.path)).transpose()?;
            replace::put_in_place(draft, &real)?;
            Ok(backup)
        };
        let backup = replace().map_err(|error| self.failure(&error))?;
        Ok(backup.map(|backup| {
            let (name, backup) = (self.path.display(), backup.display());
            Fault::new(format!("{name} held something else, of which {backup} is a backup"))
        }))
    }

    /// Whether people write files of this kind by hand, so that an existing one must not be
    /// replaced.
    fn is_handmade(&self) -> bool {
        matches!(self.kind, FileKind::Script | FileKind::Test)
    }

    /// A device or a pipe is written to, and not replaced.
    fn is_stream(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|it| !it.is_file() && !it.is_dir())
    }

    fn present_kind(&self, real: &Path) -> Result<Option<FileKind>> {
        match FileKind::of(real) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            found => found.map_err(|error| self.failure(&error)),
        }
    }

    fn refusal(&self, what: &str) -> Fault {
        Fault::new(format!("{} {what}, and would be written over", self.path.display()))
            .with_help("choose another name")
    }

    fn failure(&self, error: &io::Error) -> Fault {
        failure("write", self.path.display(), error)
    }
}

/// Copies a file to the first of `NAME.bak`, `NAME.2.bak` and so on that is free.
fn back_up(file: &Path, name: &Path) -> io::Result<PathBuf> {
    let mut backup = name.with_added_extension("bak");
    for number in 2.. {
        match File::create_new(&backup) {
            Ok(_) => break,
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            Err(_) => backup = name.with_added_extension(format!("{number}.bak")),
        }
    }
    fs::copy(file, &backup).map(|_| backup)
}

/// Compares two files piece by piece, since they may be too large to be held in memory.
fn have_same_bytes(one: &Path, other: &Path) -> io::Result<bool> {
    let (mut one, mut other) =
        (BufReader::new(File::open(one)?), BufReader::new(File::open(other)?));
    loop {
        let (left, right) = (one.fill_buf()?, other.fill_buf()?);
        let length = left.len().min(right.len());
        if length == 0 || left[..length] != right[..length] {
            return Ok(left == right);
        }
        one.consume(length);
        other.consume(length);
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::FileKind::*;
    use super::*;

    const SAMPLES: [(FileKind, &str, &str); 10] = [
        (Script, "mine.rhai", "game.extend(\"chess\");"),
        (
            Packed,
            "gift.rhai",
            "//! Gift: packed.\n//! @api 1\n//! @packed\ngame.extend(\"a.rhai\");",
        ),
        (Definitions, "api.d.rhai", "module static;"),
        (Test, "mine.test", "e4"),
        (Snapshot, "mine.snap", "---\n---\n> e4"),
        (Record, "club.txt", "\u{feff}[Event \"Club\"]\r\n\r\n1. e4 {a fine\ngame.Next} *"),
        (Results, "run.jsonl", "{\"heterodox_results\":1}"),
        (Picture, "board.svg", "<svg></svg>"),
        (Page, "run.html", "<!doctype html>\n<html><svg></svg></html>"),
        (Unknown, "notes.svg", "my notes"),
    ];

    fn contents(folder: &TempDir) -> Vec<String> {
        let files = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
        let mut texts: Vec<String> = files.map(|path| fs::read_to_string(path).unwrap()).collect();
        texts.sort();
        texts
    }

    #[test]
    fn only_a_made_file_is_replaced_and_only_by_its_own_kind() {
        for (old, name, text) in SAMPLES {
            for (new, ..) in &SAMPLES[..SAMPLES.len() - 1] {
                let folder = TempDir::new().unwrap();
                let path = folder.path().join(name);
                fs::write(&path, text).unwrap();
                let written = Output::new(&path, *new).write("~new");
                let expected = match old {
                    _ if old != *new => vec![text],
                    Script | Test => vec![text],
                    Snapshot | Definitions => vec!["~new"],
                    _ if text < "~" => vec![text, "~new"],
                    _ => vec!["~new", text],
                };
                assert_eq!(contents(&folder), expected, "{new:?} over {old:?}");
                assert_eq!(written.is_err(), expected == [text]);
                assert_eq!(matches!(written, Ok(Some(_))), expected.len() == 2);
            }
        }
    }

    #[test]
    fn each_different_text_gets_a_backup_of_its_own() {
        let folder = TempDir::new().unwrap();
        let output = Output::new(&folder.path().join("game.pgn"), Record);
        let notices = ["1. a3", "1. b3", "1. b3", "1. c3"].map(|text| output.write(text).unwrap());
        assert_eq!(notices.each_ref().map(Option::is_some), [false, true, false, true]);
        assert!(notices[3].as_ref().unwrap().cause().contains("game.pgn.2.bak"));
        assert_eq!(contents(&folder), ["1. a3", "1. b3", "1. c3"]);
    }

    #[test]
    fn a_failure_names_the_file_and_the_reason() {
        let folder = TempDir::new().unwrap();
        let cause = |path: &Path| Output::new(path, Record).check().unwrap_err().cause().to_owned();
        assert!(cause(&folder.path().join("no/a.pgn")).ends_with("no such file or folder"));
        assert!(cause(folder.path()).ends_with("it is a folder"));
    }

    #[cfg(unix)]
    #[test]
    fn a_link_hides_nothing_and_stays_a_link() {
        use std::os::unix::fs::symlink;
        let folder = TempDir::new().unwrap();
        let at = |name: &str| folder.path().join(name);
        fs::write(at("mine.rhai"), SAMPLES[0].2).unwrap();
        symlink("mine.rhai", at("soft.pgn")).unwrap();
        fs::hard_link(at("mine.rhai"), at("hard.pgn")).unwrap();
        for name in ["soft.pgn", "hard.pgn"] {
            assert!(Output::new(&at(name), Record).write("1. e4").is_err(), "{name}");
        }

        symlink(".", at("here")).unwrap();
        symlink("new.pgn", at("ahead.pgn")).unwrap();
        let output = || Output::new(&at("ahead.pgn"), Record);
        assert!(output().apart_from(&[at("here/new.pgn")], "an input").is_err());
        output().write("1. e4").unwrap();
        assert_eq!(fs::read_to_string(at("new.pgn")).unwrap(), "1. e4");
    }
}
