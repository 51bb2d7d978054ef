use std::process::ExitCode;

use serde::Serialize;

use super::args::{Format, GameArgs, Viewer};
use super::output;
use crate::game::Game;
use crate::kernel::{Node, Result};
use crate::notation::fen;
use crate::view::fault::printable;

/// List the legal actions of a position, by their ids
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// List them at the start and after each of --moves
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    viewer: Viewer,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Listing {
    turn: Option<&'static str>,
    result: String,
    fen: String,
    actions: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    messages: Vec<String>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        if !self.each {
            self.print(self.game.load()?.1.now())?;
            return Ok(ExitCode::SUCCESS);
        }
        // One at a time, so that the positions before a bad action are still printed.
        let opening = self.game.start.opening();
        let rules = self.game.variant.load()?.rules;
        output::warnings(opening.warnings(&rules));
        let mut game = Game::new(opening.start(&rules)?);
        self.print(game.now())?;
        for word in opening.words()? {
            crate::session::play_word(&mut game, &word)?;
            if !self.format.json {
                output::line("");
            }
            self.print(game.now())?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn print(&self, node: &Node) -> Result<()> {
        let node = self.viewer.view(node)?;
        let actions = node.sorted_ids(node.actions());
        if self.format.json {
            let messages = &node.position().effects().messages;
            output::json(&Listing {
                turn: node.turn().map(|turn| turn.id(node.position().board())),
                result: node.outcome().map_or("*".into(), |outcome| outcome.to_string()),
                fen: fen::write(node.position())?,
                actions,
                messages: messages.iter().map(|message| message.text.clone()).collect(),
            });
        } else if !actions.is_empty() {
            output::line(printable(&actions.join("\n")));
        }
        Ok(())
    }
}
