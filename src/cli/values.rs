use std::process::ExitCode;

use super::args::GameArgs;
use super::runs::{RunArgs, parse};
use crate::analysis::playtest::{Plan, Playtest, Purpose};
use crate::engine::Player;
use crate::kernel::Result;

/// Measure what each piece is worth, from games with unequal armies
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = RunArgs::games())]
    games: u64,
    /// Who plays both sides: random, nodes=N, time=SECONDS or level=N
    #[arg(long, value_name = "PLAYER", default_value = "nodes=1000", value_parser = parse::<Player>)]
    player: Player,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let variant = self.game.variant.load()?;
        let plan = self.run.play.plan(&variant, &self.game.start, self.player)?;
        let plan = Plan { purpose: Purpose::Values, ..plan };
        self.run.run(Playtest::new(plan, vec![variant]), self.games)
    }
}
