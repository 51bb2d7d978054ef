use std::process::ExitCode;

use serde_json::json;

use super::args::{Format, Threads, VariantArgs};
use super::output;
use super::solve::{ids, proving};
use crate::analysis::solve::endgame::{Material, Tables};
use crate::kernel::Result;
use crate::notation::fen;
use crate::view::proofs;

/// Work out an endgame of up to four pieces: whether White can force mate, and how slowly
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// White's pieces and then Black's, as in KBN-K
    pieces: String,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let rules = self.variant.load()?.rules;
        let (mut tables, material) = (Tables::new(&rules)?, Material::parse(&rules, &self.pieces)?);
        let summary = proving(self.threads, |progress| tables.summary(&material, progress))?;
        let longest = summary.longest.as_ref();
        if self.format.json {
            output::json(&json!({
                "pieces": material.to_string(),
                "longest": longest.map(|it| it.moves),
                "fen": longest.map(|it| fen::write(it.node.position())).transpose()?,
                "line": longest.map(|it| ids(&it.node, &it.line)).transpose()?,
                "positions": summary.positions,
                "won": summary.won,
                "lost": summary.lost,
            }));
            return Ok(ExitCode::SUCCESS);
        }
        output::line(proofs::endgame(&rules, &summary)?);
        if longest.is_some() {
            output::note(format!(
                "In the REPL, `practise {material}` plays it against perfect defence."
            ));
        }
        Ok(ExitCode::SUCCESS)
    }
}
