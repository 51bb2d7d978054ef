use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Value, json};

use super::args::{Format, Threads, VariantArgs};
use super::output;
use super::progress::Progress;
use super::runs::parse;
use crate::analysis::review::review;
use crate::engine::{Engine, Player, Score};
use crate::kernel::{Fault, Result};
use crate::record::SavedGames;
use crate::view;

/// Mark the mistakes in a saved game, and draw how it went
#[derive(clap::Args)]
#[command(alias = "analyze")]
pub struct Args {
    /// The PGN file
    file: PathBuf,
    /// Which of the file's games
    #[arg(long, value_name = "N", default_value = "1")]
    game: NonZeroUsize,
    /// How hard to look at each action: nodes=N, time=SECONDS or level=N
    #[arg(long, value_name = "PLAYER", default_value = "level=4", value_parser = parse::<Player>)]
    player: Player,
    /// Read the game under these rules, whichever it names
    #[arg(long, value_hint = clap::ValueHint::FilePath)]
    variant: Option<String>,
    /// Set one of that variant's options (repeatable)
    #[arg(long = "set", value_name = "NAME=VALUE", requires = "variant")]
    settings: Vec<String>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        if self.player == Player::Random {
            return Err(
                Fault::new("a random player has no opinion").with_help("try `--player level=3`")
            );
        }
        let mut games = SavedGames::open(&self.file)?;
        if let Some(variant) = self.variant {
            games = games.under(VariantArgs { variant, settings: self.settings }.load()?);
        }
        let saved = games.pick(self.game)?;
        output::warnings(&saved.warnings);
        if games.pass() {
            output::note(format_args!(
                "This is game {} of the file. --game chooses another.",
                self.game
            ));
        }
        let rules = &saved.variant.rules;
        let engine = Engine::load(rules)?;
        let progress = Progress::counting(saved.game.actions().len(), "actions");
        let reviews =
            self.threads.run(|| review(&engine, &saved.game, self.player, || progress.step()))?;
        drop(progress);
        if reviews.is_empty() {
            return Err(Fault::new(format!(
                "the game in {} has no decision to judge",
                self.file.display()
            )));
        }
        if !self.format.json {
            output::line(view::review::text(rules, &reviews, output::size().0)?);
            return Ok(ExitCode::SUCCESS);
        }
        for it in &reviews {
            output::json(&json!({
                "ply": it.ply + 1,
                "side": rules.board().side_id(it.action.side()),
                "action": it.before.id(it.action),
                "score": score(it.score),
                "mark": it.slip(),
                "better": it.better.map(|(action, _)| it.before.id(action)),
                "better_score": it.better.map(|(_, it)| score(it)),
            }));
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn score(score: Score) -> Value {
    match score {
        Score::Lead(lead) => json!({ "lead": lead }),
        Score::Wins(actions) => json!({ "wins_in": actions }),
        Score::Loses(actions) => json!({ "loses_in": actions }),
    }
}
