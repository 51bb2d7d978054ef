use super::*;
use crate::script::{Spec, Variant};

/// What `why` says of the last of some actions, in a snapshot and to a person.
fn why(script: &str, actions: &str) -> (String, String) {
    let rules = Variant::load(&Spec::from_source("mine.rhai", script)).unwrap().rules;
    let (mut game, mut actions) = (Game::new(Node::start(&rules, 0).unwrap()), actions.split(' '));
    let asked = actions.next_back().unwrap();
    actions.for_each(|text| game.play(san::read(game.now(), text).unwrap()).unwrap());
    (action(&game, asked, Detail::Plain).unwrap(), action(&game, asked, Detail::Full).unwrap())
}

fn in_chess(rule: &str, actions: &str) -> String {
    why(&format!(r#"game.extend("chess"); {rule}"#), actions).0
}

const TO_THE_SEVENTH: &str = "a4 b5 axb5 h6 b6 h5 bxa7 h4";

#[test]
fn the_exception_that_takes_an_action_away_is_named() {
    let truce = |rule| format!(r#"game.except("truce", "{rule}", capturing());"#);
    assert_eq!(in_chess(&truce("pawn"), "e4 d5 exd5"), "illegal: truce");
    assert_eq!(in_chess(&truce("promotion"), &format!("{TO_THE_SEVENTH} a7b8q")), "illegal: truce");
    let shy = r#"game.except("shy", "castling", side_is("white"));"#;
    assert_eq!(in_chess(shy, "e4 e5 Nf3 Nf6 Bc4 Bc5 O-O"), "illegal: shy");
}

#[test]
fn in_a_mate_the_rule_that_forbids_an_escape_is_named() {
    assert_eq!(in_chess("", "f3 e5 g4 Qh4 Kf2"), "illegal: check");
    let proud = r#"game.forbid("proud", in_check());"#;
    assert_eq!(in_chess(proud, "e4 f5 Qh5 g6"), "illegal: proud");
    assert_eq!(in_chess(r#"game.win("x", to("e4"));"#, "e4 e5"), "illegal: the game is over");
}

#[test]
fn a_promotion_happens_wherever_an_effect_leaves_the_piece() {
    let promotion = format!("{TO_THE_SEVENTH} a7b8q");
    for (effect, changes) in [
        ("remove(victim())", "a7: P -> Q\nb8: n -> ."),
        (r#"[remove(victim()), move(origin(), "d4")]"#, "d4: . -> Q\na7: P -> .\nb8: n -> ."),
        ("move([origin(), target()], [target(), origin()])", "a7: P -> n\nb8: n -> Q"),
        ("remove(origin())", "a7: P -> ."),
    ] {
        let instead = format!(r#"game.instead("x", to("b8"), {effect});"#);
        assert_eq!(in_chess(&instead, &promotion), format!("legal: pawn\n{changes}"));
        let own = format!(
            r#"game.action("x", #{{ piece: "P", gait: "cfF", to: "b8", tag: "x", effect: {effect} }});"#
        );
        assert_eq!(in_chess(&own, &format!("{promotion}:x")), format!("legal: x\n{changes}"));
    }
}

#[test]
fn a_drop_whose_effect_takes_the_piece_again_says_so() {
    let script = r#"game.extend("chess"); game.hands("hand"); game.on("ready", "spare", add_to_hand("N"));
        game.drop("drop", #{ effect: [add_to_hand("N", -1), put("N", target())] });"#;
    let rules = Variant::load(&Spec::from_source("mine.rhai", script)).unwrap().rules;
    let fault = Node::start(&rules, 0)
        .and_then(|node| node.play(node.find("N@e4").unwrap()))
        .err()
        .unwrap();
    assert!(fault.cause().contains("the drop has already taken"), "{fault}");
}

#[test]
fn a_person_is_told_only_what_changed() {
    insta::assert_snapshot!(why(r#"game.extend("seirawan");"#, "e4 e5 Ke2").1, @r"
    e1e2 is legal
    - king: a king may move or capture 1 square in any direction
        e1: K -> .
        e2: . -> K
        castling: no longer e1-a1, e1-h1
        quiet: 0 -> 1
        has not moved: no longer e1
    then black to move
    ");
}

#[test]
fn a_reason_speaks_of_the_board_and_not_of_the_script() {
    insta::assert_snapshot!(why(r#"game.extend("amazons");"#, "d1d2 g1g2").1, @r"
    g1g2 is not legal
    - wall: the piece that has moved must shoot an arrow, which blocks a square that it could move to. Here only the amazon on d2 can do so.
    ");
    insta::assert_snapshot!(why(r#"game.extend("checkers");"#, "c3d4 f6e5 d4e5").1, @r"
    d4e5 is not legal
    - man: a man may move 1 square diagonally forward, or diagonally forward over an adjacent enemy, which it captures, to an empty square, and must go on while it can capture again. Here the man on d4 captures on e5 by playing dxf6.
    ");
}
