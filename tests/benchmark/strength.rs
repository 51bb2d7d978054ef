//! How well the engine plays: against itself before learning, against chance, and against the peer.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::run::Result;

const PROGRAM: &str = env!("CARGO_BIN_EXE_heterodox");
/// Each has our name and the peer's.
const SHARED_GAMES: [(&str, &str); 6] = [
    ("chess", "chess"),
    ("crazyhouse", "crazyhouse"),
    ("capablanca", "capablanca"),
    ("king-of-the-hill", "kingofthehill"),
    ("shatranj", "shatranj"),
    ("minishogi", "minishogi"),
];
const OWN_GAMES: [&str; 3] = ["construction", "hecatomb", "amazons"];
/// Names a program that plays a match between two UCI engines.
const REFEREE: &str = "HETERODOX_MATCH";

pub fn table() -> Result<()> {
    let state = tempfile::tempdir()?;
    let state = state.path();
    println!("| Game | Against | Score | Bar |\n|---|---|--:|--:|");
    let mut worst = (String::new(), f64::INFINITY);
    for entry in json(state, &["list"])?.iter().filter(|it| it["kind"] == "variant") {
        let name = entry["name"].as_str().ok_or("a script has no name")?;
        let run = json(state, &["playtest", name, "--swap", "--black", "random", "--games", "50"])?;
        let wins = run[0]["arms"][0]["players"][0]["wins"].as_f64().map(|wins| wins / 50.0);
        if let Some(wins) = wins.filter(|&wins| wins < worst.1) {
            worst = (name.into(), wins);
        }
    }
    row(&worst.0, "`random`, the worst share of wins", worst.1, 0.98);
    let learn = |name| json(state, &["learn", name, "--minutes", "10", "--threads", "1"]);
    for name in OWN_GAMES {
        let score = learn(name)?[0]["score"]["value"].as_f64().ok_or("no gain was measured")?;
        row(name, "itself before learning", score, 0.7);
    }
    let Some(referee) = std::env::var_os(REFEREE) else {
        eprintln!("Set {REFEREE} for the matches against the peer.");
        return Ok(());
    };
    for (name, peers_name) in SHARED_GAMES {
        learn(name)?;
        let mut command = Command::new(&referee);
        command
            .args([peers_name, "--ours", &format!("'{PROGRAM}' uci")])
            .env("HETERODOX_STATE", state);
        let output = String::from_utf8(command.output()?.stdout)?;
        let score = output
            .lines()
            .last()
            .and_then(|line| line.split_once('%')?.0.rsplit(' ').next()?.parse::<f64>().ok());
        row(
            name,
            "the peer, with half our nodes",
            score.ok_or("the match gave no score")? / 100.0,
            0.5,
        );
    }
    Ok(())
}

fn json(state: &Path, arguments: &[&str]) -> Result<Vec<Value>> {
    let output = Command::new(PROGRAM)
        .args(arguments)
        .arg("--json")
        .env("HETERODOX_STATE", state)
        .output()?;
    if !output.status.success() {
        return Err(String::from_utf8(output.stderr)?.into());
    }
    String::from_utf8(output.stdout)?.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
}

fn row(game: &str, against: &str, score: f64, bar: f64) {
    let missed = if score >= bar { "" } else { " (missed)" };
    println!("| `{game}` | {against} | {:.0}%{missed} | {:.0}% |", 100.0 * score, 100.0 * bar);
}
