use std::process::ExitCode;

use serde_json::json;

use super::args::{Format, TrialArgs, VariantArgs};
use super::output;
use super::progress::Progress;
use crate::analysis::check::{Report, check};
use crate::analysis::playout::Effort;
use crate::kernel::{Fault, Result};
use crate::script::{Spec, Variant};
use crate::view::{check, fault, svg};

/// Load a game, play it at random, and report what is wrong or suspicious
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    #[command(flatten)]
    trial: TrialArgs,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let spec = self.variant.named()?;
        self.run_on(spec)
    }

    pub fn run_on(self, spec: Spec) -> Result<ExitCode> {
        // The report holds the scripts' own warnings, so loading does not show them.
        let variant = Variant::load(&self.variant.with_settings(spec)?)?;
        let effort =
            Effort { games: self.games as usize, length: check::LENGTH, seed: self.trial.seed };
        let start = self.trial.start(&variant);
        let progress = Progress::counting(effort.games, "games");
        let start_game = |seed| start(seed).inspect(|_| progress.step());
        let mut report = check(&variant, &start_game, effort)?;
        drop(progress);
        report.warnings.extend(svg::unknown_glyphs(&variant.rules));
        if self.format.json {
            print_json(&report)
        } else {
            print(&variant, &report)
        }
        Ok(if report.errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn print(variant: &Variant, report: &Report) {
    let errors = report.errors.iter().map(fault::render);
    for finding in errors.chain(report.warnings.iter().map(fault::warning)) {
        output::note(format_args!("{finding}\n"));
    }
    output::line(check::summary(&variant.name, report));
}

fn print_json(report: &Report) {
    let print = |level: &str, fault: &Fault| {
        output::json(&json!({
            "level": level,
            "message": fault.cause(),
            "file": fault.place().map(|place| &place.source.name),
            "line": fault.place().map(|place| place.line),
            "help": fault.help(),
            "notes": fault.notes(),
        }));
    };
    report.errors.iter().for_each(|fault| print("error", fault));
    report.warnings.iter().for_each(|fault| print("warning", fault));
    output::json(&json!({
        "errors": report.errors.len(),
        "warnings": report.warnings.len(),
        "games": report.games,
        "unfinished": report.unfinished(),
    }));
}
