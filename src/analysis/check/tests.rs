use super::*;
use crate::script::Spec;

/// The help of each warning about a rule in a small game.
fn helps(rule: &str) -> Vec<String> {
    let script =
        format!(r#"game.extend("chess"); game.board(3, 4); game.armies(["RK.", "PP."]); {rule}"#);
    let variant = Variant::load(&Spec::from_source("mine.rhai", &script)).unwrap();
    let start = |seed| Node::start(&variant.rules, seed);
    let report = check(&variant, &start, Effort { games: 1, length: 200, seed: 0 }).unwrap();
    let warnings = report.warnings.iter().filter(|it| it.cause().contains("`x`"));
    warnings.map(|it| it.help().unwrap().into()).collect()
}

#[test]
fn a_count_that_is_out_of_reach_is_not_called_rare() {
    assert_eq!(
        helps(r#"game.win("x", taken("P") >= 3);"#),
        [
            "the number that it compares with 3 was always from 0 to 1: `taken` is about one action, so keep the total in a variable"
        ]
    );
    assert_eq!(
        helps(r#"game.forbid("x", capturing() & count(own("K")) > 1);"#),
        ["the number that it compares with 1 was always 1"]
    );
}
