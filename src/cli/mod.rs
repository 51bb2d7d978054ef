//! The command line. Each subcommand has a file with its `Args` and their `run`.

mod actions;
mod analyse;
mod api;
mod args;
mod balance;
mod check;
mod completions;
mod diff;
mod endgame;
mod import;
mod learn;
mod list;
mod new;
mod output;
mod pack;
mod perft;
mod pieces;
mod playtest;
mod profile;
mod progress;
mod puzzles;
mod repl;
mod replay;
mod report;
mod rules;
mod runs;
mod serve;
mod share;
mod solve;
mod svg;
mod test;
mod uci;
mod values;

use std::env;
use std::path::Path;
use std::process::{self, ExitCode};
use std::sync::Once;

use clap::error::{ContextKind, ContextValue};
use clap::{Parser, Subcommand};

use crate::kernel::Result;
use crate::script::{catalog, interrupt, is_path, sandbox};
use crate::session::record_named;

/// A sandbox for inventing chess variants. With no command, it opens the REPL.
#[derive(Parser)]
#[command(name = "heterodox", version, max_term_width = 100)]
#[command(
    override_usage = "heterodox [COMMAND]\n       heterodox <VARIANT|FILE.rhai|FILE.pgn> [OPTIONS]"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Repl(repl::Args),
    New(new::Args),
    Import(import::Args),
    List(list::Args),
    Rules(rules::Args),
    Pieces(pieces::Args),
    Actions(actions::Args),
    Perft(perft::Args),
    Profile(profile::Args),
    Learn(learn::Args),
    Playtest(playtest::Args),
    Balance(balance::Args),
    Values(values::Args),
    Report(report::Args),
    Puzzles(puzzles::Args),
    Solve(solve::Args),
    Endgame(endgame::Args),
    Analyse(analyse::Args),
    Serve(serve::Args),
    Share(share::Args),
    Uci(uci::Args),
    Svg(svg::Args),
    Pack(pack::Args),
    Api(api::Args),
    Replay(replay::Args),
    Check(check::Args),
    Diff(diff::Args),
    Test(test::Args),
    Completions(completions::Args),
}

impl Command {
    fn run(self) -> Result<ExitCode> {
        match self {
            Self::Repl(args) => args.run(),
            Self::New(args) => args.run(),
            Self::Import(args) => args.run(),
            Self::List(args) => args.run(),
            Self::Rules(args) => args.run(),
            Self::Pieces(args) => args.run(),
            Self::Actions(args) => args.run(),
            Self::Perft(args) => args.run(),
            Self::Profile(args) => args.run(),
            Self::Learn(args) => args.run(),
            Self::Playtest(args) => args.run(),
            Self::Balance(args) => args.run(),
            Self::Values(args) => args.run(),
            Self::Report(args) => args.run(),
            Self::Puzzles(args) => args.run(),
            Self::Solve(args) => args.run(),
            Self::Endgame(args) => args.run(),
            Self::Analyse(args) => args.run(),
            Self::Serve(args) => args.run(),
            Self::Share(args) => args.run(),
            Self::Uci(args) => args.run(),
            Self::Svg(args) => args.run(),
            Self::Pack(args) => args.run(),
            Self::Api(args) => args.run(),
            Self::Replay(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Diff(args) => args.run(),
            Self::Test(args) => args.run(),
            Self::Completions(args) => args.run(),
        }
    }
}

/// What a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

/// Runs the `heterodox` program on the arguments of this process.
pub fn main() -> ExitCode {
    crate::CountingAllocator::share_heaps();
    let command = parse().command.unwrap_or(Command::Repl(repl::Args::default()));
    sandbox::on_print(|text| output::note(crate::view::fault::printable(text)));
    let watching = sandbox::watch(|fault| {
        output::error(&fault);
        process::exit(1);
    });
    watching.and_then(|()| crate::with_big_stack(|| command.run())).unwrap_or_else(|fault| {
        output::error(&fault);
        if interrupt::is_raised() { ExitCode::from(INTERRUPTED) } else { ExitCode::FAILURE }
    })
}

fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| match error.get(ContextKind::InvalidSubcommand) {
        Some(ContextValue::String(name)) if names_game(name) => {
            let mut args: Vec<_> = env::args_os().collect();
            args.insert(1, "repl".into());
            Cli::parse_from(args)
        }
        _ => error.exit(),
    })
}

fn names_game(name: &str) -> bool {
    let base = name.split('+').next().unwrap_or_default();
    is_path(name)
        || crate::record::link::is_link(name)
        || is_path(base)
        || catalog::find(catalog::Kind::Variant, base).is_some()
        || record_named(name, Path::new(name)).is_some()
}

/// From now on Ctrl-C raises [`interrupt`], and only ends the program if that is already raised.
fn catch_interrupts() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without a handler Ctrl-C still ends the program, which is the next best thing.
        let _ = ctrlc::set_handler(|| match interrupt::is_raised() {
            true => process::exit(INTERRUPTED.into()),
            false => interrupt::raise(),
        });
    });
}
