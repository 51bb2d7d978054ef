//! Finds an action of each sort in each game, for `tests/browser/pointer.test.js` to enter.

use std::collections::{BTreeMap, HashSet};
use std::fs;

use crate::engine::dice::Dice;
use crate::game::{Turn, group_of};
use crate::kernel::{Action, Node};
use crate::notation::fen;
use crate::script::catalog::{self, Kind};
use crate::session::{Opening, Session};

const PUBLISHED: [&str; 2] = ["tests/published/duck.rhai", "tests/published/ultima.rhai"];
const POSITIONS: usize = 2500;
const LONGEST_GAME: usize = 200;

/// What bears on how an action is entered, besides its rule.
fn traits(node: &Node, action: Action, has_twin: bool) -> [Option<&'static str>; 8] {
    [
        (action.from().is_none() && !action.is_drop()).then_some("no piece"),
        action.to().is_none().then_some("no target"),
        (action.to().is_some() && action.to() == action.from()).then_some("in place"),
        action.partner().map(|_| "partner"),
        node.via(action).first().map(|_| "legs"),
        action.becomes().map(|_| "promotes"),
        node.rules().variation_tag(action).map(|_| "varied"),
        has_twin.then_some("one of several"),
    ]
}

/// The FEN and the id of the first action of each sort that random games offer.
fn samples(start: &Node) -> BTreeMap<String, (String, String)> {
    let (mut samples, mut met, mut dice) = (BTreeMap::new(), HashSet::new(), Dice::new(0, 0));
    let (rules, mut node, mut plies) = (start.rules(), start.clone(), 0);
    for _ in 0..POSITIONS {
        if node.turn().is_none() || plies == LONGEST_GAME {
            (node, plies) = (start.clone(), 0);
        }
        let spots = |it: &Action| (it.from(), it.to(), it.kind());
        let mut actions = node.actions().to_vec();
        actions.retain(|_| node.turn() != Some(Turn::Chance));
        actions.sort_by_key(spots);
        for twins in actions.chunk_by(|one, other| spots(one) == spots(other)) {
            for &action in twins {
                let (rule, traits) =
                    (rules.rule_of(action), traits(&node, action, twins.len() > 1));
                if met.insert((rule, traits)) {
                    let name = &rules.rule(rule).name;
                    let is_plain = rules.pieces().iter().any(|piece| piece.name == *name);
                    let mut sort = vec![if is_plain { "move" } else { group_of(name) }];
                    sort.extend(traits.into_iter().flatten());
                    let sample = (fen::write(node.position()).unwrap(), node.id(action));
                    samples.entry(sort.join(", ")).or_insert(sample);
                }
            }
        }
        node = node.play(dice.pick(node.actions()).unwrap()).unwrap();
        plies += 1;
    }
    samples
}

#[test]
#[ignore = "it writes tests/browser/sorts.tsv, which a new game or action needs"]
fn write_a_sample_of_each_sort_of_action() {
    let variants = catalog::list(Kind::Variant).into_iter().map(|it| it.name);
    let modified = catalog::list(Kind::Modifier).into_iter().map(|it| format!("chess+{}", it.name));
    let mut text = String::new();
    for game in variants.chain(modified).chain(PUBLISHED.map(String::from)) {
        let session = match Session::new(&game.parse().unwrap(), &Opening::default()) {
            Err(error) if error.refusal.is_some() => continue,
            session => session.unwrap(),
        };
        // A game in real time has tests of its own.
        if session.now().turn() != Some(Turn::Both) {
            for (sort, (fen, id)) in samples(session.now()) {
                text += &format!("{game}\t{sort}\t{id}\t{fen}\n");
            }
        }
    }
    fs::write("tests/browser/sorts.tsv", text).unwrap();
}
