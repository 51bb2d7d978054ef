//! Whose ending it is, where its condition speaks of the last action.

use super::{load, play};

#[track_caller]
fn result(ending: &str, moves: &str) -> String {
    let game = play(&load(&format!(r#"game.extend("chess"); {ending};"#)), "", moves);
    game.now().outcome().map_or("*".into(), |outcome| outcome.to_string())
}

const BLACK_TAKES_THE_QUEEN: &str = "e4 d5 Qg4 Bxg4";

#[test]
fn the_last_action_is_the_movers() {
    for when in [
        r#"capturing("Q")"#,
        r#"taken("Q") > 0"#,
        r#"moving("B") & count(own("P")) == 8"#,
        r#"capturing("Q") | none(own("K"))"#,
        r#"|pos| pos.victim != ()"#,
        r#"|pos| pos.holds(capturing())"#,
        r#"|pos, action| action != () && action.kind == "B""#,
    ] {
        assert_eq!(
            result(&format!(r#"game.win("x", {when})"#), BLACK_TAKES_THE_QUEEN),
            "0-1",
            "{when}"
        );
        assert_eq!(
            result(&format!(r#"game.lose("x", {when})"#), BLACK_TAKES_THE_QUEEN),
            "1-0",
            "{when}"
        );
    }
}

#[test]
fn a_move_to_ones_own_first_rank_is_not_the_opponents_arrival() {
    assert_eq!(result(r#"game.win("x", moving("K") & to(rank(-1)))"#, "e4 e5 Ke2 Ke7 Ke1"), "*");
}

#[test]
fn nobody_has_failed_to_do_something_before_the_first_action() {
    let idle = r#"game.lose("idle", !moving("P"))"#;
    assert_eq!([result(idle, ""), result(idle, "e4"), result(idle, "e4 Nf6")], ["*", "*", "1-0"]);
}

#[test]
fn a_condition_can_name_the_other_side() {
    for when in [
        r#"opponent(capturing("Q"))"#,
        r#"capturing("Q") & to_act()"#,
        r#"|pos| pos.victim != () && pos.victim.side == pos.side"#,
    ] {
        assert_eq!(
            result(&format!(r#"game.lose("x", {when})"#), BLACK_TAKES_THE_QUEEN),
            "0-1",
            "{when}"
        );
    }
    assert_eq!(result(r#"game.lose("x", in_check() & moving("B"))"#, "e4 d5 Bb5"), "1-0");
}

#[test]
fn an_ending_that_is_set_aside_keeps_its_position_and_tells_the_score() {
    let game = play(&load("double-domination"), "", "f3 e5 g4 Qh4");
    let (_, reached) = game.now().set_aside().unwrap();
    assert_eq!((reached.board().ranks(), game.now().position().board().ranks()), (8, 16));
    let told = crate::view::text::set_aside(game.now()).unwrap();
    assert_eq!(told, "black wins: checkmate, but play goes on; rounds won: white 0, black 1");
}
