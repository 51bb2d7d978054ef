//! Actions with several victims, and ids that would clash.

use super::{load, play};
use crate::notation::{fen, san};

const TRAMPLE: &str = r#"game.action("trample", #{ piece: "R", gait: "H", takes: between(origin(), target()) & enemy(), tag: "t" });"#;
const LOCUST: &str = r#"game.extend("chess"); game.piece("Q", "locust", "mgQ", #{ takes: between(origin(), target()) & enemy() });"#;

fn ids(script: &str, start: &str) -> Vec<String> {
    let game = play(&load(script), start, "");
    game.now().sorted_ids(game.now().actions())
}

fn pieces_after(script: &str, start: &str, moves: &str) -> String {
    let text = fen::write(play(&load(script), start, moves).now().position()).unwrap();
    text.split(' ').next().unwrap().to_owned()
}

#[test]
fn every_victim_goes_to_the_hand_and_a_promoted_one_as_a_pawn() {
    let script = format!(r#"game.extend("crazyhouse"); {TRAMPLE}"#);
    let after = pieces_after(&script, "7k/8/8/8/n7/n7/q~7/R6K[] w", "a1a4:t");
    assert_eq!(after, "7k/8/8/8/R7/8/8/7K[NNP]");
}

#[test]
fn a_capture_rule_sees_a_victim_that_is_not_the_first() {
    let start = "7k/8/8/8/8/n7/b7/R6K w";
    for rule in [r#"capturing("N")"#, r#"any(victim() & rank(3))"#] {
        let script = format!(r#"game.extend("chess"); {TRAMPLE} game.forbid("spared", {rule});"#);
        assert!(!ids(&script, start).contains(&"a1a4:t".into()), "{rule}");
    }
    let script = format!(r#"game.extend("chess+bandersnatch"); {TRAMPLE}"#);
    assert_eq!(pieces_after(&script, start, "a1a4:t"), "7k/8/8/8/8/N7/B7/R6K");
}

#[test]
fn a_king_is_in_check_as_any_one_of_the_victims() {
    let script = format!(r#"game.extend("chess"); {TRAMPLE}"#);
    assert!(!ids(&script, "8/7p/8/8/8/k7/p7/R6K b").contains(&"h7h6".into()));
}

#[test]
fn a_piece_that_takes_by_passing_over_gives_check_and_stops_castling() {
    let replies = ids(LOCUST, "8/7p/4k3/8/8/8/4Q3/K7 b");
    assert_eq!(replies, ["e6d5", "e6d6", "e6d7", "e6f5", "e6f6", "e6f7"]);
    // With the king on f1, the locust on a1 would land on g1.
    assert!(!ids(LOCUST, "4k3/8/8/8/8/8/8/q3K2R w K").contains(&"e1g1".into()));
    assert!(ids(LOCUST, "4k3/8/8/8/8/8/q7/4K2R w K").contains(&"e1g1".into()));
}

#[test]
fn promotions_to_kinds_with_a_plus_are_told_apart_only_where_they_have_to_be() {
    let script = |into: &str| {
        format!(
            r#"game.extend("chess");
            for letter in "PRB" {{ game.piece(`+${{letter}}`, `great ${{letter}}`, "K"); }}
            game.transform("promotion", #{{ piece: "P", into: "{into}", must: to(rank(-1)) }});"#
        )
    };
    let promotions = |into| ids(&script(into), "8/P6k/8/8/8/8/8/K7 w").split_off(3);
    assert_eq!(promotions("+R"), ["a7a8+"]);
    assert_eq!(promotions("+R+B"), ["a7a8+b", "a7a8+r"]);
    assert_eq!(promotions("+R+P"), ["a7a8+", "a7a8+r"]);
    assert_eq!(
        pieces_after(&script("+R+B"), "8/P6k/8/8/8/8/8/K7 w", "a7a8+b"),
        "+B7/7k/8/8/8/8/8/K7"
    );
}

#[test]
fn actions_with_the_same_squares_get_their_rule_their_partner_or_a_number() {
    let script = r#"game.extend("chess");
        game.action("sow seeds", #{ piece: "K", gait: "fW", effect: put("P", target()) });
        game.action("order", #{ piece: "K", partner: own("N"), effect: remove(partner()) });
        game.action("bet", #{ choices: [1, 1] });"#;
    let game = play(&load(script), "7k/8/8/8/8/8/8/KNN5 w", "");
    let (now, ids) = (game.now(), game.now().sorted_ids(game.now().actions()));
    let unusual: Vec<&String> = ids.iter().filter(|id| id.contains(':')).collect();
    assert_eq!(unusual, ["a1:order:b1", "a1:order:c1", "a1a2:sow-seeds", "bet:1", "bet:1:2"]);
    for &action in now.actions() {
        assert_eq!(san::read(now, &san::write(now, action).unwrap()).ok(), Some(action));
    }
}

#[test]
fn a_piece_changes_in_a_drop_or_in_place_only_if_the_rule_asks_for_that() {
    let script = |may: &str| {
        format!(
            r#"game.extend("crazyhouse"); game.action("rest", #{{ piece: "N" }});
            game.transform("flip", #{{ piece: "N", into: "B", may: {may} }});"#
        )
    };
    let start = "7k/8/8/8/8/8/8/KN6[N] w";
    assert_eq!(pieces_after(&script("dropping()"), start, "N@a2b"), "7k/8/8/8/8/8/B7/KN6[]");
    assert!(ids(&script(r#"using("rest")"#), start).contains(&"b1b:rest".into()));
    assert!(!ids(&script("to(rank(2))"), start).contains(&"N@a2b".into()));
}

#[test]
fn single_pieces_are_put_for_both_sides_or_for_one() {
    let script = r#"game.extend("chess"); game.put("Q", "g1"); game.put("B", "b8"); game.put("N", "a2 d4", "black");"#;
    assert_eq!(pieces_after(script, "", ""), "rbbqkbqr/pppppppp/8/8/3n4/8/nPPPPPPP/RBBQKBQR");
}
