//! `solve` and `endgame`, at the command line and in the REPL. The library's tests hold their answers to brute force.

use serde_json::json;

use crate::support::{Folder, heterodox};

const HEXAPAWN: &str = r#"game.board(3, 3); game.piece("P", "pawn", "fmWfcF"); game.armies(["PPP"]);
game.win("goal", reaches("P", rank(-1))); game.lose("no move", stuck());"#;
const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";

fn problem(fen: &str, stipulation: &str) -> String {
    heterodox(&["solve", "chess", "--fen", fen, "--stipulation", stipulation]).ok()
}

#[test]
fn solutions_are_written_as_problemists_write_them() {
    let threats = problem("8/8/8/8/8/2K5/7R/1k6 w - - 0 1", "#3");
    let variations = "1.Rh4! threat: 2.Ra4 Kc1 3.Ra1#\n    1...Ka1 2.Kc2 (or Kb3) threat: 3.Ra4#\n";
    assert!(threats.contains(variations), "{threats}");
    assert_eq!(
        problem("6K1/7P/4P3/3p3k/7N/8/8/4r3 w - - 0 1", "h=2"),
        "1.Kh8 Rxe6 2.Ng6 Rxg6=\n1.Ng6 Rxe6 2.Kh8 Rxg6=\nh=2 has 2 solutions.\n"
    );
    let short = problem("k7/8/1K6/8/8/8/8/7R w - - 0 1", "ser-#2");
    assert!(
        short.starts_with("1.Rh8#\n1.") && short.ends_with("1 of them in fewer moves.\n"),
        "{short}"
    );
}

#[test]
fn a_problem_goes_on_where_a_game_is_drawn_for_want_of_material() {
    assert_eq!(problem("k7/8/1K6/8/8/8/8/2B5 w - - 0 1", "=1"), "1.Bf4=!\n=1 has 1 solution.\n");
}

#[test]
fn a_small_game_has_the_same_proof_on_any_number_of_threads() {
    let folder = Folder::new();
    folder.write("g.rhai", HEXAPAWN);
    let solve =
        |threads| folder.run(&["solve", "g.rhai", "--exact", "--json", "--threads", threads]);
    let proof = solve("1").json();
    assert_eq!([&proof[0]["result"], &proof[0]["moves"]], [&json!("0-1"), &json!(3)]);
    assert_eq!(solve("3").json(), proof);
    assert!(heterodox(&["solve", "chess", "--exact"]).failed().contains("too large"));
}

#[test]
fn the_rule_sheet_says_whether_a_new_piece_can_mate() {
    let folder = Folder::new();
    folder.write(
        "g.rhai",
        r#"game.extend("gardner"); game.piece("N", "camel"); game.piece("B", "amazon");"#,
    );
    let sheet = folder.run(&["rules", "g.rhai", "--html"]).ok();
    let notes = ["it cannot force mate.", "it can force mate, in 2 moves at most."];
    assert_eq!(notes.map(|note| sheet.matches(note).count()), [1, 1], "{sheet}");
}

#[test]
fn the_repl_solves_its_position() {
    let printed =
        Folder::new().repl(&format!("fen {MORPHY}\nsolve #2 # Morphy\nsolve =1\nsolve\n")).ok();
    for expected in ["1.Ra6! zugzwang", "=1 has no solution", "white wins in 2 moves"] {
        assert!(printed.contains(expected), "{printed}");
    }
}

#[test]
fn an_endgame_is_practised_against_the_longest_defence() {
    let lines = format!("load gardner\npractise KR-K\n{}", "go 5\n".repeat(9));
    let folder = Folder::new();
    assert!(!folder.repl(&lines).ok().contains("checkmate"));
    assert!(folder.repl(&format!("{lines}go 5\n")).ok().contains("checkmate"));
}
