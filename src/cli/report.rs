use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::progress::Progress;
use super::runs::{Outputs, Stages};
use crate::analysis::playtest::merge;
use crate::host::file;
use crate::host::thread::in_pool;
use crate::kernel::Result;

/// Report on the files that `playtest --out` or `values --out` wrote, as one run
#[derive(clap::Args)]
pub struct Args {
    /// The results of one run, or of its shards
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let mut spool = self.outputs.prepare(&self.files)?;
        let progress = Progress::counting(self.files.iter().map(|it| games_in(it)).sum(), "games");
        let (playtest, mut results) = merge(&self.files, |event| {
            progress.step();
            spool.add(&event)
        })?;
        drop(progress);
        let progress = Stages::proving();
        in_pool(None, || results.prove(&playtest, &progress.of_proof()))?;
        drop(progress);
        self.outputs.deliver(&playtest, &results, spool).map(|()| ExitCode::SUCCESS)
    }
}

/// About how many games a file holds: one in each line but the first. A pipe can be read only once.
fn games_in(path: &Path) -> usize {
    let input = file::is_file(path).then(|| file::open(path).ok()).flatten();
    input.map_or(0, |it| BufReader::new(it).split(b'\n').map_while(Result::ok).skip(1).count())
}
