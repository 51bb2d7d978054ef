//! `learn`, `solve` and `analyse`, and the commands that use what is learnt.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::support::{Folder, heterodox, root};

/// The engine's first guess is that the better piece is the rook. Only play shows that it is the
/// wazir, which scores for its side on every turn.
const TITHE: &str = r#"
game.board(5, 5);
game.piece("R", "rook", "R2");
game.piece("W", "wazir", "W");
game.armies(["RWRWR"]);
game.variable("turns", #{ per_side: true });
game.variable("tithe", #{ per_side: true });
game.on("turn end", "tithe", [add("turns", 1), add("tithe", count(own("W")))]);
game.win("richer", variable("turns") + opponent(variable("turns")) == 20 & variable("tithe") > opponent(variable("tithe")));
game.draw("time", variable("turns") + opponent(variable("turns")) == 20);
"#;

fn learn(folder: &Folder, flags: &[&str]) -> Value {
    folder.write("tithe.rhai", TITHE);
    folder.run(&[&["learn", "tithe.rhai", "--json"], flags].concat()).json().remove(0)
}

fn file(learnt: &Value) -> PathBuf {
    learnt["file"].as_str().unwrap().into()
}

#[test]
fn learning_finds_out_what_the_gaits_do_not_show() {
    let learnt = learn(&Folder::new(), &["--games", "200"]);
    let [rook, wazir] = [0, 1].map(|index| &learnt["pieces"][index]);
    assert!(rook["guess"].as_i64() > wazir["guess"].as_i64());
    assert!(rook["value"].as_i64() < wazir["value"].as_i64(), "{learnt}");
    assert!(learnt["score"]["value"].as_f64() > Some(0.5), "{learnt}");
}

#[test]
fn learning_is_repeatable_on_any_threads_and_goes_on_where_it_stopped() {
    let folder = Folder::new();
    let stored = |flags: &[&str]| {
        fs::read(file(&learn(&folder, &[&["--games", "30", "--afresh"], flags].concat()))).unwrap()
    };
    let first = stored(&["--threads", "1"]);
    assert_eq!(first, stored(&["--threads", "3"]));
    assert_ne!(first, stored(&["--seed", "1"]));
    assert_eq!(learn(&folder, &["--games", "2"])["games"], 32);
}

#[test]
fn a_stored_file_is_used_until_the_rules_change() {
    let folder = Folder::new();
    let path = file(&learn(&folder, &["--games", "1"]));
    fs::copy(root().join("tests/released/2/learnt.json"), path).unwrap();
    let playtest = |flags: &[&str]| {
        folder.run(
            &[
                &[
                    "playtest",
                    "tithe.rhai",
                    "--games",
                    "2",
                    "--white",
                    "level=1",
                    "--black",
                    "level=1",
                ],
                flags,
            ]
            .concat(),
        )
    };
    let run = playtest(&["--out", "run.jsonl"]);
    assert!(run.err.contains("has learnt these rules from 200 games"), "{run:?}");
    assert!(run.ok().contains("had learnt"));
    assert!(playtest(&["--out", "run.jsonl", "--no-learning"]).failed().contains("another learnt"));

    folder.write("tithe.rhai", TITHE.replace("== 20", "== 22"));
    assert!(!playtest(&[]).ok().contains("had learnt"));
}

#[test]
fn a_broken_file_is_named_with_its_fault_but_a_test_never_reads_one() {
    let folder = Folder::new();
    let path = file(&learn(&folder, &["--games", "1"]));
    let with = |weights: &str| {
        format!(
            r#"{{"heterodox_learnt":1,"title":"","games":1,"trial":null,"weights":{{{weights}}}}}"#
        )
    };
    for (text, cause) in [
        ("{\n\"heterodox_le".into(), "line 2"),
        (r#"{"heterodox_learnt":2}"#.into(), "version 2"),
        (with(r#""luck":[]"#), "no term `luck`"),
        (with(r#""material":[[1,1]]"#), "has 1 weights, and needs 2"),
        (with(r#""material":[[1,1],[2000000000,0]]"#), "beyond"),
    ] {
        fs::write(&path, text).unwrap();
        let error = folder.run(&["playtest", "tithe.rhai", "--games", "1"]).failed();
        assert!(error.contains(cause) && error.contains(path.to_str().unwrap()), "{error}");
    }
    assert!(folder.repl("load tithe.rhai\ngo\n").err.contains("learnt file"));
    folder.write("tithe.test", "load tithe.rhai\ngo 1\n");
    assert!(!folder.run(&["test", "tithe.test"]).err.contains("learnt file"));
    assert_eq!(learn(&folder, &["--games", "1", "--afresh"])["games"], 1);
}

fn solve(variant: &str, fen: &str, moves: &str) -> String {
    heterodox(&["solve", variant, "--fen", fen, "--mate", moves]).ok()
}

#[test]
fn solve_lists_every_solution_and_no_other() {
    let morphy = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";
    assert_eq!([solve("chess", morphy, "1"), solve("chess", morphy, "2")], ["", "a1a6\n"]);
    assert_eq!(solve("chess", "7k/8/6K1/8/8/8/8/RR6 w - - 0 1", "1"), "a1a8\nb1b8\n");
    assert_eq!(solve("chess", "r7/8/8/8/8/6k1/8/7K b - - 0 1", "1"), "a8a1\n");
}

#[test]
fn solve_goes_by_the_endings_of_the_game() {
    let stalemate = "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1";
    assert_eq!(solve("chess", stalemate, "1"), "f1f8\n");
    let folder = Folder::new();
    folder.write("stuck.rhai", r#"game.extend("chess"); game.lose("stalemate", stuck());"#);
    let found = folder.run(&["solve", "stuck.rhai", "--fen", stalemate, "--mate", "1"]).ok();
    assert_eq!(found, "f1c4\nf1f7\nf1f8\n");
    assert_eq!(solve("king-of-the-hill", "7k/8/8/8/8/8/1K6/8 w - - 0 1", "2"), "b2c3\n");
    assert!(heterodox(&["solve", "four-player", "--mate", "1"]).failed().contains("two sides"));
    assert!(heterodox(&["solve", "chess+kungfu", "--mate", "1"]).failed().contains("at once"));
}

#[test]
fn analyse_marks_a_blunder_and_names_a_better_move() {
    let folder = Folder::new();
    folder.write("game.pgn", "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n");
    let lines = folder.run(&["analyse", "game.pgn", "--player", "level=3", "--json"]).json();
    let blunders = lines.iter().filter(|it| it["mark"] == "blunder");
    assert_eq!(blunders.map(|it| &it["action"]).collect::<Vec<_>>(), ["g8f6"]);
    assert!(lines[5]["score"]["loses_in"] == 2 && lines[5]["better"].is_string());
    assert!(folder.run(&["analyse", "game.pgn", "--game", "2"]).failed().contains("no game 2"));
}
