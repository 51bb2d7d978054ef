//! `cargo bench`: us against Fairy-Stockfish, as a Markdown table of ratios.
//!
//! `cargo bench -- strength` measures the engine's play instead, which takes hours.
//! `cargo bench -- sprt` tells whether the engine is stronger than another build's.
//! `cargo bench -- baseline` sets every built-in game against another build.
//! `cargo bench -- proofs` gives only the rows for proofs, with mates beside that build if it is named.
//!
//! It fails if a count differs. A bar that is missed is only reported, as times depend on the machine.

mod baseline;
mod duel;
mod proofs;
mod run;
mod sprt;
mod strength;
mod studio;

use std::process::Command;

use heterodox::Game;
use run::{Result, Run, built_in, heterodox, in_turn, peer_perft, peer_search, perft, program};

const SHARED_GAMES: [(&str, u32); 5] =
    [("chess", 6), ("crazyhouse", 6), ("capablanca", 5), ("xiangqi", 5), ("shogi", 5)];
/// Each is run to its depth, and its bar is a multiple of the peer's rate in chess.
const OWN_GAMES: [(&str, u32, f64); 14] = [
    ("superknights", 5, 3.0),
    ("grand-kings", 5, 3.0),
    ("chess+atomic", 5, 3.0),
    ("chess+alice", 5, 1.5),
    ("ur", 5, 1.5),
    ("construction", 5, 1.6),
    ("chu-shogi", 5, 2.5),
    ("checkers", 10, 1.0),
    ("ultima", 4, 1.0),
    ("janggi", 5, 0.6),
    ("spartan", 6, 0.6),
    ("flipello", 10, 0.6),
    ("glinski", 4, 2.0),
    ("tests/benchmark/griffons.rhai", 5, 3.0),
];
/// Each is run to its depth, and has to reach a tenth of our own rate in chess.
const UNUSUAL_GAMES: [(&str, u32); 8] = [
    ("raumschach", 4),
    ("four-player", 5),
    ("three-player", 5),
    ("circular", 6),
    ("omega", 4),
    ("kriegspiel", 5),
    ("international-draughts", 9),
    ("chess+circe", 5),
];
const MEMORY_BAR: f64 = 100.0;
const LONG_GAME: u64 = 100_000;
const PLAY_LONG_GAME: &str = "--long-game";

fn main() -> Result<()> {
    if std::env::args().any(|argument| argument == PLAY_LONG_GAME) {
        return play_and_undo();
    }
    if std::env::args().any(|argument| argument == "strength") {
        return strength::table();
    }
    if std::env::args().any(|argument| argument == "sprt") {
        return sprt::run();
    }
    if std::env::args().any(|argument| argument == "baseline") {
        return baseline::table();
    }
    println!(
        "| Work | Count | Seconds | Against | Ratio | Bar | Peak MB |\n|---|--:|--:|---|--:|--:|--:|"
    );
    if std::env::args().any(|argument| argument == "proofs") {
        return proofs::rows();
    }
    let mut lead_in_chess = 0.0;
    for (variant, depth) in SHARED_GAMES {
        let [ours, peer] = in_turn([&|| perft(variant, depth, 1), &|| peer_perft(variant, depth)])?;
        agree(variant, ours, peer)?;
        if variant == "chess" {
            lead_in_chess = peer.seconds / ours.seconds;
        }
        let against = format!("the peer: {:.2} s, {:.0} MB", peer.seconds, peer.megabytes);
        row(
            &format!("perft `{variant}` {depth}"),
            ours,
            &against,
            peer.seconds / ours.seconds,
            7.0,
        );
    }
    for (variant, depth, bar) in OWN_GAMES {
        // The machine's speed drifts, and the peer is too slow to run beside each game. So our chess
        // stands in for it, by the ratio between the two.
        let [ours, chess] = in_turn([&|| perft(variant, depth, 1), &|| perft("chess", 6, 1)])?;
        let peer_in_chess = chess.rate() / lead_in_chess;
        let work = format!("perft `{}` {depth}", variant.trim_start_matches("tests/benchmark/"));
        row(&work, ours, "the peer's rate in chess", ours.rate() / peer_in_chess, bar);
    }
    unusual_games()?;
    copies_and_threads()?;
    start_up()?;
    studio::rows()?;
    search()?;
    proofs::rows()?;
    let long = program(Command::new(std::env::current_exe()?).arg(PLAY_LONG_GAME), |line| {
        line.parse().ok()
    })?;
    row(
        "actions played and undone",
        long,
        "100 MB, over its peak",
        MEMORY_BAR / long.megabytes,
        1.0,
    );
    Ok(())
}

fn row(work: &str, ours: Run, against: &str, ratio: f64, bar: f64) {
    let Run { count, seconds, megabytes } = ours;
    let missed = |met: bool| if met { "" } else { " (missed)" };
    let (speed, memory) = (missed(ratio >= bar), missed(megabytes < MEMORY_BAR));
    println!(
        "| {work} | {count} | {seconds:.2} | {against} | {ratio:.2}{speed} | {bar} | {megabytes:.0}{memory} |"
    );
}

fn agree(work: &str, one: Run, other: Run) -> Result<()> {
    if one.count != other.count {
        return Err(format!("{work}: the counts are {} and {}", one.count, other.count).into());
    }
    Ok(())
}

fn unusual_games() -> Result<()> {
    let games = UNUSUAL_GAMES.map(|(variant, depth)| move || perft(variant, depth, 1));
    let [a, b, c, d, e, f, g, h] = &games;
    let [chess, runs @ ..] = in_turn([&|| perft("chess", 6, 1), a, b, c, d, e, f, g, h])?;
    for ((variant, depth), ours) in UNUSUAL_GAMES.into_iter().zip(runs) {
        let work = format!("perft `{variant}` {depth}");
        row(&work, ours, "our rate in chess", ours.rate() / chess.rate(), 0.1);
    }
    Ok(())
}

fn copies_and_threads() -> Result<()> {
    let copy = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/benchmark/schach.rhai");
    let [one, copied, two] =
        in_turn([&|| perft("chess", 6, 1), &|| perft(copy, 6, 1), &|| perft("chess", 6, 2)])?;
    agree("the copy of chess", copied, one)?;
    agree("two threads", two, one)?;
    row(
        "perft 6 of a copy with other letters",
        copied,
        "`chess`",
        one.seconds / copied.seconds,
        0.9,
    );
    row("perft `chess` 6, two threads", two, "one thread", one.seconds / two.seconds, 1.7);
    let games = |threads| {
        playtest(
            &[
                "--games",
                "40",
                "--white",
                "nodes=2000",
                "--black",
                "nodes=2000",
                "--threads",
                threads,
                "--no-learning",
            ],
            "games",
        )
    };
    let [one, two] = in_turn([&|| games("1"), &|| games("2")])?;
    row("playtest games, two threads", two, "one thread", one.seconds / two.seconds, 1.7);
    Ok(())
}

fn start_up() -> Result<()> {
    let mut runs = Vec::new();
    for variant in built_in("double-domination")? {
        let count = |line: &str| {
            Some(serde_json::from_str::<serde_json::Value>(line).ok()?["actions"].as_array()?.len()
                as u64)
        };
        let [run] = in_turn([&|| heterodox(&["actions", &variant, "--json"], count)])?;
        runs.push((variant, run));
    }
    let (variant, ours) =
        runs.into_iter().max_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds)).ok_or("no scripts")?;
    let [peer] = in_turn([&|| peer_perft("chess", 1)])?;
    let against = format!("the peer's start and perft 1: {:.2} s", peer.seconds);
    row(
        &format!("slowest load and list: `{variant}`"),
        ours,
        &against,
        peer.seconds / ours.seconds,
        1.0,
    );
    Ok(())
}

fn playtest(flags: &[&str], key: &str) -> Result<Run> {
    let count = |line: &str| serde_json::from_str::<serde_json::Value>(line).ok()?[key].as_u64();
    heterodox(&[&["playtest", "chess", "--json"], flags].concat(), count)
}

fn search() -> Result<()> {
    let state = tempfile::tempdir()?;
    let run = |line: &str, key: &str| {
        let count =
            |line: &str| serde_json::from_str::<serde_json::Value>(line).ok()?[key].as_u64();
        let mut command = Command::new(run::PROGRAM);
        program(
            command.args(line.split(' ')).arg("--json").env("HETERODOX_STATE", state.path()),
            count,
        )
    };
    let search = || {
        run(
            "playtest chess --games 1 --threads 1 --white nodes=200000 --black nodes=200000 --max-plies 20 --quick",
            "nodes",
        )
    };
    for (work, learns) in [
        ("search in `chess`, by the first guesses", false),
        ("search in `chess`, with a network", true),
    ] {
        if learns && run("learn chess --games 24000", "games_in_use")?.count == 0 {
            return Err("the network has lost its trial, so the search would not use it".into());
        }
        let [ours, peer] = in_turn([&search, &|| peer_search(2_000_000)])?;
        let against = format!("the peer: {:.2} million nodes a second", peer.rate() / 1e6);
        row(work, ours, &against, ours.rate() / peer.rate(), 2.5);
    }
    Ok(())
}

/// Kung-Fu has no draw by repetition, so two knights can keep one game going.
fn play_and_undo() -> Result<()> {
    let mut game = Game::load("chess+kungfu", &[("quiet_moves", "0")], 0)?;
    for action in
        ["g1f3", "g8f6", "wait", "f3g1", "f6g8", "wait"].iter().cycle().take(LONG_GAME as usize)
    {
        game.play(action)?;
    }
    let mut undone = 0;
    while game.undo()? {
        undone += 1;
    }
    println!("{undone}");
    Ok(())
}
