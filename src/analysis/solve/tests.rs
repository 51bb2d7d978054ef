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

pub fn scripted(script: &str) -> Arc<Rules> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.rhai");
    std::fs::write(&path, script).unwrap();
    named(path.to_str().unwrap())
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

fn wins_after(node: &Node, action: Action, side: Side, turns: u32) -> bool {
    let next = node.play(action).unwrap();
    let turns = turns.saturating_sub(turns_between(node, &next));
    let wins = |&action: &Action| wins_after(&next, action, side, turns);
    match verdict(&next) {
        Some(outcome) => outcome.winner() == Some(side),
        None if turns == 0 => false,
        None if next.turn() == Some(Turn::Side(side)) => next.actions().iter().any(wins),
        None => next.actions().iter().all(wins),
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

#[test]
fn the_keys_are_those_that_brute_force_finds() {
    let mut found = 0;
    for rules in GAMES.map(named) {
        let games = (0..3).map(|game| random_game(&rules, game, 120));
        for node in games.flat_map(|nodes| nodes.into_iter().rev().skip(1).step_by(2).take(2)) {
            let side = node.position().flow().side;
            let fewest = |&action: &Action| {
                let moves = (1..=2).find(|moves| wins_after(&node, action, side, 2 * moves - 1))?;
                Some(Key { action, moves })
            };
            let expected: Vec<Key> = node.actions().iter().filter_map(fewest).collect();
            found += expected.len();
            let fen = fen::write(node.position()).unwrap();
            assert_eq!(solve(&node, 2, &|_| ()).unwrap(), expected, "{fen}");
            assert_eq!(keys(&node, 2, u64::MAX).unwrap(), Some(expected), "{fen}");
        }
    }
    assert!(found > 50, "{found}");
}

#[test]
fn no_move_that_gives_check_is_sieved_out() {
    let more = ["chess", "nightrider", "crazyhouse", "shako", "glinski", "seirawan", "spartan"];
    let mut sieved = 0;
    for rules in GAMES.into_iter().chain(more).map(named) {
        let Some(checks) = checks::Checks::new(&rules) else { continue };
        for node in random_game(&rules, 0, 100) {
            let Some(mut sieve) = checks.sieve(&node).unwrap() else { continue };
            for &action in node.actions().iter().filter(|&&it| !sieve.may_check(it)) {
                let checks = node.play(action).unwrap().position().gives_check(action.side());
                assert!(!checks.unwrap(), "{:?} {}", fen::write(node.position()), node.id(action));
                sieved += 1;
            }
        }
    }
    assert!(sieved > 5000, "{sieved}");
}

#[test]
fn a_search_for_keys_keeps_to_its_budget() {
    let start = Node::start(&named("chess"), 0).unwrap();
    assert_eq!(keys(&start, 3, 100).unwrap(), None);
    assert_eq!(keys(&start, 1, 100).unwrap(), Some(Vec::new()));
}

fn proof(script: &str) -> Proof {
    match prove(&Node::start(&scripted(script), 0).unwrap(), 200_000, &|_| ()).unwrap() {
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
        let start = Node::start(&scripted(&script), 0).unwrap();
        let expected = minimax(&start, &mut HashMap::new());
        let listed = exact::by_listing(&start, 100_000, &|_| ()).unwrap().unwrap();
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
        ("chess+fog", "hidden information"),
        ("chess+kungfu", "at once"),
    ] {
        match prove(&Node::start(&named(game), 0).unwrap(), 10_000, &|_| ()).unwrap() {
            Exact::Proved(_) => panic!("{game} is solved"),
            Exact::TooLarge(said) | Exact::Refused(said) => {
                assert!(said.contains(reason), "{said}")
            }
        }
    }
}
