//! The frame of the command line, and `list`, `actions` and `perft`.

use serde_json::json;

use crate::support::heterodox;

#[test]
fn bad_usage_exits_with_2_and_bad_input_with_1() {
    assert_eq!(heterodox(&["actions"]).code, Some(2));
    assert_eq!(heterodox(&["frobnicate"]).code, Some(2));
    let run = heterodox(&["actions", "no-such-game", "--json"]);
    assert_eq!(run.out, "");
    assert!(run.failed().contains("no-such-game"));
}

#[test]
fn completions_name_the_commands_and_their_flags() {
    let script = heterodox(&["completions", "bash"]).ok();
    assert!(script.contains("actions") && script.contains("--each"));
}

#[test]
fn list_gives_variants_and_modifiers() {
    let rows = heterodox(&["list", "--json"]).json();
    let kind = |name: &str| rows.iter().find(|row| row["name"] == name).unwrap()["kind"].clone();
    assert_eq!((kind("chess"), kind("alice")), (json!("variant"), json!("modifier")));
    assert!(rows.iter().all(|row| row["summary"] != ""));
    assert!(heterodox(&["list"]).ok().contains("  +atomic  "));
}

#[test]
fn actions_are_listed_for_each_position_up_to_the_end() {
    let moves = "1. f3 e7e5 2. g4 Qh4#";
    let rows = heterodox(&["actions", "chess", "--moves", moves, "--each", "--json"]).json();
    assert_eq!(
        (rows.len(), &rows[1]["turn"], &rows[1]["result"]),
        (5, &json!("black"), &json!("*"))
    );
    assert_eq!(rows[0]["actions"].as_array().unwrap()[..3], ["a2a3", "a2a4", "b1a3"]);
    let fen = "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3";
    assert_eq!(rows[4], json!({ "turn": null, "result": "0-1", "fen": fen, "actions": [] }));
    assert_eq!(heterodox(&["actions", "chess", "--fen", fen]).ok(), "");
}

#[test]
fn moves_go_on_past_a_counted_draw() {
    let moves = "Nf3 Nf6 Ng1 Ng8 ".repeat(2);
    let result = |moves: &str| {
        heterodox(&["actions", "chess", "--json", "--moves", moves]).json()[0]["result"].clone()
    };
    assert_eq!((result(&moves), result(&format!("{moves} e4"))), (json!("1/2-1/2"), json!("*")));
}

#[test]
fn perft_divides_its_count_the_same_on_any_number_of_threads() {
    let divided =
        |threads| heterodox(&["perft", "chess", "3", "--divide", "--threads", threads]).ok();
    let counts = divided("1");
    assert!(counts.starts_with("a2a3 380\n") && counts.ends_with("\n8902\n"), "{counts}");
    assert_eq!(counts, divided("3"));
    assert_eq!(heterodox(&["perft", "chess", "0", "--divide"]).ok(), "1\n");
    assert_eq!(heterodox(&["perft", "chess", "1", "--threads", "0"]).code, Some(2));
}

#[test]
fn a_sides_view_tells_nothing_of_the_opponent_and_starts_no_game() {
    let args = ["actions", "chess+fog", "--moves", "Nf3", "--as", "white", "--json"];
    let seen = heterodox(&args).json().remove(0);
    let fen = "????????/????????/????????/????1?1?/5?2/5N2/PPPPPPPP/RNBQKB1R b KQ - 0 1";
    assert_eq!((&seen["fen"], &seen["actions"]), (&fen.into(), &json!([])));
    let refusal = heterodox(&["actions", "chess+fog", "--fen", fen]).failed();
    assert!(refusal.contains("only what one side sees"), "{refusal}");
}
