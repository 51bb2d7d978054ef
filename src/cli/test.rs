use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use anstyle::{AnsiColor, Style};
use rayon::prelude::*;
use serde_json::json;
use similar::{ChangeTag, TextDiff};

use super::args::{Format, Threads};
use super::output;
use crate::kernel::{Fault, Result};
use crate::session::Watcher;
use crate::session::scenario::{self, Transcript};
use crate::view::fault;
use crate::view::text::{counted, dim, inline};

/// Run .test files, which are REPL lines, against their snapshots
#[derive(clap::Args)]
pub struct Args {
    /// Test files, or folders to search for them
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Make what each test prints its snapshot
    #[arg(long)]
    accept: bool,
    /// Run them again whenever a test, a snapshot or a script is saved
    #[arg(long, conflicts_with = "accept")]
    watch: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    format: Format,
}

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();

enum Verdict {
    Passed,
    /// Each of these holds the difference from the snapshot.
    Accepted(String),
    Differs(String),
    Unreviewed(String),
    Failed(Fault),
}

impl Verdict {
    fn name(&self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Accepted(_) => "accepted",
            Self::Differs(_) => "differs",
            Self::Unreviewed(_) => "new",
            Self::Failed(_) => "failed",
        }
    }

    fn is_good(&self) -> bool {
        matches!(self, Self::Passed | Self::Accepted(_))
    }
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let mut watcher = Watcher::default();
        loop {
            let tests = self.tests()?;
            if tests.is_empty() && !self.watch {
                return Err(Fault::new("there are no .test files here").with_help(
                    "make one with `record NAME` in the REPL, or with `heterodox new`",
                ));
            }
            let judged =
                self.threads.run(|| Ok(tests.par_iter().map(|it| self.judge(it)).collect()))?;
            let (verdicts, scripts): (Vec<Verdict>, Vec<Vec<PathBuf>>) = judged;
            let snapshots = tests.iter().map(|test| scenario::snapshot_path(test)).collect();
            watcher.follow(&[tests.clone(), snapshots, scripts.concat()].concat());
            self.report(&tests, &verdicts);
            if !self.watch || output::is_closed() {
                let passed = verdicts.iter().all(Verdict::is_good);
                return Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE });
            }
            output::note(dim("Watching for changes. Ctrl-C stops.\n"));
            while !watcher.changed() && self.tests().is_ok_and(|now| now == tests) {
                thread::sleep(Watcher::PERIOD);
            }
        }
    }

    fn tests(&self) -> Result<Vec<PathBuf>> {
        let mut tests = Vec::new();
        for path in &self.paths {
            match path.is_dir() {
                true => tests.extend(scenario::discover(path)?),
                // A script or a snapshot stands for the test beside it.
                false => tests.push(path.with_extension("test")),
            }
        }
        tests.sort();
        tests.dedup();
        Ok(tests)
    }

    /// Also gives the scripts that the test loads.
    fn judge(&self, test: &Path) -> (Verdict, Vec<PathBuf>) {
        match scenario::run_file(test) {
            Ok(run) => (self.compare(test, &run).unwrap_or_else(Verdict::Failed), run.scripts),
            Err(fault) => (Verdict::Failed(fault), Vec::new()),
        }
    }

    fn compare(&self, test: &Path, run: &Transcript) -> Result<Verdict> {
        // Later failures mostly follow from the first.
        run.faults.first().map_or(Ok(()), |fault| Err(fault.clone()))?;
        let path = scenario::snapshot_path(test);
        let snapshot = scenario::read_snapshot(&path)?;
        let difference = || difference(test, snapshot.as_deref().unwrap_or_default(), run);
        Ok(match &snapshot {
            Some(snapshot) if scenario::agrees(snapshot, &run.printed) => Verdict::Passed,
            _ if self.accept => {
                scenario::write_snapshot(&path, &run.printed)?;
                Verdict::Accepted(difference())
            }
            Some(_) => Verdict::Differs(difference()),
            None => Verdict::Unreviewed(difference()),
        })
    }

    fn report(&self, tests: &[PathBuf], verdicts: &[Verdict]) {
        for (test, verdict) in tests.iter().zip(verdicts) {
            let name = test.display().to_string();
            let style = if verdict.is_good() { GOOD } else { BAD }.bold();
            match verdict {
                _ if self.format.json => {
                    output::json(&json!({ "test": name, "status": verdict.name() }))
                }
                Verdict::Passed => {}
                _ => output::line(format!("{style}{}{style:#} {}", verdict.name(), inline(&name))),
            }
            match verdict {
                Verdict::Failed(fault) => output::error(fault),
                Verdict::Accepted(text) | Verdict::Differs(text) | Verdict::Unreviewed(text)
                    if !self.format.json =>
                {
                    output::line(text)
                }
                _ => {}
            }
        }
        if self.format.json {
            return;
        }
        let mut names: Vec<&str> = verdicts.iter().map(Verdict::name).collect();
        names.sort_by(|one, other| other.cmp(one));
        let counts =
            names.chunk_by(PartialEq::eq).map(|same| format!("{} {}", same.len(), same[0]));
        let counts: Vec<String> = counts.collect();
        output::line(format!("{}: {}", counted(tests.len(), "test"), counts.join(", ")));
        if verdicts.iter().any(|it| matches!(it, Verdict::Differs(_) | Verdict::Unreviewed(_))) {
            output::note("If the lines marked + are right, run this again with --accept.");
        }
    }
}

/// Each line whose output has changed, with all of that output, so that a board stays whole.
fn difference(test: &Path, snapshot: &str, run: &Transcript) -> String {
    let diff = TextDiff::from_lines(snapshot, &run.printed);
    let (mut origin, mut changes) = (run.origins.first().copied().unwrap_or(1), Vec::new());
    for change in diff.iter_all_changes() {
        origin = change.new_index().map_or(origin, |index| run.origins[index]);
        changes.push((origin, change.tag(), fault::printable(change.value().trim_end())));
    }
    let mut text = String::new();
    for block in changes.chunk_by(|one, other| one.0 == other.0) {
        if block.iter().all(|&(_, tag, _)| tag == ChangeTag::Equal) {
            continue;
        }
        if !snapshot.is_empty() {
            let place = format!("{}:{}", test.display(), block[0].0);
            text += &format!("{}\n", dim(&inline(&place)));
        }
        for (_, tag, line) in block {
            text += &match tag {
                ChangeTag::Equal => format!("  {line}\n"),
                ChangeTag::Delete => format!("{BAD}- {line}{BAD:#}\n"),
                ChangeTag::Insert => format!("{GOOD}+ {line}{GOOD:#}\n"),
            };
        }
    }
    text
}
