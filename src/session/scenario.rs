//! Runs `.test` files, which hold REPL lines, and keeps snapshots of what they print.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Gatherer, Mode, Opening, Prompt, Session};
use crate::host::{FileKind, Output, file};
use crate::kernel::{Fault, Place, Result, Source};
use crate::notation::text;
use crate::script::Spec;
use crate::view::fault::printable;
use crate::view::text::inline;

/// The newest version of what a test prints.
const FORMAT: u32 = 1;
/// A snapshot has a header in insta's format, whose description is this text and then the version.
const FORMAT_NAME: &str = "heterodox test format ";
const FENCE: &str = "---";
/// The game that is loaded until a line says otherwise.
pub const FIRST_VARIANT: &str = "chess";

/// What the lines of a `.test` file print.
#[derive(Debug, Default)]
pub struct Transcript {
    /// Each line after `> `, then its output, or `error: ` and the cause.
    pub printed: String,
    /// The errors of the lines that failed.
    pub faults: Vec<Fault>,
    /// For each line of `printed`, the number of the line that caused it.
    pub(crate) origins: Vec<usize>,
    /// The user's scripts that were loaded.
    pub(crate) scripts: Vec<PathBuf>,
}

impl Transcript {
    /// Runs the lines. Paths in them are relative to `folder`.
    pub fn run(lines: &str, folder: &Path) -> Result<Self> {
        run(Source { name: "test".into(), text: lines.into() }, folder)
    }

    fn add(&mut self, origin: usize, prefix: &str, text: &str) {
        for line in anstream::adapter::strip_str(text).to_string().lines() {
            self.printed += format!("{prefix}{line}").trim_end();
            self.printed.push('\n');
            self.origins.push(origin);
        }
    }
}

/// Runs a test's lines. Paths in it are relative to `folder`.
pub fn run(test: Source, folder: &Path) -> Result<Transcript> {
    let (test, spec) = (Arc::new(test), Spec { base: FIRST_VARIANT.into(), ..Spec::default() });
    let session = Session::new(&spec, &Opening::default()).map_err(|error| error.fault)?;
    let mut prompt = Prompt::new(session, Mode::Test, folder)?;
    let (mut transcript, mut gatherer) = (Transcript::default(), Gatherer::default());
    for line in test.text.lines().map(Some).chain([None]) {
        let Some((number, input)) = gatherer.feed(&prompt, line) else { continue };
        let Some(echo) = prompt.echo(&input) else { continue };
        transcript.add(number, "> ", &printable(&echo));
        let mut ran = prompt.run(&input).map(|()| true);
        while ran == Ok(true) {
            ran = prompt.respond();
        }
        transcript.add(number, "", &prompt.take_output().unwrap_or_default());
        if let Err(fault) = ran {
            transcript.add(number, "error: ", &inline(fault.cause()));
            transcript.faults.push(blame(fault, &test, number));
        }
        transcript.scripts.extend(prompt.scripts());
        transcript.scripts.sort();
        transcript.scripts.dedup();
        if prompt.has_quit() {
            break;
        }
    }
    Ok(transcript)
}

fn blame(fault: Fault, test: &Arc<Source>, line: usize) -> Fault {
    let indent =
        test.text.lines().nth(line - 1).and_then(|it| it.find(|c: char| !c.is_whitespace()));
    let place = Place { source: test.clone(), line, column: indent.unwrap_or(0) + 1 };
    match fault.place() {
        Some(_) => fault.with_note(format!("while running {place}")),
        None => fault.at(place),
    }
}

pub fn run_file(path: &Path) -> Result<Transcript> {
    let test = Source { name: path.display().to_string(), text: text::read(path)? };
    run(test, path.parent().unwrap_or(Path::new("")))
}

/// The `.test` files in a folder and below it, in order. Hidden folders and Cargo's are left out.
pub fn discover(folder: &Path) -> Result<Vec<PathBuf>> {
    let failure = |error| file::failure("read", folder.display(), &error);
    let is_hidden = |name: &OsStr| name.to_string_lossy().starts_with('.');
    let mut tests = Vec::new();
    for path in file::list(folder).map_err(failure)? {
        if path.file_name().is_some_and(is_hidden) {
            continue;
        }
        // A link to a folder is not followed, as it may lead in a circle.
        if file::is_folder(&path) && !file::is_link(&path) {
            if !file::exists(&path.join("CACHEDIR.TAG")) {
                tests.extend(discover(&path)?);
            }
        } else if file::is_file(&path) && path.extension().is_some_and(|it| it == "test") {
            tests.push(path.strip_prefix(".").unwrap_or(&path).into());
        }
    }
    tests.sort();
    Ok(tests)
}

pub fn snapshot_path(test: &Path) -> PathBuf {
    test.with_extension("snap")
}

/// The line that says in a snapshot's header which format it has.
pub fn description() -> String {
    format!("{FORMAT_NAME}{FORMAT}")
}

/// What a snapshot holds, however an editor has saved it, or `None` if there is no such file.
pub fn read_snapshot(path: &Path) -> Result<Option<String>> {
    if !file::exists(path) {
        return Ok(None);
    }
    let text = text::read(path)?;
    let lines: Vec<&str> = text.trim_end().lines().map(str::trim_end).collect();
    let fenced = lines
        .iter()
        .skip(1)
        .position(|&line| line == FENCE)
        .filter(|_| lines.first() == Some(&FENCE));
    let (header, body) = lines.split_at(fenced.map_or(0, |length| length + 2));
    let version = header.iter().find_map(|line| line.split_once(FORMAT_NAME));
    if version.is_some_and(|(_, it)| {
        it.trim_matches(['"', '\'']).parse().is_ok_and(|it: u32| it > FORMAT)
    }) {
        return Err(Fault::new(format!("{} was written by a later release", path.display()))
            .with_help("update Heterodox"));
    }
    Ok(Some(body.iter().flat_map(|line| [line, "\n"]).collect()))
}

/// The text of the file that holds a snapshot.
pub fn snapshot_text(printed: &str) -> String {
    format!("{FENCE}\ndescription: {}\n{FENCE}\n{printed}", description())
}

pub fn write_snapshot(path: &Path, printed: &str) -> Result<()> {
    Output::new(path, FileKind::Snapshot).write(&snapshot_text(printed)).map(drop)
}

/// Whether a test printed what its snapshot holds. Blank lines at the end do not count.
pub fn agrees(snapshot: &str, printed: &str) -> bool {
    snapshot.trim_end() == printed.trim_end()
}
