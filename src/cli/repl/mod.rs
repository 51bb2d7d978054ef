mod external;
mod pipe;
mod state;
mod terminal;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use super::args::{GameArgs, StartArgs, VariantArgs};
use super::output;
use crate::kernel::{Fault, Result};
use crate::session::scenario::FIRST_VARIANT;
use crate::session::{Mode, Prompt, fresh_seed};
use state::KeptGames;

/// Play a variant, set up positions and try out rules. From a pipe, run its lines
#[derive(clap::Args, Default)]
pub struct Args {
    /// A built-in name or a .rhai file, then any modifiers; or a saved game [default: chess]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    variant: Option<String>,
    /// Set one of the script's options (repeatable)
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
    #[command(flatten)]
    start: StartArgs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let is_person = io::stdin().is_terminal() && io::stdout().is_terminal();
        let variant = self.variant.unwrap_or(FIRST_VARIANT.into());
        let varies_seed = is_person && self.start.seed.is_none();
        let variant = VariantArgs { variant, settings: self.settings };
        let seed = if varies_seed { fresh_seed() } else { 0 };
        let session = GameArgs { variant, start: self.start }.session(seed);
        let session = session.map_err(|error| error.fault)?;
        let mut prompt = Prompt::new(session, Mode::Piped, Path::new(""))?;
        if varies_seed {
            prompt.vary_seed();
        }
        if is_person { terminal::converse(prompt) } else { pipe::run(prompt) }
    }
}

/// Runs a line and whatever answers it, and tells whether all went well.
fn run_line(
    prompt: &mut Prompt,
    kept: &mut KeptGames,
    line: &str,
    blame: impl Fn(Fault) -> Fault,
) -> bool {
    let mut ran = prompt.run(line).map(|()| true);
    if let Some(command) = prompt.take_external_command() {
        ran = external::run(command, prompt, kept).map(|()| true);
    }
    loop {
        // The engine may think for long, and the program may be killed meanwhile.
        kept.keep(prompt.session());
        print_news(prompt);
        match ran {
            Ok(true) => ran = prompt.respond(),
            Ok(false) => return true,
            Err(fault) => {
                output::error(&blame(fault));
                return false;
            }
        }
    }
}

fn print_news(prompt: &mut Prompt) {
    prompt.take_output().into_iter().for_each(output::line);
    output::warnings(prompt.take_warnings());
}
