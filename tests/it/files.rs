//! No command loses a file, and no closed pipe hides a failure.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use crate::support::Folder;

const SCRIPT: &str = "game.extend(\"chess\"); // an evening of work\n";
const CLUB: &str = "[Event \"Club final\"]\n\n1.d4 {my notes} d5 2.c2c4 *\n";
const PLAYTEST: &str = "playtest chess --games 1 --white random --black random --max-plies 4";

fn backups(folder: &Folder) -> Vec<String> {
    let names = fs::read_dir(folder.path("")).unwrap().map(|it| it.unwrap().file_name());
    let mut names: Vec<String> = names.map(|name| name.into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(".bak"));
    names.sort();
    names
}

#[test]
fn no_command_replaces_a_script_or_a_file_of_another_kind() {
    let folder = Folder::new();
    let precious = [("mine.rhai", SCRIPT), ("copy.pgn", SCRIPT), ("notes.txt", "my notes")];
    for (name, text) in precious {
        folder.write(name, text);
        let writers = ["--pgn", "--report", "--out"].map(|flag| format!("{PLAYTEST} {flag}"));
        for writer in writers.iter().map(String::as_str).chain(["svg chess -o", "pack chess -o"]) {
            let args: Vec<&str> = writer.split(' ').chain([name]).collect();
            assert!(folder.run(&args).failed().contains(name), "{args:?}");
        }
        for word in ["save", "export", "record"] {
            folder.repl(&format!("e4\n{word} {name}")).failed();
        }
        assert_eq!(folder.read(name), text);
    }
    folder.write("api/draws.d.rhai", SCRIPT).run(&["api", "--definitions", "api"]).failed();
    folder.write("a.test", "e4").write("a.snap", SCRIPT).run(&["test", "--accept"]).failed();
    assert_eq!([folder.read("api/draws.d.rhai"), folder.read("a.snap")], [SCRIPT; 2]);
    assert_eq!(backups(&folder), [""; 0]);
}

#[test]
fn two_outputs_cannot_share_a_file() {
    let folder = Folder::new();
    folder.write("below/keep", "");
    let line = format!("{PLAYTEST} --report out --pgn below/../out");
    assert!(folder.run(&line.split(' ').collect::<Vec<_>>()).failed().contains("named twice"));
}

#[test]
fn saving_the_same_game_further_on_needs_no_backup() {
    let folder = Folder::new();
    folder.write("club.pgn", CLUB).write("mine.rhai", SCRIPT);
    let run = folder.repl("open club\ne6\nsave\nNc3\nsave\nresign\nsave");
    assert_eq!(run.err, "");
    assert!(["my notes", "Nc3 1-0"].iter().all(|it| folder.read("club.pgn").contains(it)));
    folder.repl("load mine.rhai\ne4\nsave own\ne5\nsave\nopen own\nNf3\nsave").ok();
    assert_eq!(backups(&folder), [""; 0]);
    assert!(folder.repl("open own\nnew\nsave").failed().contains("no file yet"));
}

#[test]
fn a_game_that_saving_would_lose_is_backed_up() {
    let others = ["e4", "d4 d5 c4", "open club\nundo", "load chess+atomic\nd4 d5 c4 e6"];
    let folder = Folder::new();
    for (count, lines) in (1..).zip(others) {
        let run = folder.write("club.pgn", CLUB).repl(&format!("{lines}\nsave club"));
        assert!(run.err.contains(".bak is a backup"), "{lines}: {run:?}");
        run.ok();
        assert_eq!(backups(&folder).len(), count);
    }
    assert!(backups(&folder).iter().all(|name| folder.read(name) == CLUB));
}

#[test]
fn a_collection_outlives_both_save_and_a_playtest() {
    let (folder, games) = (Folder::new(), CLUB.repeat(2));
    let error = folder.write("club.pgn", &games).repl("open club 2\ne6\nsave").failed();
    assert!(error.contains("several games"), "{error}");
    let line = format!("{PLAYTEST} --pgn club.pgn");
    assert!(folder.run(&line.split(' ').collect::<Vec<_>>()).err.contains("club.pgn.bak"));
    assert_eq!(folder.read("club.pgn.bak"), games);
}

#[cfg(unix)]
#[test]
fn an_export_is_written_again_only_until_it_is_edited() {
    let folder = Folder::new();
    folder.repl("export mine\ngame.remove(\"castling\")\nexport mine").ok();
    assert!(folder.read("mine.rhai").contains("castling"));
    let mut command = folder.write("work.txt", SCRIPT).command(&[]);
    command.env("VISUAL", "cp work.txt");
    crate::support::feed(command, b"export other\nedit other\nexport other").failed();
    assert_eq!(folder.read("other.rhai"), SCRIPT);
}

#[test]
fn a_closed_pipe_changes_no_exit_status() {
    let folder = Folder::new();
    folder
        .write("a.test", "board")
        .write("good.pgn", CLUB)
        .write("bad.pgn", [CLUB, "1. e5 *"].concat());
    folder.write(
        "bad.rhai",
        "game.extend(\"chess\"); game.win(\"w\", |pos| pos.any(\"e4\" & own()) && 1 / 0 == 1);",
    );
    for (line, input, code) in [
        ("test", "", 1),
        ("test --watch", "", 1),
        ("replay bad.pgn", "", 1),
        ("replay good.pgn", "", 0),
        ("check bad.rhai --json", "", 1),
        ("actions chess --each --moves e5", "", 1),
        ("list", "", 0),
        ("repl", "e5\nboard\n", 1),
        ("repl", "board\ne5\n", 1),
        ("repl", "board\ne4\n", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(&line.split(' ').collect::<Vec<_>>());
        let mut child =
            command.stdin(Stdio::piped()).stdout(writer).stderr(Stdio::null()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(code), "{line} < {input}");
    }
}
