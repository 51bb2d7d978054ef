//! Positions and records as other programs write them, and positions that play cannot reach.

use super::{load, play};
use crate::notation::fen;
use crate::record::SavedGame;

fn rewritten(game: &str, text: &str) -> String {
    let (node, warnings) = fen::read_with_warnings(&load(game).rules, text).unwrap();
    assert_eq!(warnings, [], "{text}");
    fen::write(node.position()).unwrap()
}

fn ids(pgn: &str) -> String {
    SavedGame::parse("game.pgn", pgn).unwrap().game.ids().unwrap().join(" ")
}

#[test]
fn sfen_has_its_hands_in_the_third_field_and_b_for_the_first_player() {
    let kings = "4k4/9/9/9/9/9/9/9/4K4";
    for (sfen, usual) in [
        ("b S2Pb 19", "[SPPb] w - - 0 10"),
        ("w 10p 2", "[pppppppppp] b - - 0 1"),
        ("b -", "[] w - - 0 1"),
        // With six fields it is a FEN, in which `b` is the second player.
        ("b - - 0 1", "[] b - - 0 1"),
    ] {
        assert_eq!(rewritten("shogi", &format!("{kings} {sfen}")), format!("{kings}{usual}"));
    }
    let start = "rbsgk/4p/5/P4/KGSBR";
    assert_eq!(
        rewritten("minishogi", &format!("sfen {start} b - 1")),
        format!("{start}[] w - - 0 1")
    );
}

#[test]
fn xiangqi_reads_horses_elephants_and_red() {
    assert_eq!(
        rewritten("xiangqi", "2e1k2h1/9/9/9/9/9/9/9/9/1HEK5 r - - 0 1"),
        "2b1k2n1/9/9/9/9/9/9/9/9/1NBK5 w - - 0 1"
    );
}

#[test]
fn a_record_may_be_in_any_notation_that_its_game_knows() {
    let xiangqi = "h3e3 h10g8 h1g3 i10h10";
    for (tags, moves, expected) in [
        ("[Variant \"shogi\"]", "7g7f 3c3d 8h2b+ 3a2b B*4e", "c3c4 g7g6 b2h8+ g9h8 B@f5"),
        ("[Variant \"shogi\"]", "P-7f P-3d Bx2b+ Sx2b", "c3c4 g7g6 b2h8+ g9h8"),
        ("[Variant \"shogi\"]", "Pc4 Pg6 Bxh8=H Pa6 Hxi9", "c3c4 g7g6 b2h8+ a7a6 h8i9"),
        ("[Game \"Chinese Chess\"] [Format \"ICCS\"]", "H2-E2 H9-G7 H0-G2 I9-H9", xiangqi),
        ("[Variant \"xiangqi\"]", "h2e2 h9g7 h0g2 i9h9", xiangqi),
        ("[Variant \"xiangqi\"]", "1. C2.5 H8+7 2. H2+3 R9=8", xiangqi),
        ("[Variant \"xiangqi\"]", "Che3 Hg8 Hg3 Rh10", xiangqi),
        ("", "1. e4 -- 2. d4 Z0 3. c4*", "e2e4 -- d2d4 -- c2c4"),
        ("[Variant \"Chess960\"]", "1. e4 e5 2. Nf3 Nc6 3. Bb5", "e2e4 e7e5 g1f3 b8c6 f1b5"),
        ("[Options \"Hash=16\"] [Seed \"top\"] [Event\n\"Club\"]", "1. e4 e5", "e2e4 e7e5"),
    ] {
        assert_eq!(ids(&format!("{tags}\n\n{moves}")), expected, "{moves}");
    }
}

#[test]
fn a_result_that_the_moves_contradict_is_reported() {
    let saved = SavedGame::parse("game.pgn", "1. f3 e5 2. g4 Qh4# 1-0").unwrap();
    assert!(saved.warnings[0].cause().contains("its moves end in 0-1"));
}

#[test]
fn an_impossible_position_draws_a_warning_and_gives_no_impossible_action() {
    for (game, text, cause, impossible) in [
        ("chess", "4k3/8/8/8/8/8/8/R2K3R w KQ - 0 1", "castling rights `KQ`", "d1b1"),
        ("chess", "4k3/8/8/8/8/8/8/4K1R1 w K - 0 1", "castling rights `K`", "e1g1"),
        ("chess", "4k3/8/8/8/8/3Pp3/8/4K3 w - e4 0 1", "en passant", "d3e4"),
        ("chess", "4k3/8/8/8/3Pp3/8/8/4K3 w - e5 0 1", "en passant", "d4e5"),
        ("chess", "4k3/4n3/8/3Pp3/8/8/8/4K3 w - e6 0 1", "en passant", "d5e6"),
        ("chess", "4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", "king on e8 is in check", "e2e8"),
        ("chess", "3P4/1k2K3/8/8/8/8/8/8 w - - 0 1", "pawn on d8", ""),
        ("chess", "4k3/8/8/8/8/8/8/P3K3 w - - 0 1", "pawn on a1", ""),
        ("chess", "8/8/8/8/8/8/8/R3K3 w - - 0 1", "black has no royal piece", ""),
        ("shogi", "P3k4/9/9/9/9/9/9/9/4K4[] w", "pawn on a9", ""),
        ("xiangqi", "4k4/9/9/9/9/9/9/9/9/K8 w", "outside its palace", ""),
    ] {
        let (node, warnings) = fen::read_with_warnings(&load(game).rules, text).unwrap();
        assert!(warnings.iter().any(|it| it.cause().contains(cause)), "{text}: {warnings:?}");
        assert_eq!(node.find(impossible), None, "{text}");
    }
}

#[test]
fn a_record_from_before_an_option_existed_keeps_its_rules() {
    let old = "[Variant \"chess+bandersnatch\"] [Heterodox \"1\"]\n\n1. e4 d5 2. e4d5 d8d5 *";
    let pgn = SavedGame::parse("old.pgn", old).unwrap().to_pgn().unwrap();
    assert!(pgn.contains("turn_back=true"), "{pgn}");

    let variant = load("chess+bandersnatch");
    let game = play(&variant, "", "e4 d5 e4d5");
    let new = SavedGame::new(variant, 0, game).to_pgn().unwrap();
    assert_eq!(SavedGame::parse("new.pgn", &new).unwrap().game.now().find("d8d5"), None);
}
