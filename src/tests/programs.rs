//! A region that runs as a program has the same squares as its tree.

use crate::engine::dice::Dice;
use crate::kernel::{Body, Context, Node, Region};
use crate::script::{Spec, Variant};

const LEAVES: [&str; 14] = [
    "own()",
    "enemy()",
    "empty()",
    "occupied()",
    "covered()",
    "nowhere()",
    "everywhere()",
    r#"kind("P")"#,
    r#"kind("KRN")"#,
    "ranks(2, 4)",
    "origin()",
    "target()",
    "attacked()",
    "victim()",
];
const FORMS: [&str; 13] = [
    "($1 & $2)",
    "($1 | $2)",
    "($1 | $2)",
    "($1 - $2)",
    "(!$1)",
    "$1.around()",
    "$1.shifted(1, -1)",
    "$1.ray(0, 1)",
    r#"$1.flood("W", $2)"#,
    "when(any($1), $2)",
    "when(none($1), $2)",
    "opponent($1)",
    "beneath($1)",
];

/// One branch is deep enough to use up the slots, and the other is shallow.
fn region(dice: &mut Dice, depth: usize) -> String {
    let Some(below) = depth.checked_sub(1) else { return dice.pick(&LEAVES).unwrap().into() };
    let shallow = dice.below(depth.min(3));
    let mut parts = [region(dice, below), region(dice, shallow)];
    let form = dice.pick(&FORMS).unwrap();
    if form.contains("$2") {
        dice.shuffle(&mut parts);
    }
    form.replace("$1", &parts[0]).replace("$2", &parts[1])
}

#[test]
fn a_program_has_the_squares_of_its_region() {
    for (base, seed) in [("chess", 1), ("construction", 2), ("capablanca", 3), ("four-player", 4)] {
        let (mut dice, mut source) = (Dice::new(seed, 0), format!("game.extend(\"{base}\");"));
        for number in 0..100 {
            let region = region(&mut dice, 1 + number % 14);
            source += &format!("\ngame.sight(\"region {number}\", {region});");
        }
        let rules = Variant::load(&Spec::from_source("regions.rhai", &source)).unwrap().rules;
        assert!(rules.sorted.sights.iter().any(|it| matches!(it.1, Region::Program(..))));
        let mut node = Node::start(&rules, 0).unwrap();
        for ply in 0..60 {
            let Some(action) = dice.pick(node.actions()) else { break };
            let context = &Context::new(node.position(), action.side()).considering(action, None);
            for (id, folded) in rules.sorted.sights.iter().filter(|_| ply % 6 == 0) {
                let rule = rules.rule(*id);
                let Body::Sight(tree) = &rule.body else { unreachable!() };
                assert!(folded.squares(context) == tree.squares(context), "{base}: {tree:?}");
            }
            node = node.play(action).unwrap();
        }
    }
}
