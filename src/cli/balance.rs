use std::process::ExitCode;

use super::args::{Format, GameArgs, Threads};
use super::output;
use super::runs::{PlayArgs, RunArgs, Stages, parse};
use crate::analysis::playtest::{Balance, Plan};
use crate::analysis::pool::finish;
use crate::engine::Player;
use crate::kernel::Result;
use crate::script::{Spec, Variant};
use crate::view::report;

/// Search a game's options for the settings that are fairest and still decisive
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Search this option (repeatable); LOW..HIGH is a range [default: the game's own options]
    #[arg(long, value_name = "NAME=A,B,...")]
    vary: Vec<String>,
    /// The most games that a setting plays in a race, and the games that confirm the winner
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = RunArgs::games())]
    games: u64,
    /// Who plays all sides: random, nodes=N, time=SECONDS or level=N
    #[arg(long, value_name = "PLAYER", default_value = "nodes=1000", value_parser = parse::<Player>)]
    player: Player,
    /// The share of games that may be drawn or unfinished
    #[arg(long, value_name = "PERCENT", default_value_t = Balance::USUAL_MAX_DRAWS)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=100))]
    max_draws: u8,
    /// Confirm the winner without a proof, and without stronger and weaker players
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let spec = self.game.variant.named()?;
        self.run_on(spec)
    }

    pub fn run_on(self, spec: Spec) -> Result<ExitCode> {
        let variant = Variant::load(&self.game.variant.with_settings(spec)?)?;
        output::warnings(&variant.warnings);
        let plan = self.play.plan(&variant, &self.game.start, self.player)?;
        let plan = Plan { quick: self.quick, ..plan };
        let balance = Balance::new(&variant, &self.vary, plan, self.games, self.max_draws)?;
        super::catch_interrupts();
        let found = self.threads.run(|| {
            let mut stages = Stages::default();
            finish(balance.run(&mut |event| stages.follow(&event)))
        })?;
        match self.format.json {
            true => output::json(&found),
            false => output::line(report::balance(&found, output::size().0)),
        }
        Ok(ExitCode::SUCCESS)
    }
}
