//! The words of the REPL and of the page's prompt, in the order in which `help` lists them.

use Access::{Ask, Host, Play, Study, Terminal};

use super::{ExternalCommand, Prompt};
use crate::kernel::{Fault, Result};

pub struct Word {
    pub name: &'static str,
    /// Its arguments, with optional ones in brackets.
    pub takes: &'static str,
    pub help: &'static str,
    pub run: Run,
    pub access: Access,
    /// `record` keeps the line as it is. Other words are left out, or add lines of their own.
    pub is_recorded: bool,
}

/// Who may use a word. One that is allowed while something is hidden reads the position through
/// [`Prompt::seen`] or [`Prompt::known`] alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Anyone.
    Play,
    /// Anyone from whom nothing is hidden.
    Ask,
    /// The host.
    Host,
    /// The host, if nothing is hidden from them.
    Study,
    /// Someone at the REPL.
    Terminal,
}

type Run = fn(&mut Prompt, &str) -> Result<()>;

const fn word(
    access: Access,
    name: &'static str,
    takes: &'static str,
    run: Run,
    help: &'static str,
) -> Word {
    Word { name, takes, help, run, access, is_recorded: false }
}

const fn recorded(word: Word) -> Word {
    Word { is_recorded: true, ..word }
}

#[rustfmt::skip]
pub const GROUPS: [(&str, &[Word]); 6] = [
    ("Choose a game", &[
        word(Host, "list", "", Prompt::list, "the built-in variants and modifiers"),
        word(Host, "variants", "", Prompt::list, "the same as `list`"),
        word(Host, "load", "VARIANT", Prompt::load, "a name or a .rhai file, with any +modifiers"),
        word(Play, "rules", "", Prompt::rules, "the rules of this game, and how its pieces move"),
        recorded(word(Host, "set", "[NAME VALUE]", Prompt::set, "set an option, or list them")),
        recorded(word(Host, "options", "[NAME VALUE]", Prompt::set, "the same as `set`")),
        word(Host, "edit", "[FILE]", Prompt::edit_script, "open the script in your editor"),
        word(Host, "reload", "", Prompt::reload, "read the scripts again, as saving one does"),
        word(Host, "new", "", Prompt::start_again, "start again"),
        word(Host, "restart", "", Prompt::start_again, "the same as `new`"),
        word(Study, "seed", "[N]", Prompt::seed, "start again from a seed, or show it"),
    ]),
    ("Play", &[
        recorded(word(Play, "board", "", Prompt::board, "show the position")),
        word(Play, "flip", "", Prompt::flip, "turn the board round"),
        recorded(word(Host, "view", "SIDE|all", Prompt::view, "show only what that side sees, or everything")),
        recorded(word(Play, "actions", "[SQUARE|PIECE]", Prompt::actions, "list the legal actions")),
        word(Play, "moves", "", Prompt::moves, "show the game so far"),
        word(Play, "undo", "[N]", Prompt::undo, "take back, or ask the other player to"),
        word(Play, "back", "[N]", Prompt::undo, "the same as `undo`"),
        word(Host, "redo", "[N]", Prompt::redo, "play again what was taken back"),
        word(Host, "branch", "N", Prompt::branch, "play on after N actions; `undo` returns to the whole game"),
        word(Host, "go", "[LEVEL]", Prompt::go, "have the engine play one action"),
        word(Play, "hint", "[LEVEL]", Prompt::suggest, "ask the engine, without playing"),
    ]),
    ("Play someone", &[
        word(Host, "play", "computer|SIDE|off [LEVEL]", Prompt::take_side, "play against it, at level 1 to 5; SIDE is yours"),
        word(Host, "seat", "SIDE WHO", Prompt::seat, "give a side to `here`, `friend`, `tab` or a level"),
        word(Play, "player", "[SIDE] NAME", Prompt::name_player, "name a player, for the record"),
        word(Play, "clock", "[5+3|off]", Prompt::clock, "give each side minutes and an increment, or show the time"),
        word(Play, "resign", "[SIDE]", Prompt::resign, "give the game up"),
        word(Play, "draw", "", Prompt::offer_draw, "agree a draw, or offer one"),
        word(Play, "accept", "", Prompt::accept, "agree to a draw or a take-back"),
        word(Play, "decline", "", Prompt::decline, "turn it down"),
        word(Play, "share", "", Prompt::share, "make a link to this game"),
        word(Terminal, "serve", "[PORT]", |it, rest| it.ask_for("serve", ExternalCommand::Serve(rest.into())), "show this game in a browser"),
    ]),
    ("Set up a position", &[
        recorded(word(Play, "fen", "[FEN]", Prompt::fen, "start from a FEN, or show it")),
        recorded(word(Study, "clear", "", Prompt::clear, "empty the board")),
        recorded(word(Study, "put", "PIECE SQUARE ...", Prompt::put, "as in `put K e1 k e8`, or `put N hand`")),
        recorded(word(Study, "remove", "SQUARE ...", Prompt::remove, "take pieces off")),
        recorded(word(Study, "turn", "SIDE [PHASE]", Prompt::turn, "say who is to move")),
    ]),
    ("Study the rules", &[
        recorded(word(Ask, "why", "[ACTION]", Prompt::why, "what forbids it or what it does; how a game ended")),
        word(Study, "find", "[RULE]", Prompt::find, "play on until that rule fires, or list them"),
        recorded(word(Study, "perft", "N", Prompt::perft, "count the lines of N actions")),
        recorded(word(Study, "expect", "legal|illegal|result ...", Prompt::expect, "fail unless it is so")),
        word(Host, "check", "[GAMES]", |it, rest| it.ask_for("check", ExternalCommand::Check(rest.into())), "look for mistakes in the rules"),
        word(Host, "playtest", "[GAMES]", |it, rest| it.ask_for("playtest", ExternalCommand::Playtest(rest.into())), "have the engine play itself, and report"),
        word(Host, "balance", "[GAMES]", |it, rest| it.ask_for("balance", ExternalCommand::Balance(rest.into())), "search the options for the fairest settings"),
        word(Host, "puzzles", "[GAMES]", |it, rest| it.ask_for("puzzles", ExternalCommand::Puzzles(rest.into())), "find positions with one winning line, each with a link"),
        word(Study, "solve", "[#2|s#2|h#3|...]", Prompt::solve, "solve a problem, or alone prove the result"),
        word(Host, "endgame", "PIECES", |it, rest| it.ask_for("endgame", ExternalCommand::Endgame(rest.into())), "whether they force mate, as in `endgame KR-K`"),
        word(Host, "practise", "PIECES", |it, rest| it.ask_for("practise", ExternalCommand::Practise(rest.into())), "play their longest mate against perfect defence"),
    ]),
    ("Keep your work", &[
        word(Play, "save", "[FILE]", Prompt::save, "write the game and its rules as PGN; alone, to its file"),
        word(Host, "open", "[FILE [N]]", Prompt::open, "go on with a saved game, or the Nth of several"),
        word(Host, "resume", "[N|list]", |it, rest| it.ask_for("resume", ExternalCommand::Resume(rest.into())), "take up a game that was played in this folder"),
        word(Terminal, "record", "FILE", Prompt::record, "write what you have tried as a .test"),
        word(Terminal, "export", "FILE", Prompt::export, "write the rules typed here as a script"),
        word(Play, "help", "[WORD|FUNCTION|betza]", Prompt::help, "explain a word, a function, or how pieces move"),
        word(Terminal, "quit", "", Prompt::quit, "leave, as Ctrl-D does"),
    ]),
];

pub fn all() -> impl Iterator<Item = &'static Word> {
    GROUPS.iter().flat_map(|(_, words)| *words)
}

pub fn named(name: &str) -> Option<&'static Word> {
    let name = match name {
        "exit" => "quit",
        "practice" => "practise",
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
