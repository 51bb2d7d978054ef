//! Holds each method to plain brute force.

use std::collections::HashMap;
use std::sync::Arc;

use super::*;
use crate::analysis::playout::Playout;
use crate::engine::verdict;
use crate::kernel::Rules;
use crate::notation::fen;
use crate::script::Variant;

pub fn named(name: &str) -> Arc<Rules> {
    Variant::load(&name.parse().unwrap()).unwrap().rules
}

pub fn scripted(script: &str, modifiers: &str) -> Arc<Rules> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.rhai");
    std::fs::write(&path, script).unwrap();
    named(&format!("{}{modifiers}", path.display()))
}

/// Chess on a small board, with more lines of script.
pub fn small_chess(files: u8, ranks: u8, more: &str) -> String {
    format!(
        r#"game.extend("chess"); game.remove("castling"); game.board({files}, {ranks});
        game.armies(["K{rest}"]); {more}"#,
        rest = ".".repeat(usize::from(files) - 1)
    )
}

/// The nodes of a random game.
pub fn random_game(rules: &Arc<Rules>, game: usize, plies: usize) -> Vec<Node> {
    let mut playout = Playout::new(1, game);
    let next = |node: &Node| Some(node.play(playout.pick(node.actions())?).unwrap());
    std::iter::successors(Node::start(rules, 0).ok(), next).take(plies).collect()
}

/// Whether, after an action, one side can force a win for itself or for the other.
fn forces(node: &Node, action: Action, (side, winner): (Side, Side), turns: u32) -> bool {
    let next = node.play(action).unwrap();
    let turns = turns.saturating_sub(turns_between(node, &next));
    let forces = |&action: &Action| forces(&next, action, (side, winner), turns);
    match verdict(&next) {
        Some(outcome) => outcome.winner() == Some(winner),
        None if turns == 0 => false,
        None if next.turn() == Some(Turn::Side(side)) => next.actions().iter().any(forces),
        None => next.actions().iter().all(forces),
    }
}

pub const GAMES: [&str; 16] = [
    "gardner",
    "los-alamos",
    "gardner+circe",
    "gardner+madrasi",
    "gardner+atomic",
    "gardner+monster",
    "gardner+anticirce",
    "gardner+take-and-make",
    "gardner+alice",
    "gardner+extinction",
    "minixiangqi",
    "dobutsu",
    "minishogi",
    "grasshopper",
    "three-check",
    "checkers",
];

fn keys(node: &Node, moves: u32, budget: u64) -> Result<Option<Vec<Key>>> {
    Horizon { attacker: node.position().flow().side, turns: 2 * moves - 1 }.keys(node, budget)
}

#[test]
fn the_keys_are_those_that_brute_force_finds() {
    let mut found = 0;
    for rules in GAMES.map(named) {
        let games = (0..3).map(|game| random_game(&rules, game, 120));
        for node in games.flat_map(|nodes| nodes.into_iter().rev().skip(1).step_by(2).take(2)) {
            let side = node.position().flow().side;
            let fewest = |&action: &Action| {
                let moves =
                    (1..=2).find(|moves| forces(&node, action, (side, side), 2 * moves - 1))?;
                Some(Key { action, moves })
            };
            let expected: Vec<Key> = node.actions().iter().filter_map(fewest).collect();
            found += expected.len();
            let fen = fen::write(node.position()).unwrap();
            assert_eq!(solve(&node, 2, &|_| Ok(())).unwrap(), expected, "{fen}");
            assert_eq!(keys(&node, 2, u64::MAX).unwrap(), Some(expected), "{fen}");
        }
    }
    assert!(found > 50, "{found}");
}

#[test]
fn no_mate_is_sieved_out() {
    let more =
        ["chess", "nightrider", "crazyhouse", "knightmate", "glinski", "seirawan", "spartan"];
    let (mut sieved, mut mates) = (0, 0);
    for rules in GAMES.into_iter().chain(more).map(named) {
        let Some(checks) = checks::Checks::new(&rules) else { continue };
        for node in (0..3).flat_map(|game| random_game(&rules, game, 120)) {
            let Some(mut sieve) = checks.sieve(&node) else { continue };
            for &action in node.actions() {
                let next = node.play(action).unwrap();
                let is_mate =
                    next.outcome().is_some_and(|it| prover::is_for_want_of_actions(&next, it))
                        && next.position().gives_check(action.side()).unwrap();
                let may_mate = sieve.may_mate(action);
                assert!(
                    may_mate || !is_mate,
                    "{:?} {}",
                    fen::write(node.position()),
                    node.id(action)
                );
                (sieved, mates) = (sieved + u32::from(!may_mate), mates + u32::from(is_mate));
            }
        }
    }
    assert!(sieved > 20_000 && mates > 50, "{sieved} {mates}");
}

#[test]
fn a_search_for_keys_keeps_to_its_budget() {
    let start = Node::start(&named("chess"), 0).unwrap();
    assert_eq!(keys(&start, 3, 100).unwrap(), None);
    assert_eq!(keys(&start, 1, 100).unwrap(), Some(Vec::new()));
}

fn proof(script: &str) -> Proof {
    match prove(&Node::start(&scripted(script, ""), 0).unwrap(), 200_000, &|_| Ok(())).unwrap() {
        Exact::Proved(proof) => proof,
        Exact::TooLarge(reason) | Exact::Refused(reason) => panic!("{reason}"),
    }
}

/// White's margin by minimax, in a game whose rules always end it and ask nothing of history.
fn minimax(node: &Node, known: &mut HashMap<String, i32>) -> i32 {
    if let Some(outcome) = node.outcome() {
        return outcome.scores.of(Side::White) - outcome.scores.of(Side::Black);
    }
    let mut position = node.position().clone();
    position.set_progress(position.flow().made, position.flow().left, 1, None);
    let key = fen::write(&position).unwrap();
    if !known.contains_key(&key) {
        let all = node.actions().iter().map(|&it| minimax(&node.play(it).unwrap(), known));
        let best = if position.flow().side == Side::White { all.max() } else { all.min() };
        known.insert(key.clone(), best.unwrap());
    }
    known[&key]
}

#[test]
fn small_games_have_the_result_of_minimax() {
    let pawns = r#"game.board(3, 4); game.piece("P", "pawn", "fmWfcF"); game.armies(["PPP"]);
        game.win("goal", reaches("P", rank(-1)));"#;
    let stones = r#"game.board(3, 3); game.piece("P", "stone", "cW");
        game.army("white", ["P.P", ".P.", "P.P"]); game.army("black", [".P.", "P.P", ".P."]);"#;
    let chase = |limit: u32, end: &str| {
        format!(
            r#"import "lib/draws" as draws; game.board(3, 3); game.piece("W", "wazir", "W");
            game.army("white", ["W.."]); game.army("black", [".W."]); game.lose("gone", none(own()));
            draws::quiet_moves(game, {limit}, capturing()); {end}"#
        )
    };
    let scripts = [
        format!(r#"{pawns} game.lose("no move", stuck());"#),
        format!(r#"{pawns} game.draw("no move", stuck());"#),
        format!(r#"{pawns} game.win("no move", stuck(), #{{ score: 0.75 }});"#),
        format!(r#"{stones} game.win("no move", stuck());"#),
        format!(r#"{stones} game.draw("no move", stuck()); game.tie_break("more", count(own()));"#),
        format!(r#"{stones} game.draw("no move", stuck(), #{{ score: count(own()) }});"#),
        chase(2, ""),
        chase(6, ""),
        chase(2, r#"game.tie_break("odds", when(side_is("black"), 1));"#),
        chase(2, r#"game.tie_break("centre", count(own() & "b2"));"#),
    ];
    for script in scripts {
        let start = Node::start(&scripted(&script, ""), 0).unwrap();
        let expected = minimax(&start, &mut HashMap::new());
        let listed = exact::by_listing(&start, 100_000, &|_| Ok(())).unwrap().unwrap();
        for Proof { scores, .. } in [proof(&script), listed] {
            assert_eq!(scores.of(Side::White) - scores.of(Side::Black), expected, "{script}");
        }
    }
}

#[test]
fn a_cycle_is_a_draw_unless_a_rule_says_otherwise() {
    let shuffle = r#"game.board(2, 3); game.piece("W", "wazir", "smW"); game.armies(["W."]);
        game.lose("no move", stuck());"#;
    let result = |more: &str| proof(&format!("{shuffle} {more}")).scores.to_string();
    assert_eq!(result(""), "1/2-1/2");
    assert_eq!(result(r#"game.draw("again", repetitions() >= 3);"#), "1/2-1/2");
    assert_eq!(result(r#"game.forbid("again", repeats());"#), "1-0");
    assert_eq!(result(r#"game.win("again", to_act() & repetitions() >= 2);"#), "1-0");
    let odds = r#"game.draw("again", repetitions() >= 3, #{ counted: true });
        game.tie_break("odds", when(side_is("black"), 1));"#;
    assert_eq!(result(odds), "0-1");
}

#[test]
fn a_long_win_is_found_and_a_count_of_quiet_moves_can_spoil_it() {
    let armies = r#"game.army("white", ["KR.."]); game.army("black", ["..K."]);"#;
    let won = proof(&small_chess(4, 5, armies));
    assert_eq!((won.winner, won.line.len() as u32), (Some(Side::White), 2 * won.moves - 1));
    let hurried = format!(r#""chess", #{{ quiet_moves: {} }}"#, won.moves - 1);
    assert_eq!(proof(&small_chess(4, 5, armies).replace(r#""chess""#, &hurried)).winner, None);
}

#[test]
fn a_game_that_cannot_be_solved_is_refused_with_the_reason() {
    for (game, reason) in [
        ("chess", "it has some 10^"),
        ("four-player", "more than two sides"),
        ("examples/short-leash.rhai", "chance"),
        ("chess+fog", "hidden information"),
        ("chess+kungfu", "at once"),
    ] {
        match prove(&Node::start(&named(game), 0).unwrap(), 10_000, &|_| Ok(())).unwrap() {
            Exact::Proved(_) => panic!("{game} is solved"),
            Exact::TooLarge(said) | Exact::Refused(said) => {
                assert!(said.contains(reason), "{said}")
            }
        }
    }
}

type Test<'a> = &'a dyn Fn(&Node) -> bool;

/// Every line of a helpmate or a series in just so many turns. `passes` is the side that stands still.
fn helped(node: &Node, turns: u32, passes: Option<Side>, goal: Test<'_>) -> Vec<Vec<Action>> {
    let side = node.position().flow().side;
    let actions = match node.position().null_move() {
        _ if turns == 0 => return Vec::from_iter(goal(node).then(Vec::new)),
        Some(pass) if passes == Some(side) && turns > 1 => {
            Vec::from_iter((!node.position().in_check(side).unwrap()).then_some(pass))
        }
        _ => node.actions().to_vec(),
    };
    let after = |action: Action| {
        let lines = helped(&node.play(action).unwrap(), turns - 1, passes, goal).into_iter();
        lines.map(move |line| [vec![action], line].concat())
    };
    actions.into_iter().flat_map(after).collect()
}

#[test]
fn problems_have_the_solutions_that_brute_force_finds() {
    let mut found = [0; 5];
    let near_the_end = |modifier| {
        let rules = scripted(&small_chess(4, 5, r#"game.armies(["KRBN", "P..P"]);"#), modifier);
        (0..6).flat_map(move |game| random_game(&rules, game, 60).into_iter().rev().skip(2).take(2))
    };
    let selfmate = fen::read(&named("chess"), "8/8/8/8/5QQ1/5pp1/5RB1/4k2K w - - 0 1");
    let nodes = ["", "+circe", "+madrasi", "+anticirce"].into_iter().flat_map(near_the_end);
    for node in nodes.chain(selfmate) {
        let (node, fen) = (Stipulation::setting(&node), fen::write(node.position()).unwrap());
        let side = node.position().flow().side;
        let solve = |text: &str| text.parse::<Stipulation>().unwrap().solve(&node, &|_| Ok(()));
        let is_mated =
            |end: &Node| end.outcome().is_some_and(|it| it.winner() == Some(side.other()));
        let is_stalemated = |end: &Node| end.outcome().is_some_and(|it| it.winner().is_none());
        let kinds: [(_, _, Test<'_>); 4] = [
            ("h#2", None, &is_mated),
            ("h=2", None, &is_stalemated),
            ("ser-h#2", Some(side.other()), &is_mated),
            ("ser-h=2", Some(side.other()), &is_stalemated),
        ];
        for (count, (text, passes, goal)) in found.iter_mut().zip(kinds) {
            let Ok(Solutions::Lines(lines)) = solve(text) else { panic!("{text} {fen}") };
            let lines: Vec<_> = lines.into_iter().map(|line| line.actions).collect();
            assert!(
                lines == [2, 4].map(|it| helped(&node, it, passes, goal)).concat(),
                "{text} {fen}"
            );
            *count += lines.len();
        }
        let Ok(Solutions::Keys(keys)) = solve("s#2") else { panic!("{fen}") };
        let forces = |&&action: &&Action| forces(&node, action, (side, side.other()), 4);
        let expected = node.actions().iter().filter(forces);
        assert!(keys.iter().map(|it| &it.0.action).eq(expected), "{fen}");
        found[4] += keys.len();
    }
    assert!(found.iter().all(|&count| count > 0), "{found:?}");
}

#[test]
fn stipulations_are_read_as_problemists_write_them() {
    for text in ["#2", "=3", "s#2", "s=1", "h#3", "h=2.5", "ser-#9", "ser-h=5", "ser-s#4"] {
        assert_eq!(text.parse::<Stipulation>().unwrap().to_string(), text);
    }
    assert_eq!("Ser.H# 5".parse::<Stipulation>().unwrap().to_string(), "ser-h#5");
    for text in ["", "2", "#", "#0", "#101", "r#2", "#2.5", "ser-h#2.5", "h#-1", "h#=2"] {
        assert!(text.parse::<Stipulation>().is_err(), "{text}");
    }
}
