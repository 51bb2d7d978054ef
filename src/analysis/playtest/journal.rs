//! The results file: JSON Lines that hold a run's plan, and then each game as it finished.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::plan::{Fixture, Plan};
use super::play::Playtest;
use super::results::Results;
use super::run::Event;
use crate::controls::printable_json;
use crate::engine::Player;
use crate::host::file::{self, Log, failure};
use crate::kernel::{Fault, Result};
use crate::script::interrupt;

/// The newest version of the file that this release reads, and the one that it writes.
const FORMAT: u64 = 3;
const FORMAT_KEY: &str = "heterodox_results";
const MAX_LINE_BYTES: u64 = 64 << 20;

/// It stands first, and again wherever a run was resumed with more games.
#[derive(Serialize, Deserialize)]
struct Header {
    heterodox_results: u64,
    games: u64,
    plan: Plan,
}

/// One game, with all that is needed to play it through again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    pub fixture: Fixture,
    pub result: String,
    pub nodes: u64,
    /// Its start, where the plan does not decide that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    /// Their ids, with spaces between.
    pub actions: String,
}

enum Entry {
    Header(Box<Header>),
    Game(Record),
}

/// A results file being read.
struct Entries<'a> {
    path: &'a Path,
    input: BufReader<Box<dyn Read + 'a>>,
    line: usize,
    /// The bytes of the entries so far. A killed run may have left part of another.
    length: u64,
    ends_line: bool,
}

/// A results file that games are added to.
pub struct Journal {
    path: PathBuf,
    log: Log,
}

impl Journal {
    /// The plan of the run that a file holds, if it holds one. Apart from what the engines have
    /// learnt, that has to be `plan`.
    pub fn begun(path: &Path, plan: &Plan) -> Result<Option<Plan>> {
        if !file::is_file(path) {
            return Ok(None);
        }
        let mut entries = Entries::new(path, file::open(path)?);
        let Some(Entry::Header(header)) = entries.next()? else { return Ok(None) };
        entries.check(&Plan { learnt: header.plan.learnt.clone(), ..plan.clone() }, &header)?;
        Ok(Some(header.plan))
    }

    /// Starts a file, or goes on with one of the same plan, whose games then join `results`.
    pub fn open(
        path: &Path,
        playtest: &Playtest,
        results: &mut Results,
        mut listen: impl FnMut(Event<'_>) -> Result<()>,
    ) -> Result<Self> {
        let unwritable = |error| failure("write", path.display(), &error);
        let mut log = Log::open(path).map_err(unwritable)?.ok_or_else(|| {
            Fault::new(format!("another run is writing to {}", path.display()))
                .with_help("give each shard a file of its own")
        })?;
        let (mut planned, mut end) = (0, None);
        if let Some(earlier) = log.earlier().map_err(unwritable)? {
            let mut entries = Entries::new(path, earlier);
            planned = entries.absorb(playtest, results, results.planned, &mut listen)?;
            if !plays_the_same(playtest, results)? {
                return Err(another_engine(path, "this one plays them differently"));
            }
            end = Some((entries.length, if entries.ends_line { "" } else { "\n" }));
        }
        if let Some((length, line_end)) = end {
            log.truncate(length).and_then(|()| log.append(line_end)).map_err(unwritable)?;
        }
        let mut journal = Self { path: path.into(), log };
        if planned < results.planned {
            let (games, plan) = (results.planned, playtest.plan.clone());
            journal.write(&Header { heterodox_results: FORMAT, games, plan })?;
        }
        Ok(journal)
    }

    pub fn add(&mut self, record: &Record) -> Result<()> {
        self.write(record)
    }

    fn write(&mut self, entry: &impl Serialize) -> Result<()> {
        let line = serde_json::to_string(entry).map_err(io::Error::from);
        line.and_then(|line| self.log.append(&format!("{}\n", printable_json(&line))))
            .map_err(|error| failure("write", self.path.display(), &error))
    }
}

/// Whether one of the games so far comes out the same when it is played anew. Two builds may bear
/// one version number, and yet differ in their engines or their built-in scripts.
fn plays_the_same(playtest: &Playtest, results: &Results) -> Result<bool> {
    let Plan { white, black, .. } = playtest.plan;
    let is_timed = [white, black].iter().any(|player| matches!(player, Player::Time(_)));
    let samples = results.tallies.iter().flat_map(|tally| tally.samples.values());
    match samples.min_by_key(|record| record.fixture) {
        Some(old) if !is_timed => Ok(playtest.play(old.fixture)?.0.actions == old.actions),
        _ => Ok(true),
    }
}

fn another_engine(path: &Path, evidence: &str) -> Fault {
    Fault::new(format!("{} holds games of another release's engine: {evidence}", path.display()))
        .with_help("`heterodox report` still reads it by itself; give a new run a new file")
}

/// Reads the files of one run. A game that is in several counts once.
pub fn merge(
    paths: &[PathBuf],
    mut listen: impl FnMut(Event<'_>) -> Result<()>,
) -> Result<(Playtest, Results)> {
    let mut run = None;
    for path in paths {
        let mut entries = Entries::new(path, file::open(path)?);
        // A shard that was killed as it began has nothing to add.
        let Some(Entry::Header(header)) = entries.next()? else { continue };
        let (playtest, results) = match &mut run {
            Some(run) => run,
            None => {
                let playtest = Playtest::load(header.plan.clone());
                let playtest = playtest.map_err(|fault| entries.blame(fault))?;
                let results = Results::new(&playtest, 0);
                run.insert((playtest, results))
            }
        };
        entries.check(&playtest.plan, &header)?;
        let planned = entries.absorb(playtest, results, u64::MAX, &mut listen)?;
        results.planned = results.planned.max(planned).max(header.games);
    }
    run.ok_or_else(|| Fault::new("these files are empty"))
}

impl<'a> Entries<'a> {
    fn new(path: &'a Path, input: impl Read + 'a) -> Self {
        Self { path, input: BufReader::new(Box::new(input)), line: 0, length: 0, ends_line: true }
    }

    /// Adds the games up to number `last`, and gives how many the file's run was to have.
    fn absorb(
        &mut self,
        playtest: &Playtest,
        results: &mut Results,
        last: u64,
        listen: &mut impl FnMut(Event<'_>) -> Result<()>,
    ) -> Result<u64> {
        let mut planned = 0;
        while let Some(entry) = self.next()? {
            interrupt::check()?;
            match entry {
                Entry::Header(header) => {
                    self.check(&playtest.plan, &header)?;
                    planned = planned.max(header.games);
                }
                Entry::Game(Record { fixture, .. })
                    if fixture.game > Plan::games_at(fixture.strength, last)
                        || results.has(fixture) => {}
                Entry::Game(record) => {
                    let played = playtest.replay(record).map_err(|fault| self.blame(fault))?;
                    listen(Event::Played(playtest, &played))?;
                    results.add(playtest, &played);
                }
            }
        }
        Ok(planned)
    }

    fn check(&self, plan: &Plan, header: &Header) -> Result<()> {
        if plan.release != header.plan.release {
            let (theirs, ours) = (&header.plan.release, &plan.release);
            return Err(another_engine(self.path, &format!("that of {theirs}, not {ours}")));
        }
        plan.difference(&header.plan).map_or(Ok(()), |part| {
            Err(Fault::new(format!("{} holds a run with another {part}", self.path.display()))
                .with_help("only games of one run can be added up; give a new run a new file"))
        })
    }

    fn blame(&self, fault: Fault) -> Fault {
        fault.with_note(format!("in line {} of {}", self.line, self.path.display()))
    }

    fn next(&mut self) -> Result<Option<Entry>> {
        loop {
            let mut bytes = Vec::new();
            (self.input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes))
                .map_err(|error| failure("read", self.path.display(), &error))?;
            if bytes.is_empty() {
                return Ok(None);
            }
            self.line += 1;
            let (is_whole, is_first) = (bytes.ends_with(b"\n"), self.length == 0);
            let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
            if text.is_empty() && !is_first {
                self.length += bytes.len() as u64;
                continue;
            }
            return match parse(text) {
                Ok(Entry::Game(_)) | Err(None) if is_first => Err(self.foreign()),
                Ok(entry) => {
                    (self.length, self.ends_line) = (self.length + bytes.len() as u64, is_whole);
                    Ok(Some(entry))
                }
                Err(Some(fault)) => Err(self.blame(fault)),
                Err(None) if !is_whole && (bytes.len() as u64) < MAX_LINE_BYTES => Ok(None),
                Err(None) => Err(self.blame(
                    Fault::new("this line is damaged")
                        .with_help("delete it, and resume the run to play its game again"),
                )),
            };
        }
    }

    fn foreign(&self) -> Fault {
        Fault::new(format!("{} is not a results file", self.path.display()))
            .with_help("`heterodox playtest --out FILE` writes one, into a file that is new")
    }
}

/// The error is `None` for text that is no entry at all.
fn parse(text: &[u8]) -> Result<Entry, Option<Fault>> {
    let value: serde_json::Value = serde_json::from_slice(text).map_err(|_| None)?;
    let entry = match value.get(FORMAT_KEY).and_then(serde_json::Value::as_u64) {
        Some(format) if format > FORMAT => {
            let cause =
                format!("these results are in format {format}, and this release reads {FORMAT}");
            return Err(Some(Fault::new(cause).with_help("update Heterodox")));
        }
        Some(_) => serde_json::from_value(value).map(Entry::Header),
        None => serde_json::from_value(value).map(Entry::Game),
    };
    entry.map_err(|_| None)
}
