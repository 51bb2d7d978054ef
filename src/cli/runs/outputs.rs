//! Where a run's report and its games go.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::analysis::playtest::{Event, Fixture, Playtest, Results};
use crate::cli::args::Format;
use crate::cli::output;
use crate::host::{FileKind, Output, file};
use crate::kernel::{Fault, Result};
use crate::view::report;

#[derive(clap::Args)]
pub struct Outputs {
    /// Also write a page with charts, heat maps and sample games
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Also save the games
    #[arg(long, value_name = "FILE.pgn")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

/// Keeps the games' PGN on disk until it can be written in order.
pub struct Spool {
    file: Option<File>,
    /// Each game, and where its text is.
    index: Vec<(Fixture, Range<u64>)>,
}

impl Outputs {
    /// Finds out now what would go wrong after hours of play. `results` must not be written over.
    pub fn prepare(&self, results: &[PathBuf]) -> Result<Spool> {
        let mut taken = results.to_vec();
        for (path, kind) in [(&self.report, FileKind::Page), (&self.pgn, FileKind::Record)] {
            let Some(path) = path else { continue };
            Output::new(path, kind).apart_from(&taken, "named twice")?.check()?;
            taken.push(path.clone());
        }
        let file =
            self.pgn.as_ref().map(|_| tempfile::tempfile()).transpose().map_err(unspooled)?;
        Ok(Spool { file, index: Vec::new() })
    }

    pub fn deliver(&self, playtest: &Playtest, results: &Results, spool: Spool) -> Result<()> {
        let found = results.report(playtest);
        let page = |path: &PathBuf| {
            Output::new(path, FileKind::Page).write(&report::html(playtest, results, &found)?)
        };
        let saved = self.pgn.as_ref().map_or(Ok(None), |path| spool.save(path));
        let saved = saved.map(output::warnings);
        let saved = saved.and(self.report.as_ref().map_or(Ok(None), page).map(output::warnings));
        match self.format.json {
            true => output::json(&found),
            false => output::line(report::text(&playtest.plan, &found, output::size().0)),
        }
        saved
    }
}

impl Spool {
    pub fn add(&mut self, event: &Event<'_>) -> Result<()> {
        let (Some(file), Event::Played(playtest, played)) = (&mut self.file, event) else {
            return Ok(());
        };
        let fixture = played.record.fixture;
        if fixture.strength != 0 {
            return Ok(());
        }
        let pgn = playtest.pgn(played)?;
        let start = file.stream_position().map_err(unspooled)?;
        file.write_all(pgn.as_bytes()).map_err(unspooled)?;
        self.index.push((fixture, start..start + pgn.len() as u64));
        Ok(())
    }

    fn save(mut self, path: &Path) -> Result<Option<Fault>> {
        let Some(mut file) = self.file.as_ref() else { return Ok(None) };
        self.index.sort_by_key(|&(game, _)| game);
        Output::new(path, FileKind::Record).write_with(|out| {
            self.index.iter().try_for_each(|(_, bytes)| {
                file.seek(SeekFrom::Start(bytes.start))?;
                io::copy(&mut file.take(bytes.end - bytes.start), out).map(drop)
            })
        })
    }
}

fn unspooled(error: io::Error) -> Fault {
    file::failure("write", "a temporary file", &error)
}
