//! Runs us and the peer as whole processes, and measures them.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_heterodox");

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Clone, Copy)]
pub struct Run {
    /// Leaves, or nodes.
    pub count: u64,
    pub seconds: f64,
    pub megabytes: f64,
}

impl Run {
    pub fn rate(self) -> f64 {
        self.count as f64 / self.seconds
    }
}

fn finish(child: Child, began: Instant, count: Option<u64>) -> Result<Run> {
    let usage = child.wait4()?;
    let count = count.filter(|_| usage.status.success()).ok_or("a run failed, or gave no count")?;
    Ok(Run {
        count,
        seconds: began.elapsed().as_secs_f64(),
        megabytes: usage.rusage.maxrss as f64 / 1e6,
    })
}

/// Runs a program, and finds the count in its last line.
pub fn program(command: &mut Command, count: impl Fn(&str) -> Option<u64>) -> Result<Run> {
    let (began, mut output) = (Instant::now(), String::new());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    child.stdout.take().ok_or("no output")?.read_to_string(&mut output)?;
    finish(child, began, output.lines().last().and_then(count))
}

pub fn heterodox(arguments: &[&str], count: impl Fn(&str) -> Option<u64>) -> Result<Run> {
    program(Command::new(PROGRAM).args(arguments), count)
}

/// Every built-in game, and `base` with each modifier.
pub fn built_in(base: &str) -> Result<Vec<String>> {
    let list = Command::new(PROGRAM).args(["list", "--json"]).output()?;
    let variant = |line: &str| -> Result<String> {
        let entry: serde_json::Value = serde_json::from_str(line)?;
        let name = entry["name"].as_str().ok_or("a script has no name")?;
        Ok(if entry["kind"] == "variant" { name.to_owned() } else { format!("{base}+{name}") })
    };
    String::from_utf8(list.stdout)?.lines().map(variant).collect()
}

pub fn perft(variant: &str, depth: u32, threads: u32) -> Result<Run> {
    perft_by(PROGRAM.as_ref(), variant, depth, threads)
}

pub fn perft_by(binary: &Path, variant: &str, depth: u32, threads: u32) -> Result<Run> {
    let arguments = ["perft", variant, &depth.to_string(), "--threads", &threads.to_string()];
    program(Command::new(binary).args(arguments), |line| line.parse().ok())
}

/// Gives Fairy-Stockfish an order, and takes the last count that it reports up to the line `end`.
fn peer(variant: &str, order: &str, label: &str, end: &str) -> Result<Run> {
    let debian = Path::new("/usr/games/fairy-stockfish");
    let default = if debian.exists() { debian.into() } else { "fairy-stockfish".into() };
    let path = std::env::var_os("FAIRY_STOCKFISH").unwrap_or(default);
    let began = Instant::now();
    let mut child = (Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn())
        .map_err(|error| {
            format!("cannot run Fairy-Stockfish ({error}): install it, or set FAIRY_STOCKFISH")
        })?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("no pipes")?;
    writeln!(input, "setoption name UCI_Variant value {variant}\nposition startpos\n{order}")?;
    let (mut count, mut lines) = (None, BufReader::new(output).lines());
    for line in lines.by_ref() {
        let line = line?;
        count = line
            .split_once(label)
            .and_then(|(_, rest)| rest.split(' ').next()?.parse().ok())
            .or(count);
        if line.starts_with(end) {
            break;
        }
    }
    writeln!(input, "quit")?;
    finish(child, began, count)
}

pub fn peer_perft(variant: &str, depth: u32) -> Result<Run> {
    peer(variant, &format!("go perft {depth}"), "Nodes searched: ", "Nodes searched")
}

pub fn peer_search(nodes: u64) -> Result<Run> {
    peer("chess", &format!("go nodes {nodes}"), " nodes ", "bestmove")
}

/// Runs each in turn, three times over, and keeps the median time and the peak memory of each.
/// A shared machine has fast spells too, so the best time would favour whoever met one.
pub fn in_turn<const N: usize>(contenders: [&dyn Fn() -> Result<Run>; N]) -> Result<[Run; N]> {
    let mut runs = [const { Vec::new() }; N];
    for _ in 0..3 {
        for (runs, contender) in runs.iter_mut().zip(contenders) {
            runs.push(contender()?);
        }
    }
    Ok(runs.map(|mut runs| {
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let megabytes = runs.iter().map(|run| run.megabytes).fold(0.0, f64::max);
        Run { megabytes, ..runs[1] }
    }))
}
