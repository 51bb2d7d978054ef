//! What the commands share that have the engine play itself.

mod outputs;
mod training;

use std::path::PathBuf;
use std::process::ExitCode;
use std::str::FromStr;

use clap::builder::RangedU64ValueParser;

use super::args::{StartArgs, Threads};
use super::progress::Progress;
use super::{INTERRUPTED, output};
use crate::analysis::playtest::{Event, Journal, Plan, Playtest, Results, Shard};
use crate::analysis::pool::finish;
use crate::engine::Player;
use crate::host::{FileKind, Output};
use crate::kernel::{Fault, Result};
use crate::script::{Variant, interrupt};
use crate::view::text::{ending, inline};
pub use outputs::Outputs;
use training::Training;

#[derive(clap::Args)]
pub struct PlayArgs {
    /// Vary the first N decisions among those that give nothing away
    #[arg(long, value_name = "N", default_value_t = Plan::USUAL_OPENING)]
    opening: u32,
    /// Leave a game unfinished after N actions [default: 1000, more on a large board]
    #[arg(long, value_name = "N")]
    max_plies: Option<u32>,
}

#[derive(clap::Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub play: PlayArgs,
    /// Add each game to this file as it finishes, and resume the run that it holds
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Play only the Kth of N parts of the run, for `report` to merge
    #[arg(long, value_name = "K/N", requires = "out", value_parser = parse::<Shard>)]
    shard: Option<Shard>,
    #[command(flatten)]
    training: Training,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    threads: Threads,
}

/// Reads a flag's value, with an error that clap can print.
pub fn parse<T: FromStr<Err = Fault>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|fault: Fault| inline(&fault.to_string()).into_owned())
}

/// The progress bar of each stage of a run in turn.
#[derive(Default)]
pub struct Stages {
    proof: Option<Progress>,
    games: Option<Progress>,
}

impl Stages {
    pub fn proving() -> Progress {
        Progress::doing("looking for a proof")
    }

    pub fn follow(&mut self, event: &Event<'_>) -> Result<()> {
        // The last bar has to be wiped before the next is drawn.
        match *event {
            Event::Proving(share) => {
                self.games = None;
                self.proof.get_or_insert_with(Self::proving).reach(share);
            }
            Event::Stage(games, words) => {
                *self = Self::default();
                self.games = Some(Progress::counting(games, words));
            }
            Event::Played(..) | Event::Searched => self.games.iter().for_each(Progress::step),
        }
        Ok(())
    }
}

impl PlayArgs {
    /// The plan of one arm, with one player on both sides.
    pub fn plan(&self, variant: &Variant, start: &StartArgs, player: Player) -> Result<Plan> {
        let opening = start.opening();
        output::warnings(opening.warnings(&variant.rules));
        let game = opening.play(&variant.rules)?;
        if let Some(outcome) = game.now().outcome() {
            let ending = ending(&variant.rules, outcome);
            return Err(Fault::new(format!("the game is over before it begins: {ending}")));
        }
        let usual = Plan::new(variant, player);
        Ok(Plan {
            seed: opening.seed,
            fen: opening.fen,
            moves: game.ids()?,
            opening: self.opening,
            max_plies: self.max_plies.unwrap_or(usual.max_plies),
            ..usual
        })
    }
}

impl RunArgs {
    pub fn games() -> RangedU64ValueParser {
        RangedU64ValueParser::new().range(1..=100_000_000)
    }

    pub fn run(&self, mut playtest: Playtest, games: u64) -> Result<ExitCode> {
        self.out.iter().try_for_each(|path| Output::new(path, FileKind::Results).check())?;
        let mut spool = self.outputs.prepare(self.out.as_slice())?;
        let begun = self.out.as_deref().map(|path| Journal::begun(path, &playtest.plan));
        match begun.transpose()?.flatten() {
            Some(plan) => self.training.resume(&mut playtest, &plan)?,
            // A run that may stop at its first look is not worth learning for.
            None if playtest.plan.until_clear => {
                self.training.train(&mut playtest, 1, self.threads)?
            }
            None => self.training.train(&mut playtest, games, self.threads)?,
        }
        let playtest = &playtest;
        let mut results = Results::new(playtest, games);
        let open =
            |path: &PathBuf| Journal::open(path, playtest, &mut results, |it| spool.add(&it));
        let mut journal = self.out.as_ref().map(open).transpose()?;
        let (shard, found) = (self.shard.unwrap_or(Shard::WHOLE), results.counts().games);
        if found > 0 {
            let arms = playtest.arms();
            let left = Playtest::fixtures(shard, games, &arms, 0).filter(|&it| !results.has(it));
            let most = if playtest.plan.until_clear { "at most " } else { "" };
            output::note(format_args!("Resuming: {found} played, {most}{} to go.", left.count()));
        }

        super::catch_interrupts();
        let mut stages = Stages::default();
        let mut listen = |event: Event<'_>| {
            spool.add(&event)?;
            if let (Some(journal), Event::Played(_, played)) = (&mut journal, &event) {
                journal.add(&played.record)?;
            }
            stages.follow(&event)
        };
        let ran = self.threads.run(|| finish(playtest.run(shard, &mut results, &mut listen)));
        drop(stages);
        let interrupted = interrupt::is_raised();
        if !interrupted || results.counts().games == 0 {
            ran?;
        }
        interrupt::clear();
        self.outputs.deliver(playtest, &results, spool)?;
        if interrupted {
            output::note(match self.out {
                Some(_) => "\nInterrupted. The same command resumes the run.",
                None => "\nInterrupted. With --out FILE, a run can be resumed.",
            });
        }
        Ok(if interrupted { ExitCode::from(INTERRUPTED) } else { ExitCode::SUCCESS })
    }
}
