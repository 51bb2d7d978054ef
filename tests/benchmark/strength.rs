//! How well the engine plays at equal time: against the peer, and against another build.

use std::path::Path;
use std::process::Command;

use crate::baseline;
use crate::duel::{self, Build};
use crate::run::{PROGRAM, Result, built_in};

/// The games of a match, the seconds for a move, and the minutes of `learn`.
const GAMES: u64 = 100;
const SECONDS: f64 = 0.03;
const MINUTES: &str = "10";
/// Each has our name and the peer's.
const SHARED_GAMES: [(&str, &str); 6] = [
    ("chess", "chess"),
    ("crazyhouse", "crazyhouse"),
    ("capablanca", "capablanca"),
    ("king-of-the-hill", "kingofthehill"),
    ("shatranj", "shatranj"),
    ("minishogi", "minishogi"),
];
const OWN_GAMES: [&str; 5] = ["construction", "hecatomb", "amazons", "breakthrough", "clobber"];
/// Names a program that plays a match between two UCI engines.
const REFEREE: &str = "HETERODOX_MATCH";

pub fn table() -> Result<()> {
    println!("| Game | Against | Score | Bar |\n|---|---|--:|--:|");
    for part in [against_the_peer, against_the_baseline] {
        part().unwrap_or_else(|error| eprintln!("{error}"));
    }
    Ok(())
}

fn against_the_peer() -> Result<()> {
    let referee = std::env::var_os(REFEREE)
        .ok_or(format!("Set {REFEREE} for the matches against the peer."))?;
    let state = tempfile::tempdir()?;
    for (name, peers_name) in SHARED_GAMES {
        learn(Build { program: Path::new(PROGRAM), state: state.path() }, name)?;
        let mut command = Command::new(&referee);
        command.args([
            peers_name,
            "--ours",
            &format!("'{PROGRAM}' uci"),
            "--games",
            &GAMES.to_string(),
        ]);
        let output =
            String::from_utf8(command.env("HETERODOX_STATE", state.path()).output()?.stdout)?;
        let percent = |line: &str| line.split_once('%')?.0.rsplit(' ').next()?.parse::<f64>().ok();
        let score = output.lines().last().and_then(percent).ok_or("the match gave no score")?;
        row(
            &format!("`{name}`"),
            "the peer",
            score / 100.0,
            if name == "chess" { 0.5 } else { 0.7 },
        );
    }
    Ok(())
}

fn against_the_baseline() -> Result<()> {
    let (baseline, states) = (baseline::program()?, [tempfile::tempdir()?, tempfile::tempdir()?]);
    let builds = [
        Build { program: Path::new(PROGRAM), state: states[0].path() },
        Build { program: &baseline, state: states[1].path() },
    ];
    let mean = |points: Vec<f64>| points.iter().sum::<f64>() / points.len() as f64;
    let all = built_in("chess")?.into_iter().map(|name| duel::series(builds, &name, 2, SECONDS));
    row(
        "all",
        "the baseline, neither having learnt",
        mean(all.collect::<Result<Vec<_>>>()?.concat()),
        0.6,
    );
    row("`chess+fog`", "the same", mean(duel::series(builds, "chess+fog", GAMES, SECONDS)?), 0.75);
    for name in OWN_GAMES {
        builds.iter().try_for_each(|&build| learn(build, name))?;
        let score = mean(duel::series(builds, name, GAMES, SECONDS)?);
        row(&format!("`{name}`"), "the baseline, both having learnt", score, 0.75);
    }
    Ok(())
}

fn learn(build: Build<'_>, name: &str) -> Result<()> {
    let mut command = Command::new(build.program);
    command.args(["learn", name, "--minutes", MINUTES, "--threads", "1"]);
    let output = command.env("HETERODOX_STATE", build.state).output()?;
    if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr)?.into()) }
}

fn row(game: &str, against: &str, score: f64, bar: f64) {
    let missed = if score >= bar { "" } else { " (missed)" };
    println!("| {game} | {against} | {:.0}%{missed} | {:.0}% |", 100.0 * score, 100.0 * bar);
}
