//! `learn`, `solve` and `analyse`, and the commands that use what is learnt.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Folder, Run, heterodox, root};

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
    let learnt = learn(&Folder::new(), &["--games", "600"]);
    let [rook, wazir] = [0, 1].map(|index| &learnt["pieces"][index]);
    assert!(rook["guess"].as_i64() > wazir["guess"].as_i64());
    assert!(rook["value"].as_i64() < wazir["value"].as_i64(), "{learnt}");
    assert!(learnt["score"]["low"].as_f64() > Some(0.5) && learnt["used"] == true, "{learnt}");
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

/// The name under which `TITHE` is stored.
const KEY: &str = "7533583b5099a84c584ff2af927e4f8b85e9a84eb796fd88bffd073d496f386e";
const INHERITED: &str = ".state/learnt/0123456789abcdef.json";

fn released(name: &str) -> Value {
    serde_json::from_slice(&fs::read(root().join("tests/released").join(name)).unwrap()).unwrap()
}

fn folder_with(name: &str, learnt: &Value) -> Folder {
    let folder = Folder::new();
    folder.write("tithe.rhai", TITHE).write(name, learnt.to_string());
    folder
}

fn own_file() -> String {
    format!(".state/learnt/{KEY}.json")
}

fn playtest(folder: &Folder, flags: &str) -> Run {
    let line = format!("playtest tithe.rhai --white level=1 --black level=1 {flags}");
    folder.run(&line.split_whitespace().collect::<Vec<_>>())
}

/// The games behind the weights that a playtest uses.
fn in_use(folder: &Folder) -> Option<u64> {
    let text = playtest(folder, "--games 1").ok().replace('\n', " ");
    text.split_once("after learning from ")?.1.split(' ').next()?.parse().ok()
}

#[test]
fn a_stored_file_is_used_whatever_the_comments_say() {
    let folder = folder_with(&own_file(), &released("4/learnt.json"));
    assert_eq!(in_use(&folder), Some(600));
    folder.write("tithe.rhai", format!("//! Taxes: a new title.\n{TITHE}// The end."));
    assert_eq!(in_use(&folder), Some(600));
}

#[test]
fn a_stored_file_with_pairs_is_used_unless_they_are_damaged() {
    let mut stored = released("4/learnt-pairs.json");
    assert_eq!(in_use(&folder_with(&own_file(), &stored)), Some(700));
    stored["network"]["pairs"]["side 1 piece R, side 2 piece W"] = json!("AAAA");
    let error =
        playtest(&folder_with(&own_file(), &stored), "--games 1").failed().replace('\n', " ");
    assert!(
        error.contains("side 1 piece R, side 2 piece W") && error.contains("81 rows"),
        "{error}"
    );
}

#[test]
fn after_an_edit_learning_starts_from_what_was_learnt_before() {
    let folder = folder_with(&own_file(), &released("4/learnt.json"));
    folder.write("tithe.rhai", TITHE.replace("== 20", "== 22"));
    let run = folder.run(&["learn", "tithe.rhai", "--games", "2", "--json"]);
    assert!(run.err.contains("Starting from what was learnt for tithe"), "{}", run.err);
    let learnt = run.json().remove(0);
    assert_eq!([&learnt["games"], &learnt["used"]], [&json!(2), &json!(true)]);

    folder.write("tithe.rhai", TITHE.replace("== 20", "== 18"));
    assert_eq!(in_use(&folder), Some(400));
}

#[test]
fn the_linear_weights_of_versions_1_and_2_are_gone_on_from() {
    let old = released("2/learnt.json");
    for (name, stored) in [(INHERITED, &old), (&own_file(), &released("3/learnt.json"))] {
        let learnt = learn(&folder_with(name, stored), &["--games", "2"]);
        let [rook, wazir] = [0, 1].map(|index| learnt["pieces"][index]["value"].as_i64());
        assert!(learnt["games"] == 202 && learnt["used"] == true && rook < wazir, "{learnt}");
        assert_eq!(in_use(&folder_with(name, stored)), Some(600));
    }
    let folder = folder_with(INHERITED, &old);
    learn(&folder, &["--games", "1"]);
    assert_eq!(folder.read(INHERITED), old.to_string());

    for (key, value) in [("title", json!("other")), ("weights", json!({ "material": [[1, 1]] }))] {
        let mut unfit = old.clone();
        unfit[key] = value;
        assert_eq!(learn(&folder_with(INHERITED, &unfit), &["--games", "1"])["games"], 1);
    }
}

#[test]
fn a_network_stays_in_use_until_another_beats_it() {
    let mut stored = released("4/learnt.json");
    stored["games"] = json!(4);
    let folder = folder_with(&own_file(), &stored);
    let learnt = learn(&folder, &["--games", "2"]);
    assert_eq!([&learnt["games"], &learnt["used"]], [&json!(6), &json!(false)]);
    assert_eq!(in_use(&folder), Some(600));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_work_and_brings_no_weights_into_use() {
    let mut lost = released("4/learnt.json");
    (lost["used"], lost["trial"]) = (Value::Null, json!([300, 0, 700]));
    let folder = folder_with(&own_file(), &lost);
    let before = folder.read(&own_file());
    let mut command =
        folder.command(&["learn", "tithe.rhai", "--games", "9999999", "--threads", "1"]);
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    while folder.read(&own_file()) == before && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let kill = format!("kill -INT {}", child.id());
    std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let kept: Value = serde_json::from_str(&folder.read(&own_file())).unwrap();
    assert!(kept["games"].as_u64() > lost["games"].as_u64());
    assert_eq!(in_use(&folder), None);
}

#[test]
fn runs_that_learn_at_once_add_up() {
    let folder = Folder::new();
    folder.write("tithe.rhai", TITHE);
    let start = |games| {
        let mut command = folder.command(&["learn", "tithe.rhai", "--games", games]);
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    for mut child in ["5", "7", "9"].map(start) {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(learn(&folder, &["--games", "1"])["games"], 22);
}

#[test]
fn a_run_resumes_with_the_weights_that_it_began_with() {
    let folder = folder_with(&own_file(), &released("4/learnt.json"));
    let whole = playtest(&folder, "--games 6").ok();
    playtest(&folder, "--games 3 --out run.jsonl").ok();
    fs::remove_dir_all(folder.path(".state")).unwrap();
    assert_eq!(playtest(&folder, "--games 6 --out run.jsonl").ok(), whole);
    for flag in ["--no-learning", "--learn 3"] {
        let error = playtest(&folder, &format!("--games 6 --out run.jsonl {flag}")).failed();
        assert!(error.contains("another learnt"), "{error}");
    }
}

#[test]
fn a_comparison_learns_replicates_and_leaves_stored_weights_aside() {
    let folder = folder_with(&own_file(), &released("4/learnt.json"));
    let values = |flags: &str| {
        let line = format!("values tithe.rhai --player level=1 {flags}");
        folder.run(&line.split_whitespace().collect::<Vec<_>>())
    };
    let short = values("--games 4");
    assert!(short.err.contains("--learn N") && !short.ok().contains("had learnt"));

    values("--games 8 --learn 24 --out run.jsonl").ok();
    let header: Value =
        serde_json::from_str(folder.read("run.jsonl").lines().next().unwrap()).unwrap();
    let replicates = header["plan"]["learnt"][0].as_array().unwrap();
    let distinct: std::collections::BTreeSet<_> = replicates.iter().map(Value::to_string).collect();
    assert_eq!(distinct.len(), 8);
    let resumed = values("--games 16 --learn 24 --out run.jsonl");
    assert!(!resumed.err.contains("learn the game first"), "{}", resumed.err);
    assert_eq!(resumed.ok(), folder.run(&["report", "run.jsonl"]).ok());
}

#[test]
fn a_state_folder_that_cannot_be_written_stops_no_playtest() {
    let folder = folder_with(INHERITED, &released("2/learnt.json"));
    // Unlike a lack of permission, this also stops the superuser.
    fs::create_dir(folder.path(&own_file()).with_extension("lock")).unwrap();
    let run = playtest(&folder, "--games 1");
    assert!(run.err.contains("this run only") && run.ok().contains("had learnt"));
    assert!(folder.run(&["learn", "tithe.rhai"]).failed().contains("cannot write"));
}

#[test]
fn a_broken_file_is_named_with_its_fault_but_a_test_never_reads_one() {
    let folder = Folder::new();
    let path = file(&learn(&folder, &["--games", "1"]));
    let with = |weights: &str| {
        format!(
            r#"{{"heterodox_learnt":2,"title":"","games":1,"trial":null,"weights":{{{weights}}}}}"#
        )
    };
    for (text, cause) in [
        ("{\n\"heterodox_le".into(), "line 2"),
        (r#"{"heterodox_learnt":4}"#.into(), "version 4"),
        (
            folder.read(path.to_str().unwrap()).replace(r#""output":""#, r#""output":"AAAA"#),
            "`output` does not hold",
        ),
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

/// The hider picks a file while it is in sight, and stays on it once the seeker has left the first rank.
const HIDE_AND_SEEK: &str = r#"
game.board(8, 4);
game.piece("S", "seeker", "mR");
game.piece("H", "hider", "mR");
game.put("S", "a1", "white");
game.put("H", "a4", "black");
game.forbid("stay", moving("H") & !from("a4") & !to(same_file(origin())));
game.hide("dark", when(none(own("S") & rank(1)), enemy("H")));
game.win("found", moving("S") & from("b2") & to(same_file(enemy())));
game.lose("missed", moving("S") & from("b2"));
"#;

#[test]
fn wherever_the_engine_plays_it_remembers_what_it_has_seen() {
    let folder = Folder::new();
    folder.write("seek.rhai", HIDE_AND_SEEK);
    for file in ["c", "e", "h"] {
        let moves = format!("a1b1 a4{file}4 b1b2 {file}4{file}3");
        let flags = ["--quick", "--json", "--games", "4", "--opening", "0", "--moves", &moves];
        let report = folder.run(&[&["playtest", "seek.rhai"], &flags[..]].concat()).json();
        assert_eq!(report[report.len() - 1]["arms"][0]["white_score"]["value"], 1.0, "{moves}");

        let shown =
            folder.repl(&format!("load seek.rhai\n{}\ngo\n", moves.replace(' ', "\n"))).ok();
        assert!(shown.contains("1-0"), "{shown}");

        let mut game = heterodox::Game::from_script("seek", HIDE_AND_SEEK, &[], 0).unwrap();
        moves.split(' ').for_each(|action| game.play(action).unwrap());
        assert_eq!(game.suggest(2000).unwrap(), format!("b2{file}2"));
    }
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
