use std::process::ExitCode;

use serde_json::json;

use super::args::{Format, VariantArgs};
use super::output;
use crate::kernel::{Node, Result};
use crate::notation::fen;
use crate::view::sheet;

/// Show a game's rules, credit, options, start and pieces
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// Write one page to print or send
    #[arg(long, conflicts_with = "json")]
    html: bool,
    /// Show the set-up for this seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let variant = self.variant.load()?;
        let start = Node::start(&variant.rules, self.seed)?;
        if self.html {
            output::raw(&format!("{}\n", sheet::html(&variant, &start)?));
        } else if self.format.json {
            output::json(&json!({
                "name": variant.name,
                "title": variant.title,
                "scripts": variant.lineage,
                "modifiers": variant.modifiers,
                "options": variant.options,
                "fen": fen::write(start.position())?,
                "pieces": sheet::diagrams(&variant),
            }));
        } else {
            output::line(sheet::text(
                &variant,
                &start,
                &sheet::diagrams(&variant),
                output::size().0,
            ));
        }
        Ok(ExitCode::SUCCESS)
    }
}
