//! `heterodox import`, and `FILE.ini:NAME` in place of a variant.

use crate::support::Folder;

const GAMES: &str = "# Pawns take one step.\n[short:chess]\ndoubleStep = false\n\n[greedy:short]\nmustCapture = true\n";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("mine.ini", GAMES);
    folder
}

#[test]
fn each_game_becomes_a_script_that_extends_its_parent() {
    let folder = folder();
    folder.run(&["import", "mine.ini", "-o", "games"]).ok();
    assert!(
        folder
            .read("games/short.rhai")
            .starts_with("//! short: imported from mine.ini.\n//!\n//! Pawns take one step.\n")
    );
    assert!(folder.read("games/greedy.rhai").ends_with(
        "game.extend(\"short.rhai\");\ngame.compel(\"forced capture\", capturing());\n"
    ));
    assert_eq!(folder.run(&["perft", "games/greedy.rhai", "1"]).ok(), "12\n");
}

#[test]
fn a_game_that_is_named_alone_needs_no_other_file() {
    let folder = folder();
    folder.run(&["import", "mine.ini", "greedy"]).ok();
    assert!(!folder.path("short.rhai").exists());
    assert_eq!(folder.run(&["perft", "greedy.rhai", "1"]).ok(), "12\n");
    assert!(
        folder.run(&["import", "mine.ini", "gredy"]).failed().contains("did you mean `greedy`?")
    );
}

#[test]
fn no_file_is_overwritten_and_one_bad_game_stops_no_other() {
    let folder = folder();
    folder
        .write("short.rhai", "// Mine.")
        .write("mine.ini", format!("[bad:chess]\ncastlng = false\n{GAMES}"));
    let errors = folder.run(&["import", "mine.ini"]).failed();
    assert!(
        errors.contains("mine.ini:2:1")
            && errors.contains("short.rhai exists already")
            && errors.contains("left out: bad, short"),
        "{errors}"
    );
    assert_eq!(folder.read("short.rhai"), "// Mine.");
    assert_eq!(folder.run(&["perft", "greedy.rhai", "1"]).ok(), "12\n");
}

#[test]
fn a_game_in_a_file_works_wherever_a_variant_is_named() {
    let folder = folder();
    folder.write("child.rhai", r#"game.extend("mine.ini:greedy");"#);
    folder.run(&["new", "started", "--from", "mine.ini:short"]).ok();
    folder.run(&["pack", "mine.ini:greedy+atomic", "-o", "packed.rhai"]).ok();
    folder.run(&["pack", "child.rhai", "-o", "packed-child.rhai"]).ok();
    folder.repl("load mine.ini:greedy\ne3\nsave game.pgn\n").ok();
    for name in ["mine.ini:greedy", "mine.ini:short+atomic", "child.rhai", "started.rhai"] {
        assert_eq!(folder.run(&["perft", name, "1"]).ok(), "12\n", "{name}");
    }
    assert!(folder.run(&["perft", "mine.ini", "1"]).failed().contains("as in `mine.ini:short`"));
    std::fs::remove_file(folder.path("mine.ini")).unwrap();
    for name in ["packed.rhai", "packed-child.rhai"] {
        assert_eq!(folder.run(&["perft", name, "1"]).ok(), "12\n", "{name}");
    }
    assert!(folder.repl("open game.pgn\nfen\n").ok().contains("4P3"));
}

#[test]
fn a_file_saved_on_windows_gives_the_same_script() {
    let (plain, windows) = (folder(), Folder::new());
    let text = format!("\u{feff}{}", GAMES.replace('\n', "\r\n"));
    windows.write("mine.ini", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    for folder in [&plain, &windows] {
        folder.run(&["import", "mine.ini"]).ok();
    }
    assert_eq!(plain.read("short.rhai"), windows.read("short.rhai"));
}
