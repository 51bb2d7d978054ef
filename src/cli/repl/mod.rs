mod state;
mod terminal;

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;
use std::process::ExitCode;

use super::args::{GameArgs, StartArgs, VariantArgs};
use super::output;
use crate::kernel::{Fault, Result};
use crate::notation::text;
use crate::session::scenario::FIRST_VARIANT;
use crate::session::{Gatherer, Mode, Prompt, fresh_seed};

/// Play a variant, set up positions and try out rules. From a pipe, run its lines
#[derive(clap::Args, Default)]
pub struct Args {
    /// A built-in name or a .rhai file, then any modifiers [default: chess]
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
        if is_person { terminal::converse(prompt) } else { run_piped(prompt) }
    }
}

/// Runs a line and whatever answers it, and tells whether all went well.
fn run_line(prompt: &mut Prompt, line: &str, blame: impl Fn(Fault) -> Fault) -> bool {
    let mut ran = prompt.run(line).map(|()| true);
    loop {
        prompt.take_output().into_iter().for_each(output::line);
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

fn run_piped(mut prompt: Prompt) -> Result<ExitCode> {
    let (mut gatherer, mut passed) = (Gatherer::default(), true);
    while !prompt.has_quit() {
        let piece =
            read_piece().map_err(|error| text::failure("read", "standard input", &error))?;
        let lines = piece.iter().flat_map(|piece| piece.lines()).map(Some);
        for line in lines.chain(piece.is_none().then_some(None)) {
            if !prompt.has_quit()
                && let Some((number, input)) = gatherer.feed(&prompt, line)
            {
                let blame =
                    |fault: Fault| fault.with_note(format!("in line {number} of the input"));
                passed &= run_line(&mut prompt, &input, blame);
            }
        }
        if piece.is_none() {
            break;
        }
    }
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// A line as soon as it is there, so that a program can converse; but UTF-16 only as a whole.
fn read_piece() -> io::Result<Option<String>> {
    const LONGEST: u64 = 16 << 20;
    let (mut input, mut bytes) = (io::stdin().lock().take(LONGEST), Vec::new());
    input.read_until(b'\n', &mut bytes)?;
    if bytes.contains(&0) || bytes.starts_with(&[0xff, 0xfe]) {
        input.read_to_end(&mut bytes)?;
    }
    if input.limit() == 0 {
        return Err(io::Error::other("a line is longer than 16 MiB"));
    }
    Ok((!bytes.is_empty()).then(|| text::decode(&bytes)))
}
