//! Damaged text is read, or refused with an error that points at it. It never panics or hangs.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::properties::sorted_ids;
use super::{each, load, seeds};
use crate::analysis::playout::Playout;
use crate::engine::dice::Dice;
use crate::game::Game;
use crate::kernel::{Fault, Node};
use crate::notation::{betza, fen, san};
use crate::record::{SavedGame, SavedGames};
use crate::script::Variant;

/// Between them they use every part of FEN and SAN.
const GAMES: [&str; 10] = [
    "chess",
    "chess960",
    "crazyhouse",
    "three-check",
    "shogi",
    "construction",
    "double-domination",
    "chess+alice+monster",
    "chess+plunder",
    "chess+kungfu",
];
const SPLINTERS: &str = "0 1 9 99 255 256 65536 2147483647 99999999999999999999 -1 a h z K k P x O-O \
    + - = : ; , . / | @ * ~ ? ! # $ % \" \\ ( ) [ ] { } v1: a1 z99 e4.2 é ♞ 王 \0 \u{1b} \u{feff}";

fn mutated(text: &str, dice: &mut Dice) -> String {
    let splinters: Vec<&str> = SPLINTERS.split(' ').chain([" ", "\n", "\r"]).collect();
    let mut text: Vec<char> = text.chars().collect();
    for _ in 0..=dice.below(3) {
        let start = dice.below(text.len() + 1);
        let span = start..text.len().min(start + dice.below(4));
        let replacement: Vec<char> = match dice.below(8) {
            0 => Vec::new(),
            1 => text[span.clone()].repeat(2 + dice.below(40)),
            2 => text.iter().skip(dice.below(text.len())).take(span.len()).copied().collect(),
            3 => {
                text.truncate(start);
                continue;
            }
            _ => dice.pick(&splinters).unwrap_or_default().chars().collect(),
        };
        text.splice(span, replacement);
    }
    text.into_iter().collect()
}

/// Feeds `count` mutations of a text to a reader, and names the one that makes it panic.
fn feed(text: &str, dice: &mut Dice, count: usize, read: impl Fn(&str)) -> Result<(), String> {
    (0..count).map(|_| mutated(text, dice)).try_for_each(|text| {
        catch_unwind(AssertUnwindSafe(|| read(&text))).map_err(|_| format!("panicked on {text:?}"))
    })
}

/// Counts the texts that are read and refused, since a reader that refused all would never panic.
#[derive(Default)]
struct Tally {
    read: AtomicUsize,
    refused: AtomicUsize,
}

impl Tally {
    fn count<T, E>(&self, result: Result<T, E>) -> Result<T, E> {
        if result.is_ok() { &self.read } else { &self.refused }.fetch_add(1, Relaxed);
        result
    }

    #[track_caller]
    fn assert_mixed(self) {
        let (read, refused) = (self.read.into_inner(), self.refused.into_inner());
        assert!(read.min(refused) * 50 > read + refused, "{read} read, and {refused} refused");
    }
}

/// The error points into one of these sources, and is not a panic that the sandbox has caught.
#[track_caller]
fn assert_blames(error: &Fault, sources: &[&str]) {
    let is_bug = error.to_string().contains("bug in Heterodox");
    let is_placed = error.location().is_some_and(|(source, ..)| sources.contains(&source));
    assert!(is_placed && !is_bug, "{error}");
}

fn with_random_games(test: impl Fn(&Variant, &Game, &mut Dice) -> Result<(), String> + Sync) {
    each(&GAMES, |name| {
        let variant = load(name);
        seeds(2).try_for_each(|seed| {
            let mut playout = Playout::new(seed, 1);
            let mut game = Game::new(Node::start(&variant.rules, seed).unwrap());
            while let Some(action) = playout.pick(game.now().actions())
                && game.actions().len() < 40
            {
                game.play(action).unwrap();
            }
            test(&variant, &game, &mut Dice::new(seed, 0)).map_err(|it| format!("{name}: {it}"))
        })
    });
}

#[test]
fn a_damaged_fen_is_refused_or_gives_a_playable_position() {
    let tally = Tally::default();
    with_random_games(|variant, game, dice| {
        let read = |text: &str| fen::read_with_warnings(&variant.rules, text);
        let text = fen::write(game.now().position()).unwrap();
        assert_eq!(fen::write(read(&text).unwrap().0.position()).unwrap(), text);
        feed(&text, dice, 400, |text| match tally.count(read(text)) {
            Ok((node, warnings)) => {
                // A king that was left in check is spared, of which the reference knows nothing.
                assert!(sorted_ids(&node) == node.reference_ids().unwrap() || !warnings.is_empty());
                for &action in node.actions().iter().take(8) {
                    node.play(action).unwrap();
                }
                let written = fen::write(node.position()).unwrap();
                assert_eq!(fen::read(&variant.rules, &written).unwrap().key(), node.key());
            }
            Err(error) if error.cause() == "this FEN is empty" => {
                assert!(!text.contains(char::is_alphanumeric));
            }
            // The text is sound, but in its position nobody ever gets to act.
            Err(error) if error.cause().contains("without reaching a decision") => {}
            Err(error) => assert_blames(&error, &["FEN"]),
        })
    });
    tally.assert_mixed();
}

#[test]
fn a_damaged_action_is_refused_or_legal() {
    let tally = Tally::default();
    with_random_games(|_, game, dice| {
        (0..game.actions().len()).try_for_each(|ply| {
            let (node, action) = (game.node_at(ply).unwrap(), game.actions()[ply]);
            [node.id(action), san::write(&node, action).unwrap()].iter().try_for_each(|text| {
                assert_eq!(san::read(&node, text), Ok(action));
                feed(text, dice, 5, |text| match tally.count(san::read(&node, text)) {
                    Ok(action) => assert_eq!(node.find(&node.id(action)), Some(action)),
                    Err(error) => {
                        let quoted = format!("`{}` ", text.trim());
                        assert!(error.to_string().starts_with(&quoted), "{error}");
                        assert!(node.actions().iter().all(|&legal| node.id(legal) != text));
                        san::intent(&node, text).unwrap();
                    }
                })
            })
        })
    });
    tally.assert_mixed();
}

#[test]
fn a_damaged_record_is_refused_or_saves_again() {
    let tally = Tally::default();
    with_random_games(|variant, game, dice| {
        let text = SavedGame::new(variant.clone(), 0, game.clone()).to_pgn().unwrap();
        let text = text.replacen("2. ", "{A comment} $1 (1... a5 {b}) 2. ", 1);
        assert_eq!(SavedGame::parse("whole.pgn", &text).unwrap().game.ids(), game.ids());
        feed(&text.repeat(2), dice, 25, |text| {
            for game in SavedGames::new("damaged.pgn", text.as_bytes()).unwrap() {
                match tally.count(game) {
                    Ok(game) => {
                        let again = SavedGame::parse("again.pgn", &game.to_pgn().unwrap()).unwrap();
                        assert_eq!(again.game.ids(), game.game.ids());
                        assert_eq!(again.set_aside, game.set_aside);
                    }
                    Err(error) => assert_blames(&error, &["damaged.pgn", "FEN"]),
                }
            }
        })
    });
    tally.assert_mixed();
}

#[test]
fn a_damaged_gait_is_refused_or_has_legs_that_go_somewhere() {
    each(
        &[
            "mRcpR", "fmWfcF", "nN", "ffNsbW2", "gQ", "NN(1,4)", "KAD", "[F?R]", "mcabK", "jRzBqN",
            "fhN0 vR3",
        ],
        |text| {
            betza::parse(text).unwrap();
            seeds(2).try_for_each(|seed| {
                feed(text, &mut Dice::new(seed, 0), 1000, |text| {
                    for leg in betza::parse(text).unwrap_or_default().gait.legs() {
                        assert!(leg.step.length() > 0 && (1..=leg.max).contains(&leg.min));
                    }
                })
            })
        },
    );
}
