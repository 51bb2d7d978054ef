use std::process::ExitCode;

use serde_json::json;

use super::args::{Format, TrialArgs, VariantArgs};
use super::output;
use super::progress::Progress;
use crate::analysis::diff::{Comparison, Difference, diff};
use crate::analysis::playout::Effort;
use crate::kernel::{Node, Result};
use crate::script::Variant;
use crate::view::text::{board, counted, inline, status, wrapped};

/// Find a short game after which two variants differ, and show how
#[derive(clap::Args)]
pub struct Args {
    /// The first variant, called A
    #[arg(value_name = "VARIANT", value_hint = clap::ValueHint::FilePath)]
    first: String,
    /// The second, called B [default: the first again]
    #[arg(value_name = "VARIANT", value_hint = clap::ValueHint::FilePath)]
    second: Option<String>,
    /// Set an option of A (repeatable)
    #[arg(long, value_name = "NAME=VALUE")]
    a: Vec<String>,
    /// Set an option of B (repeatable)
    #[arg(long, value_name = "NAME=VALUE")]
    b: Vec<String>,
    /// Set an option of both (repeatable)
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
    /// How many random games to play, once every short one has been tried
    #[arg(long, value_name = "N", default_value_t = 200)]
    games: usize,
    #[command(flatten)]
    trial: TrialArgs,
    #[command(flatten)]
    format: Format,
}

/// A random game is given up after so many actions.
const LENGTH: usize = 500;
const LABELS: [&str; 2] = ["A", "B"];

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let load = |name: &String, own: &[String]| {
            VariantArgs { variant: name.clone(), settings: [&self.settings, own].concat() }.load()
        };
        let second = self.second.as_ref().unwrap_or(&self.first);
        let variants = [load(&self.first, &self.a)?, load(second, &self.b)?];
        let effort = Effort { games: self.games, length: LENGTH, seed: self.trial.seed };
        let [a, b] = variants.each_ref().map(|variant| self.trial.start(variant));
        let progress = Progress::doing("comparing");
        let found = diff([&a, &b], effort, &|share| progress.reach(share))?;
        drop(progress);
        if self.format.json {
            print_json(&found)
        } else {
            print(&variants, &found)
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn print(variants: &[Variant; 2], found: &Comparison) {
    for (label, variant) in LABELS.iter().zip(variants) {
        output::line(format_args!("{label}: {}", inline(&variant.spec.to_string())));
    }
    let Some(difference) = &found.difference else {
        return output::line(format_args!(
            "\nNo difference found in {}: every game of up to {}, and {} of up to {}.",
            counted(found.positions, "position"),
            counted(found.depth, "action"),
            counted(found.games, "random game"),
            found.longest
        ));
    };
    let seed = Some(difference.seed).filter(|&seed| seed != 0);
    let seed = seed.map_or(String::new(), |seed| format!(", with --seed {seed}"));
    match difference.ids.len() {
        0 => output::line(format_args!("\nThey differ at the start{seed}.")),
        length => output::line(format_args!(
            "\nThey differ after {}{seed}:\n  {}",
            counted(length, "action"),
            inline(&difference.ids.join(" "))
        )),
    }
    print_positions(difference);
    for (index, label) in LABELS.iter().enumerate() {
        let only = difference.only(index);
        if !only.is_empty() {
            output::line(wrapped(&format!("only in {label}: "), &only, 11, output::size().0));
        }
    }
}

fn print_positions(difference: &Difference) {
    let [a, b] = &difference.nodes;
    if difference.has_same_pieces() && board(a.position()) == board(b.position()) {
        output::line(format_args!("\n{}\n", board(a.position())));
    } else {
        output::line(format_args!(
            "\nIn A:\n{}\n\nIn B:\n{}\n",
            board(a.position()),
            board(b.position())
        ));
    }
    for (label, node) in LABELS.iter().zip(&difference.nodes) {
        output::line(format_args!("{label}: {}", status(node)));
    }
}

fn print_json(found: &Comparison) {
    let side = |node: &Node, only: Vec<String>| {
        let result = node.outcome().map_or("*".into(), |outcome| outcome.to_string());
        json!({ "turn": node.turn().map(|turn| turn.id(node.position().board())), "result": result, "only": only })
    };
    output::json(&match &found.difference {
        Some(difference) => json!({
            "differ": true,
            "seed": difference.seed,
            "moves": difference.ids,
            "a": side(&difference.nodes[0], difference.only(0)),
            "b": side(&difference.nodes[1], difference.only(1)),
        }),
        None => json!({
            "differ": false,
            "depth": found.depth,
            "games": found.games,
            "positions": found.positions,
        }),
    });
}
