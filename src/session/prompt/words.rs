//! The words of the REPL, in the order in which `help` lists them.

use super::{ExternalCommand, Prompt};
use crate::kernel::{Fault, Result};

pub struct Word {
    pub name: &'static str,
    /// Its arguments, with optional ones in brackets.
    pub takes: &'static str,
    pub help: &'static str,
    pub run: Run,
    /// `record` keeps the line as it is. Other words are left out, or add lines of their own.
    pub is_recorded: bool,
    /// Whether it was added after the first release. If so, an action or a variable of the same
    /// name takes precedence.
    pub gives_way: bool,
}

type Run = fn(&mut Prompt, &str) -> Result<()>;

const fn word(name: &'static str, takes: &'static str, run: Run, help: &'static str) -> Word {
    Word { name, takes, help, run, is_recorded: false, gives_way: false }
}

const fn recorded(name: &'static str, takes: &'static str, run: Run, help: &'static str) -> Word {
    Word { is_recorded: true, ..word(name, takes, run, help) }
}

const fn added(word: Word) -> Word {
    Word { gives_way: true, ..word }
}

#[rustfmt::skip]
pub const GROUPS: [(&str, &[Word]); 5] = [
    ("Choose a game", &[
        word("list", "", Prompt::list, "the built-in variants and modifiers"),
        added(word("variants", "", Prompt::list, "the same as `list`")),
        word("load", "VARIANT", Prompt::load, "a name or a .rhai file, with any +modifiers"),
        word("rules", "", Prompt::rules, "the rules of this game, and how its pieces move"),
        recorded("set", "[NAME VALUE]", Prompt::set, "set an option, or list them"),
        added(recorded("options", "[NAME VALUE]", Prompt::set, "the same as `set`")),
        added(word("edit", "[FILE]", Prompt::edit_script, "open the script in your editor")),
        word("reload", "", Prompt::reload, "read the scripts again, as saving one does"),
        word("new", "", Prompt::start_again, "start again"),
        added(word("restart", "", Prompt::start_again, "the same as `new`")),
        word("seed", "[N]", Prompt::seed, "start again from a seed, or show it"),
    ]),
    ("Play", &[
        recorded("board", "", Prompt::board, "show the position"),
        word("flip", "", Prompt::flip, "turn the board round"),
        added(recorded("view", "SIDE|all", Prompt::view, "show only what that side sees, or everything")),
        recorded("actions", "[SQUARE|PIECE]", Prompt::actions, "list the legal actions"),
        word("moves", "", Prompt::moves, "show the game so far"),
        word("undo", "[N]", Prompt::undo, "take back"),
        added(word("back", "[N]", Prompt::undo, "the same as `undo`")),
        word("redo", "[N]", Prompt::redo, "play again what was taken back"),
        word("go", "[LEVEL]", Prompt::go, "have the engine play one action"),
        word("hint", "[LEVEL]", Prompt::suggest, "ask the engine, without playing"),
        word("play", "computer|SIDE|off [LEVEL]", Prompt::take_side, "play against it, at level 1 to 5; SIDE is yours"),
        added(word("resign", "[SIDE]", Prompt::resign, "give the game up")),
        added(word("draw", "", Prompt::agree_draw, "end the game in a draw by agreement")),
        added(word("serve", "[PORT]", |it, rest| it.ask_for("serve", ExternalCommand::Serve(rest.into())), "show this game in a browser")),
    ]),
    ("Set up a position", &[
        recorded("fen", "[FEN]", Prompt::fen, "start from a FEN, or show it"),
        recorded("clear", "", Prompt::clear, "empty the board"),
        recorded("put", "PIECE SQUARE ...", Prompt::put, "as in `put K e1 k e8`, or `put N hand`"),
        recorded("remove", "SQUARE ...", Prompt::remove, "take pieces off"),
        recorded("turn", "SIDE [PHASE]", Prompt::turn, "say who is to move"),
    ]),
    ("Study the rules", &[
        recorded("why", "[ACTION]", Prompt::why, "what forbids it or what it does; how a game ended"),
        word("find", "[RULE]", Prompt::find, "play on until that rule fires, or list them"),
        recorded("perft", "N", Prompt::perft, "count the lines of N actions"),
        recorded("expect", "legal|illegal|result ...", Prompt::expect, "fail unless it is so"),
        added(word("check", "[GAMES]", |it, rest| it.ask_for("check", ExternalCommand::Check(rest.into())), "look for mistakes in the rules")),
        added(word("playtest", "[GAMES]", |it, rest| it.ask_for("playtest", ExternalCommand::Playtest(rest.into())), "have the engine play itself, and report")),
    ]),
    ("Keep your work", &[
        word("save", "[FILE]", Prompt::save, "write the game and its rules as PGN; alone, to its file"),
        word("open", "FILE [N]", Prompt::open, "go on with a saved game, or the Nth of several"),
        word("resume", "[N|list]", |it, rest| it.ask_for("resume", ExternalCommand::Resume(rest.into())), "take up a game that was played in this folder"),
        word("record", "FILE", Prompt::record, "write what you have tried as a .test"),
        word("export", "FILE", Prompt::export, "write the rules typed here as a script"),
        word("help", "[WORD|FUNCTION|betza]", Prompt::help, "explain a word, a function, or how pieces move"),
        word("quit", "", Prompt::quit, "leave, as Ctrl-D does"),
    ]),
];

pub fn all() -> impl Iterator<Item = &'static Word> {
    GROUPS.iter().flat_map(|(_, words)| *words)
}

pub fn named(name: &str) -> Option<&'static Word> {
    let name = match name {
        "exit" => "quit",
        "?" => "help",
        other => other,
    };
    all().find(|word| word.name.eq_ignore_ascii_case(name))
}

impl Word {
    pub fn usage(&self) -> String {
        format!("{} {}", self.name, self.takes).trim_end().into()
    }

    /// Refuses arguments for a word that takes none, and their absence for a word that needs them.
    pub fn check(&self, rest: &str) -> Result<()> {
        let needs_more = !self.takes.is_empty() && !self.takes.starts_with('[');
        match rest {
            "" if needs_more => Err(misuse(self.name, "needs more")),
            _ if self.takes.is_empty() && !rest.is_empty() => {
                Err(misuse(self.name, "stands alone"))
            }
            _ => Ok(()),
        }
    }
}

/// A word has been used wrongly. `complaint` follows its name.
pub fn misuse(name: &str, complaint: &str) -> Fault {
    let fault = Fault::new(format!("`{name}` {complaint}"));
    match named(name) {
        Some(word) => fault.with_help(format!("`{}`: {}", word.usage(), word.help)),
        None => fault,
    }
}

pub fn number<T: std::str::FromStr>(name: &str, text: &str) -> Result<T> {
    text.parse()
        .map_err(|_| misuse(name, &format!("takes a whole number, and cannot use `{text}`")))
}
