use std::process::ExitCode;

use serde_json::json;

use super::args::Format;
use super::output;
use crate::kernel::{Fault, Result};
use crate::script::catalog::{self, Kind};
use crate::view::text;

/// List the built-in variants by family, and the modifiers
#[derive(clap::Args)]
pub struct Args {
    /// Show only those with these words in their names, or else in their rules
    words: Vec<String>,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let words = self.words.join(" ");
        let listing = text::catalog_search(&words, output::size().0);
        if listing.is_empty() {
            return Err(Fault::new(format!("no built-in variant or modifier speaks of `{words}`"))
                .with_help("`heterodox list` shows them all"));
        }
        if !self.format.json {
            output::line(listing);
            return Ok(ExitCode::SUCCESS);
        }
        for (kind, word) in [(Kind::Variant, "variant"), (Kind::Modifier, "modifier")] {
            for about in catalog::search(kind, &words) {
                let forms =
                    about.forms.iter().map(|(name, game)| json!({ "name": name, "game": game }));
                output::json(&json!({
                    "name": about.name,
                    "kind": word,
                    "family": (kind == Kind::Variant).then(|| catalog::family(&about.name)),
                    "summary": about.summary,
                    "aliases": about.aliases,
                    "forms": forms.collect::<Vec<_>>(),
                }));
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
