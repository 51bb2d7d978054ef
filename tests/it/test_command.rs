//! `heterodox test`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::Folder;

const TEST: &str = "# The king's knight\nload rules/mine.rhai\nactions g1\n\n[1,\n\t2].len()\n";
const SNAPSHOT: &str = "---
description: heterodox test format 1
---
> load rules/mine.rhai
> actions g1
g1f3 g1h3
> [1,
>     2].len()
2
";
const WITH_CAMELS: &str = r#"game.extend("chess"); game.piece("N", "camel", "C");"#;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("game/rules/mine.rhai", r#"game.extend("chess");"#).write("game/one.test", TEST);
    folder
}

#[test]
fn a_new_test_fails_until_it_is_accepted() {
    let folder = folder();
    let run = folder.run(&["test"]);
    assert!(run.out.contains("+ g1f3 g1h3") && run.failed().contains("--accept"));
    assert!(!folder.path("game/one.snap").exists());
    folder.run(&["test", "--accept"]).ok();
    assert_eq!(folder.read("game/one.snap"), SNAPSHOT);
    let verdicts = folder.run(&["test", "game/one.test", "--json"]).json();
    assert_eq!(verdicts, [serde_json::json!({ "test": "game/one.test", "status": "passed" })]);
}

#[test]
fn a_difference_is_shown_under_the_line_that_caused_it() {
    let folder = folder();
    folder.write("game/one.snap", SNAPSHOT).write("game/rules/mine.rhai", WITH_CAMELS);
    let run = folder.run(&["test", "game"]);
    assert_eq!(run.code, Some(1));
    insta::assert_snapshot!(run.out.replace(std::path::MAIN_SEPARATOR, "/"), @r"
    differs game/one.test
    game/one.test:3
      > actions g1
    - g1f3 g1h3
    + g1f4 g1h4

    1 test: 1 differs
    ");
}

#[test]
fn a_failed_line_cannot_be_accepted() {
    let folder = Folder::new();
    for (line, cause) in [("expect illegal e5", "is legal here"), ("save game", "cannot write")] {
        folder.write("bad.test", format!("e4\n{line}\n"));
        let errors = folder.run(&["test", "--accept"]).failed();
        assert!(errors.contains("bad.test:2") && errors.contains(cause), "{errors}");
        assert!(!folder.path("bad.snap").exists() && !folder.path("game.pgn").exists());
    }
}

#[test]
fn tests_and_snapshots_may_be_saved_by_any_editor() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', " \r\n"));
    let utf16 = |text: &str| windows(text).encode_utf16().flat_map(u16::to_be_bytes).collect();
    let forms = |text: &str| -> [Vec<u8>; 3] {
        [windows(text).into(), utf16(text), text.trim_end().into()]
    };
    for (test, snapshot) in forms(TEST).into_iter().zip(forms(SNAPSHOT)) {
        let folder = folder();
        folder.write("game/one.test", test).write("game/one.snap", snapshot);
        assert_eq!(folder.run(&["test"]).ok(), "1 test: 1 passed\n");
    }
}

#[test]
fn a_later_format_and_a_lack_of_tests_are_failures() {
    let folder = folder();
    folder.write("game/one.snap", SNAPSHOT.replace("format 1", "format 2"));
    assert!(folder.run(&["test", "--accept"]).failed().contains("a later release"));
    assert!(folder.run(&["test", "game/rules"]).failed().contains("no .test files"));
    assert!(folder.run(&["test", "missing.test"]).failed().contains("no such file"));
    folder.write("game/one.snap", "");
    assert!(folder.run(&["test"]).out.contains("1 differs"));
}

#[test]
fn watching_runs_again_when_a_script_is_saved() {
    let folder = folder();
    folder.write("game/one.snap", SNAPSHOT);
    let mut command = folder.command(&["test", "--watch", "--json"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut verdicts = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let first = verdicts.next();
    folder.write("game/rules/mine.rhai", WITH_CAMELS);
    let second = verdicts.next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first.unwrap().contains("passed") && second.unwrap().contains("differs"));
}
