//! What only a terminal shows: the REPL key by key, and progress bars.

use rexpect::reader::Options;
use rexpect::session::{PtySession, spawn_with_options};

use crate::support::Folder;

const PATIENCE_MS: u64 = 60_000;
const CHESS: &str = r#"game.extend("chess");"#;
const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b";

struct Terminal(PtySession);

impl Terminal {
    fn open(folder: &Folder, args: &[&str]) -> Self {
        Self::of(folder.command(args))
    }

    fn of(mut command: std::process::Command) -> Self {
        command.env("TERM", "xterm").env("NO_COLOR", "1");
        let options = Options::new().timeout_ms(Some(PATIENCE_MS)).strip_ansi_escape_codes(false);
        let mut terminal = Self(spawn_with_options(command, options).unwrap());
        terminal.shows("white to move");
        terminal
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        self
    }

    /// Waits for the prompt, as keys before it would not reach the line editor.
    #[track_caller]
    fn answer(&mut self, keys: &str) -> &mut Self {
        self.shows("> ").press(keys)
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        self.0.exp_string(text).unwrap();
        self
    }
}

#[test]
fn tab_completes_and_an_open_bracket_goes_on() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &[]);
    terminal.answer("load constr\t\r").shows("Contractor");
    terminal.answer("count(own(\r").press("\"P\")) * 111\r").shows("888");
}

#[test]
fn saving_the_script_changes_the_rules_with_no_key_pressed() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(folder.write("mine.rhai", CHESS), &["repl", "mine.rhai"]);
    terminal.answer("e4\r").shows("black to move").shows("> ");
    folder.write("mine.rhai", format!("{CHESS} game.wim();"));
    terminal.shows("did you mean `win`?");
    folder.write("mine.rhai", format!(r#"{CHESS} game.win("centre", reaches("P", "e4"));"#));
    terminal.shows("replayed 1 action").shows("white wins: centre");
}

#[test]
fn ctrl_c_stops_a_command_and_keeps_the_game() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &[]);
    terminal.answer("e4\r").shows("black to move");
    // Pasted lines run in one go, so once the first has printed, the key is no longer the editor's.
    terminal.answer("\x1b[200~111 * 7\nperft 12\x1b[201~\r").shows("777");
    terminal.press("\x03").shows("interrupted");
    terminal.answer("fen\r").shows(AFTER_E4);
}

#[test]
fn the_next_run_has_the_history_and_the_game() {
    let folder = Folder::new();
    let mut killed = Terminal::open(&folder, &[]);
    killed.answer("e4\r").shows("black to move").answer("fen\r").shows(AFTER_E4);
    drop(killed);
    let mut terminal = Terminal::open(&folder, &[]);
    terminal.answer("resume\r").shows("black to move");
    terminal.answer("\x1b[A\x1b[A\r").shows(AFTER_E4);
    terminal.answer("\x04").0.exp_eof().unwrap();
}

#[test]
fn two_runs_in_one_folder_each_keep_their_game() {
    let folder = Folder::new();
    folder.write("club.pgn", "[Event \"Club\"]\n\n1. d4 {solid} (1. c4) *\n");
    let (mut one, mut other) = (Terminal::open(&folder, &[]), Terminal::open(&folder, &[]));
    one.answer("open club\r").shows("black to move").answer("d5\r").shows("white to move");
    other.answer("e4\r").shows("black to move");
    drop((one, other));
    assert_eq!(folder.repl("resume 1\nmoves\nresume 2\nmoves\nsave").ok(), "1. e4\n1. d4 d5\n");
    let saved = folder.read("club.pgn");
    assert!(["Club", "solid", "(1. c4)", "d5"].iter().all(|it| saved.contains(it)), "{saved}");
}

#[test]
fn a_move_is_kept_before_the_engine_answers() {
    let folder = Folder::new();
    let mut killed = Terminal::open(&folder, &[]);
    killed.answer("play white time=600\r").shows("You play white");
    killed.answer("e4\r");
    assert!((0..1_000).any(|_| folder.repl("resume\nmoves").out == "1. e4\n"));
}

#[test]
fn an_empty_state_variable_counts_as_unset() {
    let folder = Folder::new();
    let mut command = folder.command(&[]);
    command
        .env("HETERODOX_STATE", "")
        .env("HOME", folder.path("home"))
        .env_remove("XDG_STATE_HOME");
    Terminal::of(command).answer("e4\r").shows("black to move");
    let names = std::fs::read_dir(folder.path("")).unwrap().map(|it| it.unwrap().file_name());
    assert_eq!(names.collect::<Vec<_>>(), ["home"]);
}

#[test]
fn long_work_shows_its_progress() {
    let folder = Folder::new();
    let playtest = "playtest chess --games 2 --white random --black random --out run.jsonl";
    let commands = [
        (playtest, "/2 games"),
        ("report run.jsonl", "/2 games"),
        ("check chess --games 1", "/1 games"),
        ("solve chess --mate 1", "solving, "),
        ("diff chess capablanca", "comparing"),
    ];
    for (line, shown) in commands {
        let mut command = folder.command(&line.split(' ').collect::<Vec<_>>());
        command.env("TERM", "xterm");
        let options = Options::new().timeout_ms(Some(PATIENCE_MS));
        let screen = spawn_with_options(command, options).unwrap().exp_eof().unwrap();
        assert!(screen.contains(shown), "{line}: {screen}");
    }
}
