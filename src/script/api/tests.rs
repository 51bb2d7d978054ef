//! A closure and its declared form always agree.

use std::sync::Arc;

use super::uses::sample;
use crate::kernel::{Node, Rules};
use crate::notation::fen;
use crate::script::reference::{Shape, signatures};
use crate::script::{Spec, Variant};

/// A small game with drops, promotions, a variation and an early capture.
const GAME: &str = r#"
    game.extend("chess"); game.board(5, 5); game.armies(["RNK.Q", "PP..P"]); game.remove("castling");
    game.hands("hand"); game.on("ready", "spare", add_to_hand("N")); game.drop("drop", #{ to: "c3" });
    game.variation("bold", moving("Q"));
"#;

/// Conditions on the last action, each of which is true now and then.
const OF_ACTION: [&str; 15] = [
    r#"to("c3 d3")"#,
    r#"from(file("a"))"#,
    r#"moving("N")"#,
    "capturing()",
    "dropping()",
    "becoming()",
    "!ordinary()",
    r#"using("rook")"#,
    r#"varied("bold")"#,
    r#"any(target().around() & enemy("K"))"#,
    "any(moved() & enemy().shifted(0, -1))",
    "count(between(origin(), target())) > 0",
    "taken() > 0",
    r#"opponent(capturing("P"))"#,
    r#"capturing() & count(own("P")) < 3"#,
];
const OF_POSITION: [&str; 3] = ["count(own()) < 7", "in_check()", "stuck()"];

fn load(rule: &str) -> Arc<Rules> {
    Variant::load(&Spec::from_source("mine.rhai", &format!("{GAME}{rule}"))).expect(rule).rules
}

/// The position and the actions at each ply of a few short games, and how they ended.
fn transcript(rule: &str) -> Vec<String> {
    let (rules, mut lines) = (load(rule), Vec::new());
    for game in 0..3 {
        let mut node = Node::start(&rules, 0).unwrap();
        for ply in 0..12 {
            let ids = node.sorted_ids(node.actions());
            lines.push(format!(
                "{} {ids:?} {:?}",
                fen::write(node.position()).unwrap(),
                node.outcome()
            ));
            let Some(id) = ids.get((game * 31 + ply * 17 + game * ply) % ids.len().max(1)) else {
                break;
            };
            node = node.play(node.find(id).unwrap()).unwrap();
        }
    }
    lines
}

/// `rule` has a `$` where the condition goes.
#[track_caller]
fn assert_agree(rule: &str, declared: &str, closures: &[String]) {
    let expected = transcript(&rule.replace('$', declared));
    for closure in closures {
        let rule = rule.replace('$', &format!("{{ {closure} }}"));
        let difference =
            transcript(&rule).into_iter().zip(&expected).find(|(one, other)| one != *other);
        assert_eq!(difference, None, "{rule}");
    }
}

fn closures(condition: &str) -> [String; 4] {
    [
        format!("|pos| pos.holds({condition})"),
        format!("|pos| {condition}"),
        format!("let kept = [{condition}]; |pos| pos.holds(kept[0])"),
        format!("let inner = |pos| pos.holds({condition}); |pos| inner.call(pos)"),
    ]
}

#[test]
fn a_closure_ends_the_game_as_its_declared_form_does() {
    for condition in OF_ACTION.iter().chain(&OF_POSITION) {
        assert_agree(r#"game.lose("x", $);"#, condition, &closures(condition));
    }
}

#[test]
fn so_does_a_closure_that_joins_several_questions() {
    let win = r#"game.win("x", $);"#;
    for (index, a) in OF_ACTION.iter().enumerate() {
        let b = OF_POSITION[index % 2];
        let (asks_a, asks_b) = (format!("pos.holds({a})"), format!("pos.holds({b})"));
        assert_agree(win, &format!("({a}) | {b}"), &[format!("|pos| {asks_a} || {asks_b}")]);
        assert_agree(win, &format!("{b} & !({a})"), &[format!("|pos| !{asks_a} && {asks_b}")]);
    }
    let with_action = "|pos, action| pos.holds(capturing() & count(own()) < 8)";
    assert_agree(win, "capturing() & count(own()) < 8", &[with_action.into()]);
    let counts = "|pos| pos.value(taken()) > 0 && pos.count(own()) < 8";
    assert_agree(win, "taken() > 0 & count(own()) < 8", &[counts.into()]);
    assert_agree(win, "opponent(capturing())", &["|pos| pos.opponent.holds(capturing())".into()]);
    assert_agree(win, "capturing()", &["|pos| pos.victims.len() > 0".into()]);
    let own_loss = "|pos| pos.holds(capturing()) && pos.victim.side == pos.side";
    assert_agree(win, "opponent(capturing())", &[own_loss.into()]);
}

#[test]
fn a_closure_offers_and_changes_actions_as_its_declared_form_does() {
    let rules = [
        r#"game.action("x", #{ piece: "NQ", gait: "K", when: $ });"#,
        r#"game.except("x", "knight", $);"#,
        r#"game.transform("x", #{ piece: "N", into: "R", may: $ });"#,
    ];
    for (index, condition) in OF_ACTION.iter().enumerate() {
        assert_agree(rules[index % 2], condition, &closures(condition)[index % 4..][..1]);
    }
    for condition in ["dropping()", r#"using("drop")"#] {
        assert_agree(rules[2], condition, &closures(condition));
    }
    for setting in ["to", "from"] {
        let rule = format!(r#"game.action("x", #{{ piece: "R", gait: "K", {setting}: $ }});"#);
        let region = "(origin() | target()).reach(\"W\")";
        assert_agree(&rule, region, &[format!("|pos| pos.squares({region})")]);
    }
    let roll = r#"game.phase("roll", #{ timing: "before", by: "chance" });
        game.action("roll", #{ phase: "roll", to: "a3 b3", tag: "roll", effect: [] }); game.forbid("x", $);"#;
    let condition = r#"during("roll") & to("a3")"#;
    assert_agree(roll, condition, &closures(condition));
}

/// Without a sample, a function would count as reading nothing.
#[test]
fn every_function_that_builds_a_description_gives_a_sample() {
    load("");
    let builds =
        |text: &str| ["Region", "Condition", "Number", "Edit"].iter().any(|it| text.ends_with(it));
    for signature in signatures().filter(|it| it.shape == Shape::Function && builds(it.text)) {
        assert!(sample(signature.name, false, &[]).is_some(), "{}", signature.text);
    }
}
