//! A user's script on its way from `new` to a friend's machine.

mod controls;
mod limits;

use std::fs;

use crate::support::Folder;

#[test]
fn a_new_variant_passes_its_test_and_each_idea_in_it_works() {
    let folder = Folder::new();
    folder.run(&["new", "my-game"]).ok();
    folder.run(&["test"]).ok();
    assert!(folder.run(&["rules", "my-game.rhai"]).ok().contains("My game"));

    let script = folder.read("my-game.rhai");
    folder.write("my-game.rhai", script.replace("// game.", "game."));
    assert!(folder.run(&["actions", "my-game.rhai"]).ok().contains("b1d5"));
    assert_eq!(folder.run(&["test"]).code, Some(1), "the test notices the change");
}

#[test]
fn a_new_variant_can_start_from_any_game() {
    let folder = Folder::new();
    folder.run(&["new", "games/a", "--from", "chess960+atomic", "--set", "pawns_immune=no"]).ok();
    assert!(
        folder
            .read("games/a.rhai")
            .contains(r#"game.extend("chess960+atomic", #{ pawns_immune: false });"#)
    );
    folder.run(&["new", "games/b.rhai", "--from", "games/a.rhai+alice"]).ok();
    for (name, parent) in [("c", "construction"), ("d", "dice-armies"), ("e", "chess+kungfu")] {
        folder.run(&["new", name, "--from", parent]).ok();
    }
    folder.run(&["test"]).ok();
    assert!(folder.run(&["new", "other/f", "--from", "games/a.rhai"]).failed().contains("outside"));
}

#[test]
fn new_never_overwrites_and_leaves_nothing_when_it_fails() {
    let folder = Folder::new();
    folder.write("mine.snap", "precious");
    assert!(folder.run(&["new", "mine"]).failed().contains("mine.snap exists already"));
    folder.run(&["new", "other", "--from", "chesss"]).failed();
    folder.run(&["new", "a+b"]).failed();
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
    assert_eq!(folder.read("mine.snap"), "precious");
}

#[test]
fn a_packed_game_plays_the_same_on_a_machine_that_has_none_of_its_files() {
    let (mine, theirs) = (Folder::new(), Folder::new());
    mine.write("game/lib/gaits.rhai", r#"fn rider() { "NN" }"#)
        .write("game/parent.rhai", r#"game.extend("chess"); game.board(8, game.option("ranks", 8, ""));"#)
        .write("game/child.rhai", r#"import "lib/gaits" as gaits; game.extend("parent.rhai"); game.piece("N", "rider", gaits::rider());"#)
        .write("mods/short.rhai", r#"game.remove("long step");"#);
    let game = ["game/child.rhai+mods/short.rhai+atomic", "--set", "ranks=9"];
    mine.run(&[&["pack", "-o", "packed.rhai"], &game[..]].concat()).ok();
    theirs.write("gift.rhai", mine.read("packed.rhai"));
    let count = mine.run(&[&["perft"], &game[..], &["3", "--divide"]].concat()).ok();
    assert_eq!(theirs.run(&["perft", "gift.rhai", "3", "--divide"]).ok(), count);

    theirs.write("gift.rhai", mine.read("packed.rhai").replace("game.remove", "game.remov"));
    assert!(
        theirs.run(&["actions", "gift.rhai"]).failed().contains(r#"| game.remov("long step");"#)
    );
    assert!(
        mine.run(&["pack", game[0], "-o", "game/parent.rhai"])
            .failed()
            .contains("files to be packed")
    );
}

#[test]
fn a_script_may_be_saved_by_any_editor() {
    let clean = "//! Équipe: a game.\ngame.extend(\"chess\");\nif true {\n    game.piece(\"N\", \"café\", \"NN\");\n}\n";
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let folder = Folder::new();
    let rules = |bytes: &[u8]| folder.write("mine.rhai", bytes).run(&["rules", "mine.rhai"]).ok();
    let expected = rules(clean.as_bytes());
    assert!(expected.contains("Équipe") && expected.contains("café"));
    for bytes in [
        windows.as_bytes().to_vec(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        clean.chars().map(|c| c as u8).collect(),
        clean.replace("    ", "\t").replace('\n', "\r").into_bytes(),
    ] {
        assert_eq!(rules(&bytes), expected);
    }
}

#[test]
fn control_characters_in_a_script_never_reach_the_terminal() {
    let folder = Folder::new();
    let script = "//! Title ESC: summary ESC.\n//! Text ESC\n//! @by ESC\n\
        game.extend(\"chess\"); print(\"ESC\"); game.option(\"o\", \"ESC\", \"ESC\");\n\
        game.piece(\"N\", \"name ESC\", \"N\", #{ glyph: \"\\u009b\" }); game.hands(\"ESC\");\n\
        game.variable(\"v\", #{ label: \"ESC\", start: 1 }); game.forbid(\"rule ESC\", to(\"a3\"));\n\
        game.win(\"end ESC\", reaches(\"P\", \"e4\")); game.win(\"never ESC\", false);\n";
    folder.write("mine.rhai", script.replace("ESC", "\u{1b}]0;\u{7}\u{9b}2J"));
    let commands: [&[&str]; 5] = [
        &["rules", "mine.rhai"],
        &["check", "mine.rhai"],
        &["diff", "mine.rhai", "chess"],
        &["playtest", "mine.rhai", "--games", "2", "--white", "random", "--black", "random"],
        &["new", "child", "--from", "mine.rhai"],
    ];
    let session =
        folder.repl("load mine.rhai\nboard\nwhy a3\nactions\ne4\nboard\ngame.name_of(\"N\")\n");
    for run in commands.map(|args| folder.run(args)).into_iter().chain([session]) {
        let shown = [run.out, run.err].concat();
        assert!(
            shown.contains('␛') && !shown.contains(|c: char| c.is_control() && c != '\n'),
            "{shown:?}"
        );
    }
}

#[test]
fn the_repl_outlives_a_runaway_script_and_keeps_its_game() {
    let folder = Folder::new();
    folder.write("greedy.rhai", "let f = || 0; loop { let g = f; f = || [f, g] }");
    let run = folder.repl(
        "e4\nload greedy.rhai\nfn f() { f() } f()\n\
         game.on(\"after\", \"stall\", moving(\"N\"), |pos| { loop {} })\nNf6\ne5\nfen\n",
    );
    for cause in ["MiB of memory", "call each other", "still running"] {
        assert!(run.err.contains(cause), "{run:?}");
    }
    assert!(run.out.contains("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w"), "{run:?}");
}
