use std::process::ExitCode;

use super::args::GameArgs;
use super::output;
use super::runs::{RunArgs, parse};
use crate::analysis::playtest::{Plan, Playtest, versions};
use crate::engine::Player;
use crate::kernel::Result;
use crate::script::{Spec, Variant};

const USUAL_GAMES: u64 = 100;

/// Have the engine play a game against itself, and report how it went
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many games to play under each version of the rules [default: 100]
    #[arg(long, value_name = "N", value_parser = RunArgs::games())]
    games: Option<u64>,
    /// Stop as soon as the verdict is clear, or else after --games [default: 4000]
    #[arg(long, conflicts_with = "shard")]
    until_clear: bool,
    /// Try neither a proof nor stronger and weaker players
    #[arg(long)]
    quick: bool,
    /// random, nodes=N, time=SECONDS or level=N
    #[arg(long, value_name = "PLAYER", default_value = "nodes=2000", value_parser = parse::<Player>)]
    white: Player,
    /// As --white
    #[arg(long, value_name = "PLAYER", default_value = "nodes=2000", value_parser = parse::<Player>)]
    black: Player,
    /// Have the players change sides in every second game
    #[arg(long)]
    swap: bool,
    /// Compare values of an option; NAME alone tries all that it lists
    #[arg(long, value_name = "NAME=A,B,...")]
    vary: Option<String>,
    /// Compare the game with and without a rule (repeatable)
    #[arg(long, value_name = "RULE")]
    without: Vec<String>,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let spec = self.game.variant.named()?;
        self.run_on(spec)
    }

    pub fn run_on(self, spec: Spec) -> Result<ExitCode> {
        let variant = Variant::load(&self.game.variant.with_settings(spec)?)?;
        output::warnings(&variant.warnings);
        let versions = versions(&variant, self.vary.as_deref(), &self.without)?;
        let plan = Plan {
            black: self.black,
            swap: self.swap,
            quick: self.quick,
            until_clear: self.until_clear,
            ..self.run.play.plan(&versions[0].variant, &self.game.start, self.white)?
        };
        let usual = if self.until_clear { Plan::MOST_UNTIL_CLEAR } else { USUAL_GAMES };
        self.run.run(Playtest::comparing(plan, versions), self.games.unwrap_or(usual))
    }
}
