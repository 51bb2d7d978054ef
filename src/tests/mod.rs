//! Tests that span the layers: what must hold for every script, and for any text.

mod actions;
mod api;
mod combinations;
mod endings;
mod foreign;
mod gaits;
mod generator;
mod manual;
mod mutated_scripts;
mod mutations;
mod programs;
mod properties;
mod records;
mod reference;
mod san;
mod scenarios;
mod secrets;

use std::fs;
use std::path::{Path, PathBuf};

use crate::game::Game;
use crate::host::thread::in_pool;
use crate::host::thread::parallel::*;
use crate::kernel::Node;
use crate::notation::{self, fen};
use crate::script::catalog::{self, Kind};
use crate::script::{Spec, Variant};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn built_in(kind: Kind) -> Vec<String> {
    catalog::list(kind).into_iter().map(|about| about.name).collect()
}

fn examples() -> Vec<PathBuf> {
    let files = fs::read_dir(root().join("examples")).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = files.map(|file| file.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "rhai"));
    paths.sort();
    paths
}

/// Every built-in variant and every example.
fn bases() -> Vec<String> {
    let examples = examples().into_iter().map(|path| path.display().to_string());
    built_in(Kind::Variant).into_iter().chain(examples).collect()
}

/// A built-in game, or else the text of a script.
#[track_caller]
fn load(game: &str) -> Variant {
    let spec = match game.contains(';') {
        true => Spec::from_source("mine.rhai", game),
        false => game.parse().unwrap(),
    };
    Variant::load(&spec).unwrap()
}

/// The game after `moves`, from a FEN or, if that is empty, from the start.
#[track_caller]
fn play(variant: &Variant, start: &str, moves: &str) -> Game {
    let start = match start {
        "" => Node::start(&variant.rules, 0),
        text => fen::read(&variant.rules, text),
    };
    let mut game = Game::new(start.unwrap());
    for text in moves.split_whitespace() {
        game.play(notation::san::read(game.now(), text).unwrap()).unwrap();
    }
    game
}

/// Tests each case on all cores, and reports every failure at once.
#[track_caller]
fn each<T: Sync>(cases: &[T], test: impl Fn(&T) -> Result<(), String> + Sync) {
    assert!(!cases.is_empty());
    let failures: Vec<String> =
        in_pool(None, || Ok(cases.par_iter().filter_map(|case| test(case).err()).collect()))
            .unwrap();
    assert!(failures.is_empty(), "{} failed:\n\n{}", failures.len(), failures.join("\n\n"));
}

/// How many seeds each random test tries. Set `HETERODOX_SEEDS` for a longer run.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("HETERODOX_SEEDS").map_or(usual, |count| count.parse().unwrap())
}
