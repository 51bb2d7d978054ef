//! `heterodox share`, and links wherever a variant can stand.

use std::fs;

use crate::support::{Folder, heterodox, root};

#[test]
fn a_link_stands_for_its_rules_and_its_game() {
    let (home, abroad) = (Folder::new(), Folder::new());
    home.write("mine.rhai", "game.extend(\"parent.rhai\");");
    home.write("parent.rhai", "game.extend(\"chess\"); game.piece(\"N\", \"camel\");");
    for game in ["mine.rhai", "mine.rhai+atomic", "chess960"] {
        let begun = [game, "--seed", "7", "--moves", "e2e4 e7e5"];
        let link = home
            .run(&[&["share"], &begun[..], &["--studio", "http://127.0.0.1/a+b/"]].concat())
            .ok();
        let link = link.trim();
        assert!(link.starts_with("http://127.0.0.1/a+b/#v1."));
        let expected = home.run(&[&["actions"], &begun[..]].concat()).ok();
        assert_eq!(abroad.run(&["actions", link]).ok(), expected);
        let start = |folder: &Folder, game| folder.run(&["perft", game, "2", "--seed", "7"]).ok();
        assert_eq!(start(&abroad, link), start(&home, game));
        assert!(abroad.repl(&format!("load {link}\nmoves\n")).ok().contains("e4 e5"));
        abroad.run(&["check", link, "--games", "1"]).ok();
    }
}

#[test]
fn a_script_of_ones_own_can_start_from_a_link() {
    let folder = Folder::new();
    let script = "//! Mine: a test.\ngame.extend(\"chess\");\n";
    let link = folder.write("mine.rhai", script).run(&["share", "mine.rhai"]).ok();
    folder.run(&["new", "copy", "--from", link.trim()]).ok();
    assert_eq!(folder.read("copy.rhai"), script);
    assert!(folder.run(&["rules", &link[..link.len() - 9]]).failed().contains("cut short"));
}

#[test]
fn a_released_link_opens() {
    let link = fs::read_to_string(root().join("tests/released/2/link.txt")).unwrap();
    let board = heterodox(&["svg", link.trim()]).ok();
    assert!(board.contains(r#"data-piece="c3""#) && board.contains("data:image/svg+xml;base64,"));
}

#[test]
fn a_shared_game_has_a_fresh_seed() {
    let link = || heterodox(&["share", "chess960"]).ok();
    let first = link();
    assert!((0..3).any(|_| link() != first));
}
