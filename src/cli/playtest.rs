use std::process::ExitCode;

use super::args::GameArgs;
use super::output;
use super::runs::{RunArgs, parse};
use crate::analysis::playtest::{Arm, Plan, Playtest, Purpose};
use crate::engine::Player;
use crate::kernel::{Fault, Result};
use crate::script::{Spec, Value, Variant};

/// Have the engine play a game against itself, and report how it went
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many games to play, for each value of --vary
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = RunArgs::games())]
    games: u64,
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
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let spec = self.game.variant.named()?;
        self.run_on(spec)
    }

    pub fn run_on(self, spec: Spec) -> Result<ExitCode> {
        let spec = self.game.variant.with_settings(spec)?;
        let (variants, labels): (Vec<Variant>, Vec<Option<String>>) = match &self.vary {
            Some(vary) => Self::readings(&spec, vary)?.into_iter().unzip(),
            None => (vec![Variant::load(&spec)?], vec![None]),
        };
        output::warnings(&variants[0].warnings);
        let plan = Plan {
            arms: variants.iter().zip(labels).map(|(it, label)| Arm::new(it, label)).collect(),
            black: self.black,
            swap: self.swap,
            ..self.run.plan(Purpose::Playtest, &variants[0], &self.game.start, self.white)?
        };
        self.run.run(Playtest::new(plan, variants), self.games)
    }

    /// The game with each value of an option, and a label that says which.
    fn readings(spec: &Spec, vary: &str) -> Result<Vec<(Variant, Option<String>)>> {
        let (name, values) = match vary.split_once('=') {
            Some((name, list)) => {
                (name.trim(), list.split(',').map(|it| it.trim().into()).collect())
            }
            None => (vary.trim(), listed_values(&Variant::load(spec)?, vary.trim())?),
        };
        if !(2..=Plan::MAX_ARMS).contains(&values.len()) {
            return Err(Fault::new(format!("--vary compares 2 to {} values", Plan::MAX_ARMS))
                .with_help(format!("list them, as in `--vary {name}=A,B`")));
        }
        let reading = |value: &String| {
            let mut spec = spec.clone();
            spec.set(name, value);
            Ok((Variant::load(&spec)?, Some(format!("{name}={value}"))))
        };
        values.iter().map(reading).collect()
    }
}

/// The default first.
fn listed_values(variant: &Variant, name: &str) -> Result<Vec<String>> {
    let names = variant.options.iter().map(|option| &option.name);
    let option = variant.options.iter().find(|option| option.name == name);
    let option = option.ok_or_else(|| Fault::unknown("option", name, names))?;
    let mut values = match option.default {
        Value::Bool(_) => vec![Value::Bool(true), Value::Bool(false)],
        _ => option.choices.clone(),
    };
    values.sort_by_key(|value| *value != option.default);
    Ok(values.iter().map(Value::to_string).collect())
}
