//! Runs the commands that need more than a session.

use std::env;
use std::path::Path;
use std::process::{Command, ExitCode};

use clap::FromArgMatches;
use clap::error::ErrorKind;

use super::state::KeptGames;
use crate::analysis::solve::endgame::Summary;
use crate::cli::args::Threads;
use crate::cli::solve::proving;
use crate::cli::{balance, check, output, playtest, puzzles};
use crate::host::file;
use crate::host::thread::spawn;
use crate::kernel::{Fault, Result};
use crate::session::{ExternalCommand, Prompt, Session, endgames};
use crate::view::fault::printable;
use crate::view::proofs;
use crate::view::text::table;
use crate::web::Server;

pub fn run(command: ExternalCommand, prompt: &mut Prompt, kept: &mut KeptGames) -> Result<()> {
    let spec = prompt.session().variant().spec.clone();
    match command {
        ExternalCommand::Edit(path) => edit(&path).and_then(|()| prompt.follow_edits()).map(drop),
        ExternalCommand::Check(flags) => match parse::<check::Args>("check", &flags)? {
            Some(args) => succeeded(args.run_on(spec)?, "the check has found an error"),
            None => Ok(()),
        },
        ExternalCommand::Playtest(flags) => match parse::<playtest::Args>("playtest", &flags)? {
            Some(args) => succeeded(args.run_on(spec)?, "the playtest was cut short"),
            None => Ok(()),
        },
        ExternalCommand::Balance(flags) => match parse::<balance::Args>("balance", &flags)? {
            Some(args) => args.run_on(spec).map(drop),
            None => Ok(()),
        },
        ExternalCommand::Puzzles(flags) => match parse::<puzzles::Args>("puzzles", &flags)? {
            Some(args) => args.run_on(spec).map(drop),
            None => Ok(()),
        },
        ExternalCommand::Solve(stipulation) => {
            let node = prompt.session().now();
            proving(ALL_CORES, |progress| proofs::answer(node, &stipulation, progress)).map(print)
        }
        ExternalCommand::Endgame(pieces) => {
            proofs::endgame(prompt.session().now().rules(), &summary(prompt, &pieces)?).map(print)
        }
        ExternalCommand::Practise(pieces) => {
            let summary = summary(prompt, &pieces)?;
            let (task, lines) = proofs::practice(&summary)?;
            lines.iter().try_for_each(|line| prompt.run(line))?;
            output::note(task);
            Ok(())
        }
        ExternalCommand::Serve(port) => serve(prompt.session(), &port),
        ExternalCommand::Resume(which) => resume(&which, prompt, kept),
        other => unreachable!("only a page is asked for {other:?}"),
    }
}

const ALL_CORES: Threads = Threads { threads: None };

fn print(text: String) {
    output::line(printable(&text));
}

fn summary(prompt: &Prompt, pieces: &str) -> Result<Summary> {
    let rules = prompt.session().now().rules();
    proving(ALL_CORES, |progress| endgames::summary(rules, pieces, progress))
}

fn succeeded(code: ExitCode, otherwise: &str) -> Result<()> {
    if code == ExitCode::SUCCESS { Ok(()) } else { Err(Fault::new(otherwise)) }
}

/// Reads a command's flags, where a number alone is that of `--games`. `None` if they ask for help.
fn parse<A: clap::Args + FromArgMatches>(name: &'static str, flags: &str) -> Result<Option<A>> {
    // A name with spaces stands in double quotes, as in `--without "long step"`.
    let parts = flags.split('"').enumerate().map(|(index, part)| match index % 2 {
        0 => part.split_whitespace().collect(),
        _ => vec![part],
    });
    let mut words: Vec<&str> = parts.flatten().collect();
    if words.first().is_some_and(|word| word.parse::<u64>().is_ok()) {
        words.insert(0, "--games");
    }
    // The game at hand takes the place of the variant that the command line would name.
    let command = A::augment_args(clap::Command::new(name).no_binary_name(true))
        .mut_arg("variant", |arg| arg.required(false).default_value("").long("variant").hide(true));
    match command.try_get_matches_from(words).and_then(|it| A::from_arg_matches(&it)) {
        Ok(args) => Ok(Some(args)),
        Err(help) if help.kind() == ErrorKind::DisplayHelp => {
            output::line(help.render().ansi());
            Ok(None)
        }
        Err(error) => {
            let text = error.render().to_string();
            let cause = text.lines().next().unwrap_or_default().trim_start_matches("error: ");
            Err(Fault::new(cause).with_help(format!("`{name} --help` lists its flags")))
        }
    }
}

/// Opens a file in the user's editor, and waits for that to close.
fn edit(path: &Path) -> Result<()> {
    let chosen = ["VISUAL", "EDITOR"].iter().filter_map(|name| env::var(name).ok());
    let usual = if cfg!(windows) { "notepad" } else { "nano" };
    let editor = chosen.into_iter().find(|it| !it.trim().is_empty()).unwrap_or(usual.into());
    // By custom the variable holds a command for the shell, such as `code --wait`.
    let path = Path::new(".").join(path);
    let status = match cfg!(windows) {
        true => Command::new("cmd").args(["/C", &editor]).arg(&path).status(),
        false => Command::new("sh").args(["-c", &format!("{editor} \"$0\"")]).arg(&path).status(),
    };
    if status.map_err(|error| file::failure("run", &editor, &error))?.success() {
        return Ok(());
    }
    Err(Fault::new(format!("the editor `{editor}` has failed")).with_help(format!(
        "name another in the environment variable EDITOR, or open {} in any editor yourself",
        path.display()
    )))
}

/// Serves a copy of the game until the REPL ends.
fn serve(session: &Session, port: &str) -> Result<()> {
    let port = port.trim_start_matches("--port").trim_start_matches([' ', '=']);
    let bad_port =
        |_| Fault::new(format!("`serve` takes a port's number, and cannot use `{port}`"));
    let port = (!port.is_empty()).then(|| port.parse().map_err(bad_port)).transpose()?;
    let server = Server::bind(session.clone().into(), port, None)?;
    output::line(&server.url);
    output::note(
        "Open this address in a browser. It has its own copy of the game, until you quit.",
    );
    spawn("server", || server.run().inspect_err(output::error)).map(drop)
}

fn resume(which: &str, prompt: &mut Prompt, kept: &mut KeptGames) -> Result<()> {
    let number = match which {
        "" => 1,
        "list" => {
            let rows =
                (1..).zip(kept.list()).map(|(number, game)| (format!("resume {number}"), game));
            match &rows.collect::<Vec<_>>()[..] {
                [] => output::note("There is no other game in this folder."),
                rows => output::line(table(rows, output::size().0)),
            }
            return Ok(());
        }
        number => number.parse().map_err(|_| {
            Fault::new(format!("`resume` takes a game's number, and cannot use `{number}`"))
                .with_help("`resume list` shows them, and `open FILE` reads a saved game")
        })?,
    };
    kept.resume(number, |bookmark| prompt.resume(bookmark))
}
