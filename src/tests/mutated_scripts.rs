//! Built-in scripts with random slips: each loads and plays, or fails with a plain error.
//!
//! `PROPTEST_CASES=20000` runs more of them.

use std::cell::Cell;
use std::fs;

use crate::kernel::{Fault, Node, Result};
use crate::notation::{fen, san};
use crate::script::{Console, Spec, Variant};
use crate::view::fault;
use crate::with_big_stack;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::root;

const STRAYS: &[&str] = &[
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    "\"",
    "`",
    "${",
    "'",
    "|",
    ";",
    ",",
    ".",
    "::",
    "#{",
    "!",
    "-",
    "\\",
    "/*",
    "\n",
    "\0",
    "“",
    "王",
    "()",
    "[]",
    "\"\"",
    "this",
    "game",
    "fn",
    "import",
    "//// file: ",
    "//! @",
];
const NUMBERS: &[&str] =
    &["0", "1", "-1", "2", "26", "99", "128", "256", "65536", "9223372036854775807", "0.5"];

/// Each script that is a game by itself, and each modifier and library packed with a game that uses it.
fn scripts() -> Vec<String> {
    let mut scripts = Vec::new();
    for (folder, user) in [
        ("variants", String::new()),
        ("modifiers", "game.extend(\"chess+it.rhai\");\n//// file: it.rhai\n".into()),
    ] {
        let files = fs::read_dir(root().join("scripts").join(folder))
            .unwrap()
            .map(|file| file.unwrap().path());
        let files = files.filter(|file| file.extension().is_some_and(|it| it == "rhai"));
        scripts.extend(files.map(|file| format!("{user}{}", fs::read_to_string(file).unwrap())));
    }
    let read = |path| fs::read_to_string(root().join("scripts").join(path)).unwrap();
    scripts.push(
        [read("variants/chess/chess.rhai"), read("lib/orthodox.rhai")]
            .join("//// file: lib/orthodox.rhai\n"),
    );
    scripts.sort();
    scripts
}

/// The words and symbols of a script, without its comments.
fn tokens(script: &str) -> Vec<String> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let code = script
        .lines()
        .filter(|line| line.starts_with("////") || !line.trim_start().starts_with("//"));
    let mut tokens: Vec<String> = Vec::new();
    for c in code.flat_map(|line| line.trim().chars().chain(['\n'])) {
        match tokens.last_mut() {
            Some(last) if c == ' ' || is_word(c) && last.ends_with(is_word) => last.push(c),
            _ => tokens.push(c.into()),
        }
    }
    tokens
}

/// Most slips keep the syntax whole, so that they get as far as the rules.
fn mutate(tokens: &mut Vec<String>, (kind, at, other): (u8, Index, Index)) {
    let alike = |a: &str, b: &str| {
        let class = |text: &str| {
            text.chars().next().map(|c| (c.is_lowercase(), c.is_uppercase(), c.is_numeric()))
        };
        class(a) == class(b)
    };
    let wanted = |token: &str| match kind {
        0..=2 => token.starts_with(char::is_numeric),
        3..=6 => token.starts_with(char::is_alphabetic),
        _ => true,
    };
    let spots: Vec<usize> = (0..tokens.len()).filter(|&index| wanted(&tokens[index])).collect();
    let Some(&at) = spots.get(at.index(spots.len().max(1))) else { return };
    match kind {
        0..=2 => tokens[at] = (*other.get(NUMBERS)).into(),
        3..=6 => {
            let others: Vec<&String> =
                tokens.iter().filter(|token| alike(token, &tokens[at])).collect();
            tokens[at] = (*other.get(&others)).clone();
        }
        7 => drop(tokens.remove(at)),
        8 => tokens.truncate(at),
        _ => tokens.insert(at, (*other.get(STRAYS)).into()),
    }
}

/// Whether an error is in a designer's words, and says where to look or why the game is refused.
fn is_explained(error: &Fault) -> bool {
    let shown = format!("{error} {}", error.notes().join(" "));
    let leaks = ["bug in Heterodox", "heterodox::", "rhai::", "anon$", "ImmutableString", "i64"];
    let is_refusal = ["does not suit this game", "cannot be played so"];
    !leaks.iter().any(|leak| shown.contains(leak))
        && (error.place().is_some() || is_refusal.iter().any(|words| shown.contains(words)))
}

#[test]
fn with_no_slip_every_script_loads_or_refuses_chess() {
    with_big_stack(|| {
        for script in scripts() {
            match Variant::try_load(&Spec::from_source("mutant", &tokens(&script).concat())) {
                Ok(variant) => play(&variant, &[]).unwrap(),
                Err(error) => assert!(error.refusal.is_some(), "{}", error.fault),
            }
        }
    });
}

fn play(variant: &Variant, picks: &[Index]) -> Result<()> {
    variant.scan();
    let mut node = Node::start(&variant.rules, 0)?;
    for pick in picks {
        if node.actions().is_empty() {
            break;
        }
        let action = *pick.get(node.actions());
        san::write(&node, action)?;
        node = node.play(action)?;
    }
    fen::read(&variant.rules, &fen::write(node.position())?).map(drop)
}

#[test]
fn every_slip_is_harmless_or_explained() {
    let scripts: Vec<Vec<String>> = scripts().iter().map(|script| tokens(script)).collect();
    let slips = prop::collection::vec((0..10u8, any::<Index>(), any::<Index>()), 1..3);
    let cases = (any::<Index>(), slips, prop::collection::vec(any::<Index>(), 12));
    let config = Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    };
    with_big_stack(|| {
        let loaded = Cell::new(0);
        let outcome = TestRunner::new(config.clone()).run(&cases, |(script, slips, picks)| {
            let mut tokens = script.get(&scripts).clone();
            slips.into_iter().for_each(|slip| mutate(&mut tokens, slip));
            let script = tokens.concat();
            Console::is_incomplete(&script);
            let variant = Variant::load(&Spec::from_source("mutant", &script));
            loaded.set(loaded.get() + u32::from(variant.is_ok()));
            if let Err(error) = variant.and_then(|variant| play(&variant, &picks)) {
                let shown = fault::plain(&error);
                prop_assert!(is_explained(&error), "{shown}\n{script}");
            }
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{failure}"));
        let share = loaded.get() * 100 / config.cases;
        assert!((5..95).contains(&share), "{share}% of the changed scripts load");
    });
}
