//! An engine for other programs' boards. It speaks UCI (`protocol.rs`), or XBoard's protocol (`xboard.rs`)
//! once it is sent `xboard`. Both play at a `Table`, and think in a `Search`.

mod games;
mod protocol;
mod search;
mod table;
mod xboard;

use std::io::{self, BufRead};
use std::path::PathBuf;
use std::process::ExitCode;

use super::output;
use crate::kernel::{Fault, Result};
use crate::notation::text;
use crate::view::fault::printable;
use table::Table;

/// Be an engine for a chess GUI, by UCI or XBoard's protocol on standard input and output
#[derive(clap::Args)]
pub struct Args {
    /// A script to play, or a variants.ini whose games to offer
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
}

trait Protocol {
    /// Obeys a line, and tells whether there may be more.
    fn obey(&mut self, table: &mut Table, command: &str, rest: &str) -> Result<bool>;
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let mut table = Table::default();
        if let Some(file) = &self.file {
            table.add_file(file)?;
        }
        let mut protocol: Box<dyn Protocol> = Box::new(protocol::Uci);
        for line in io::stdin().lock().split(b'\n').map_while(io::Result::ok) {
            let line = text::decode(&line);
            let (command, rest) = first_word(&line);
            if command == "xboard" {
                table.is_xboard = true;
                protocol = Box::new(xboard::XBoard::default());
                continue;
            }
            match protocol.obey(&mut table, command, rest) {
                Ok(true) => {}
                Ok(false) => break,
                Err(fault) => complain(table.is_xboard, &fault),
            }
        }
        table.finish();
        Ok(ExitCode::SUCCESS)
    }
}

fn first_word(line: &str) -> (&str, &str) {
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (word, rest.trim())
}

/// Sends one line, whatever a script has put into it.
fn send(line: impl AsRef<str>) {
    output::raw(&format!("{}\n", printable(&line.as_ref().replace(['\n', '\r'], " "))));
}

fn one_line(fault: &Fault) -> String {
    let place = fault.location().map(|(file, line, _)| format!(" ({file}, line {line})"));
    let help = fault.help().map(|help| format!("; {help}"));
    format!("{}{}{}", fault.cause(), place.unwrap_or_default(), help.unwrap_or_default())
}

fn complain(is_xboard: bool, fault: &Fault) {
    send(format!(
        "{} {}",
        if is_xboard { "tellusererror" } else { "info string error:" },
        one_line(fault)
    ));
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| Fault::new(format!("`{text}` is not a number that fits here")))
}
