use std::process::ExitCode;

use serde_json::json;

use super::args::{Format, GameArgs};
use super::output;
use crate::kernel::Result;
use crate::record::link;
use crate::session::fresh_seed;

/// Print a link that holds a game's rules and its actions so far
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The address of the studio that the link opens in [default: $HETERODOX_STUDIO]
    #[arg(long, value_name = "URL")]
    studio: Option<String>,
    #[command(flatten)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let mut session = self.game.session(fresh_seed()).map_err(|error| error.fault)?;
        output::warnings(&session.variant().warnings);
        output::warnings(session.take_warnings());
        let link = link::write(&session.saved(), &self.studio.unwrap_or_else(link::studio))?;
        // Better to fail here than on a friend's machine.
        crate::script::sandbox::capture(|| link::read(&link)).0?;
        match self.format.json {
            true => output::json(&json!({ "link": link })),
            false => output::line(&link),
        }
        explain(&link);
        Ok(ExitCode::SUCCESS)
    }
}

/// Warns of a link that leads to this computer.
pub fn explain(link: &str) {
    if link.starts_with(link::LOCAL) {
        output::note(
            "This link opens where `heterodox serve` runs. --studio names a page on the web.",
        );
    }
}
