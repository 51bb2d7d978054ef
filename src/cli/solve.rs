use std::process::ExitCode;

use serde_json::json;

use super::args::{Format, GameArgs, Threads};
use super::output;
use super::progress::Progress;
use crate::analysis::solve::solve;
use crate::kernel::Result;
use crate::notation::san;
use crate::view::text::counted;

/// Prove a forced win, and list every first action that leads to one
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The most turns that the side to move may take
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100))]
    mate: u32,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let (variant, game) = self.game.load()?;
        let node = game.now();
        let progress = Progress::doing("solving");
        let mut solutions =
            self.threads.run(|| solve(node, self.mate, &|share| progress.reach(share)))?;
        drop(progress);
        solutions.sort_by_key(|it| node.id(it.action));
        for solution in &solutions {
            let id = node.id(solution.action);
            if self.format.json {
                let san = san::write(node, solution.action)?;
                output::json(&json!({ "action": id, "san": san, "moves": solution.moves }));
            } else {
                output::line(id);
            }
        }
        output::note(match (solutions.len(), solutions.iter().map(|it| it.moves).min()) {
            (_, None) => format!("There is no mate in {}.", self.mate),
            (1, Some(moves)) => format!("The only solution mates in {moves}."),
            (count, Some(moves)) => {
                format!("There are {}. The shortest mates in {moves}.", counted(count, "solution"))
            }
        });
        if variant.rules.has_secrets() {
            output::note("This supposes that both sides see the whole position.");
        }
        Ok(ExitCode::SUCCESS)
    }
}
