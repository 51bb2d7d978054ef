use std::process::ExitCode;

use serde_json::json;

use super::args::{Format, GameArgs, Threads};
use super::output;
use super::progress::Progress;
use crate::analysis::solve::{self, Key, MAX_MOVES, Solutions, Stipulation};
use crate::game::NULL_MOVE;
use crate::kernel::{Action, Node, Result};
use crate::notation::san;
use crate::view::proofs;
use crate::view::text::counted;

/// Solve a problem, or prove the result of a small game
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    question: Question,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    format: Format,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Question {
    /// List each first action that wins in at most N turns
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_MOVES)))]
    mate: Option<u32>,
    /// Print the solutions of a problem, such as '#2', 's#2', 'h#3', 'h=2' or 'ser-h#5'
    #[arg(long, value_name = "S")]
    stipulation: Option<String>,
    /// Prove the result of perfect play, and give a best line
    #[arg(long)]
    exact: bool,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let stipulation = self.question.stipulation.as_deref().map(str::parse).transpose()?;
        let (variant, game) = self.game.load()?;
        match (self.question.mate, stipulation) {
            (Some(moves), _) => self.mate(game.now(), moves)?,
            (_, Some(stipulation)) => {
                self.problem(&Stipulation::setting(game.now()), stipulation)?
            }
            _ => self.exact(game.now())?,
        }
        if variant.rules.has_secrets() {
            output::note("This supposes that both sides see the whole position.");
        }
        Ok(ExitCode::SUCCESS)
    }

    fn mate(&self, node: &Node, moves: u32) -> Result<()> {
        let mut keys = proving(self.threads, |progress| solve::solve(node, moves, progress))?;
        keys.sort_by_key(|it| node.id(it.action));
        for &key in &keys {
            match self.format.json {
                true => print_key(node, key)?,
                false => output::line(node.id(key.action)),
            }
        }
        output::note(match (keys.len(), keys.iter().map(|it| it.moves).min()) {
            (_, None) => format!("There is no mate in {moves}."),
            (1, Some(moves)) => format!("The only solution mates in {moves}."),
            (count, Some(moves)) => {
                format!("There are {}. The shortest mates in {moves}.", counted(count, "solution"))
            }
        });
        Ok(())
    }

    fn problem(&self, node: &Node, stipulation: Stipulation) -> Result<()> {
        match proving(self.threads, |progress| stipulation.solve(node, progress))? {
            solutions if !self.format.json => {
                output::line(proofs::problem(node, stipulation, &solutions)?)
            }
            Solutions::Keys(keys) => keys.iter().try_for_each(|it| print_key(node, it.0))?,
            Solutions::Lines(lines) => {
                for line in &lines {
                    output::json(&json!({ "line": ids(node, &line.actions)? }));
                }
                if lines.len() == solve::MAX_LINES {
                    output::note(format!("Only the first {} solutions are listed.", lines.len()));
                }
            }
        }
        Ok(())
    }

    fn exact(&self, node: &Node) -> Result<()> {
        let proof = proving(self.threads, |progress| solve::exact(node, progress))?;
        match self.format.json {
            true => output::json(&json!({
                "result": proof.scores.to_string(),
                "moves": proof.winner.map(|_| proof.moves),
                "line": ids(node, &proof.line)?,
                "positions": proof.positions,
            })),
            false => output::line(proofs::exact(node, &proof)?),
        }
        Ok(())
    }
}

/// Runs a proof on some threads, with a progress bar.
pub fn proving<T: Send>(
    threads: Threads,
    work: impl FnOnce(solve::Progress<'_>) -> Result<T> + Send,
) -> Result<T> {
    let bar = Progress::doing("solving");
    threads.run(|| work(&bar.of_proof()))
}

fn print_key(node: &Node, Key { action, moves }: Key) -> Result<()> {
    let san = san::write(node, action)?;
    output::json(&json!({ "action": node.id(action), "san": san, "moves": moves }));
    Ok(())
}

/// The ids of a line, without the null moves of a series.
pub fn ids(node: &Node, line: &[Action]) -> Result<Vec<String>> {
    let (mut node, mut ids) = (node.clone(), Vec::new());
    for &action in line {
        ids.extend(Some(node.id(action)).filter(|id| id != NULL_MOVE));
        node = node.play(action)?;
    }
    Ok(ids)
}
