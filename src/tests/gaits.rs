//! Pieces whose moves have several legs, in play.

use super::{load, play};
use crate::notation::{fen, san};

/// Chess with a further piece, X.
fn with_x(gait: &str, settings: &str) -> String {
    format!(r#"game.extend("chess"); game.piece("X", "stranger", "{gait}", #{{ {settings} }});"#)
}

/// The ids that begin with a text, after some moves.
fn ids(script: &str, start: &str, moves: &str, from: &str) -> String {
    let game = play(&load(script), start, moves);
    let mut ids = game.now().sorted_ids(game.now().actions());
    assert_eq!(ids, game.now().reference_ids().unwrap());
    ids.retain(|id| id.starts_with(from));
    ids.join(" ")
}

fn fen_after(script: &str, start: &str, moves: &str) -> String {
    fen::write(play(&load(script), start, moves).now().position()).unwrap()
}

#[test]
fn a_griffon_gives_check_round_its_corner_and_pins_there() {
    let griffon = with_x("[F?R]", "");
    assert_eq!(ids(&griffon, "4k3/r7/8/8/8/8/3X4/K7 b", "", "a7"), "a7e7");
    assert_eq!(ids(&griffon, "4k3/4r3/8/8/8/8/3X4/K7 b", "", "e7"), "e7e3 e7e4 e7e5 e7e6");
}

#[test]
fn a_locust_checks_only_while_the_square_behind_is_empty() {
    let locust = with_x("[cQ-mK]", "");
    assert_eq!(ids(&locust, "r7/4k3/8/8/8/8/4X3/7K b", "", "a8"), "a8e8");
    assert_eq!(ids(&locust, "4r3/4k3/8/8/8/8/4X3/7K b", "", "e8"), "");
}

#[test]
fn a_lion_names_the_square_on_its_way_only_if_it_captures_there() {
    let (lion, start) = (with_x("KNADcaKcabKmabK", ""), "7k/8/8/8/8/1n6/1p6/X6K w");
    assert_eq!(
        ids(&lion, start, "", "a1b2"),
        "a1b2 a1b2a1 a1b2a2 a1b2a3 a1b2b1 a1b2b3 a1b2c1 a1b2c2 a1b2c3"
    );
    assert!(fen_after(&lion, start, "a1b2b3").starts_with("7k/8/8/8/8/1X6/8/7K b"));
    assert!(fen_after(&lion, start, "a1b2a1").starts_with("7k/8/8/8/8/1n6/8/X6K b"));
    let game = play(&load(&lion), start, "");
    for (id, text) in
        [("a1b2", "Xxb2"), ("a1b2b3", "Xxb2xb3"), ("a1b2a1", "Xxb2-a1"), ("pass", "pass")]
    {
        assert_eq!(san::write(game.now(), game.now().find(id).unwrap()).unwrap(), text);
    }
}

#[test]
fn there_is_one_pass_however_many_pieces_could_make_it() {
    let (script, start) = (with_x("mabK", ""), "7k/8/8/8/8/8/8/X2X3K w");
    assert_eq!(ids(&script, start, "", ""), "h1g1 h1g2 h1h2 pass");
    assert!(fen_after(&script, start, "pass").starts_with("7k/8/8/8/8/8/8/X2X3K b"));
}

#[test]
fn a_chain_may_stop_early_or_has_to_go_on() {
    let start = "7k/8/8/8/3p4/8/1p6/X6K w";
    assert_eq!(ids(&with_x("[cF-mF]", r#"chain: "may""#), start, "", "a1"), "a1c3 a1c3e5");
    assert_eq!(ids(&with_x("[cF-mF]", r#"chain: "must""#), start, "", "a1"), "a1c3e5");
}

#[test]
fn a_chain_gives_check_with_any_of_its_jumps() {
    let script = with_x("[cF-mF]", r#"chain: "may""#);
    assert_eq!(ids(&script, "4r3/8/8/8/3k4/8/1p6/X6K b", "", "e8"), "e8e5");
}

#[test]
fn a_first_move_is_lost_for_good() {
    let script = r#"game.extend("chess"); game.piece("N", "knight", "N iC");"#;
    assert_eq!(ids(script, "", "", "b1"), "b1a3 b1a4 b1c3 b1c4");
    assert_eq!(ids(script, "", "Nc3 a6 Nb1 a5", "b1"), "b1a3 b1c3");
    let back_home = fen_after(script, "", "Nc3 a6 Nb1 a5");
    assert_eq!(ids(script, &back_home, "", "b1"), "b1a3 b1c3");
    let replaced = format!(
        r#"{script}
        game.piece("N", "knight", "N");"#
    );
    assert_eq!(ids(&replaced, "", "", "b1"), "b1a3 b1c3");
}

#[test]
fn a_pawn_written_in_betza_takes_and_is_taken_en_passant() {
    let script = r#"game.extend("chess"); game.piece("S", "soldier", "fmWfceFifmnD"); game.put("S", "d2 e2");"#;
    assert_eq!(ids(script, "", "Se4 a6 Se5 Sd5", "e5"), "e5d6 e5e6");
    assert_eq!(ids(script, "", "Se4 a6 Se5 f5", "e5"), "e5e6 e5f6");
    assert_eq!(ids(script, "", "c4 a6 c5 Sd5", "c5"), "c5c6 c5d6");
}

#[test]
fn a_letter_with_a_prime_is_a_kind_of_its_own() {
    let script = r#"game.extend("chess"); game.piece("N'", "nightrider"); game.put("N'", "g1");
        game.transform("promotion", #{ piece: "P", into: "NN'", must: to(rank(-1)) });"#;
    assert!(
        fen_after(script, "", "N'f3")
            .starts_with("rnbqkbn'r/pppppppp/8/8/8/5N'2/PPPPPPPP/RNBQKB1R b")
    );
    assert_eq!(ids(script, "7k/P7/8/8/8/8/8/K7 w", "", "a7"), "a7a8n a7a8n'");
    assert!(fen_after(script, "7k/P7/8/8/8/8/8/K7 w", "a8=N’").starts_with("N'6k"));
}
