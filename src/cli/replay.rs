use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;

use super::args::{Format, VariantArgs};
use super::output;
use crate::kernel::{Fault, Result};
use crate::notation::fen;
use crate::notation::pgn::UNFINISHED;
use crate::record::{SavedGame, SavedGames};
use crate::view::fault;
use crate::view::text::{counted, inline};

/// Check each game of a PGN file
#[derive(clap::Args)]
pub struct Args {
    /// The PGN file, or - for standard input
    file: PathBuf,
    /// Play every game under these rules, whichever it names
    #[arg(long, value_hint = clap::ValueHint::FilePath)]
    variant: Option<String>,
    /// Set one of that variant's options (repeatable)
    #[arg(long = "set", value_name = "NAME=VALUE", requires = "variant")]
    settings: Vec<String>,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let mut games = match self.file.to_str() {
            Some("-") => SavedGames::new("standard input", io::stdin())?,
            _ => SavedGames::open(&self.file)?,
        };
        if let Some(variant) = self.variant {
            games = games.under(VariantArgs { variant, settings: self.settings }.load()?);
        }
        let (mut total, mut bad, mut cut_short) = (0, 0, 0);
        for game in games {
            total += 1;
            cut_short += usize::from(game.as_ref().is_ok_and(|it| !it.set_aside.is_empty()));
            if let Err(fault) = game.and_then(|game| report(total, &game, self.format)) {
                bad += 1;
                if self.format.json {
                    let line = fault.place().map(|place| place.line);
                    output::json(&json!({ "error": fault.to_string(), "line": line }));
                }
                output::error(&fault.with_note(format!("this is game {total} of the file")));
            }
        }
        match (total, bad) {
            (0, _) => return Err(Fault::new(format!("{} holds no game", self.file.display()))),
            _ if self.format.json => {}
            (_, 0) if cut_short > 0 => output::line(format_args!(
                "{}, {cut_short} with actions set aside",
                counted(total, "game")
            )),
            (_, 0) => output::line(format_args!("{}, all legal", counted(total, "game"))),
            _ => output::line(format_args!("{}, {bad} with an error", counted(total, "game"))),
        }
        Ok(if bad == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn report(number: usize, saved: &SavedGame, format: Format) -> Result<()> {
    let variant = &saved.variant.name;
    // With actions set aside, the result belongs to the end of those.
    let result = if saved.set_aside.is_empty() { saved.annotations.result() } else { UNFINISHED };
    for warning in saved.warnings.iter().cloned() {
        output::note(fault::warning(
            &warning.with_note(format!("this is game {number} of the file")),
        ));
    }
    let plies = saved.game.actions().len();
    if format.json {
        let fen = fen::write(saved.game.now().position())?;
        output::json(&json!({ "variant": variant, "plies": plies, "fen": fen, "result": result }));
    } else {
        let [white, black] =
            ["White", "Black"].map(|tag| saved.annotations.tag(tag).unwrap_or("?"));
        let length = counted(plies, "action");
        output::line(inline(&format!(
            "{number}. {white} - {black}: {variant}, {length}, {result}"
        )));
    }
    Ok(())
}
