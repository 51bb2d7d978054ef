//! Games between two builds of Heterodox. Each plays through its REPL, and our rules referee.

use std::io::{BufRead, BufReader, PipeReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use heterodox::{Game, Turn};

use crate::run::Result;

/// The actions at the start that are made at random, and the most that a game may have.
const OPENING: usize = 4;
const LONGEST: usize = 400;

/// A build, with the folder of what it has learnt.
#[derive(Clone, Copy)]
pub struct Build<'a> {
    pub program: &'a Path,
    pub state: &'a Path,
}

struct Repl {
    child: Child,
    output: BufReader<PipeReader>,
}

impl Repl {
    fn start(build: Build<'_>, variant: &str, seed: u64) -> Result<Self> {
        let (output, input) = std::io::pipe()?;
        let mut command = Command::new(build.program);
        command
            .args(["repl", variant, "--seed", &seed.to_string()])
            .env("HETERODOX_STATE", build.state);
        let child =
            command.stdin(Stdio::piped()).stdout(input.try_clone()?).stderr(input).spawn()?;
        Ok(Self { child, output: BufReader::new(output) })
    }

    fn tell(&mut self, line: &str) -> Result<()> {
        Ok(writeln!(self.child.stdin.as_mut().ok_or("no pipe")?, "{line}")?)
    }

    /// Where something is hidden, the engine chooses from its own side's view.
    fn go(&mut self, seconds: f64) -> Result<String> {
        self.tell(&format!("go time={seconds}"))?;
        let mut line = String::new();
        self.output.read_line(&mut line)?;
        Ok(line.trim().into())
    }
}

impl Drop for Repl {
    fn drop(&mut self) {
        drop(self.child.kill().and_then(|()| self.child.wait()));
    }
}

/// The first build's points in one game. Games `2n` and `2n + 1` have the same opening, with the
/// sides swapped. It is `None` unless both builds know the game, and it has two sides that take turns.
pub fn play(
    builds: [Build<'_>; 2],
    variant: &str,
    number: u64,
    seconds: f64,
) -> Result<Option<f64>> {
    let (seed, swaps) = (number / 2, number % 2 == 1);
    let mut game = Game::load(variant, &[], seed)?;
    let mut repls =
        [Repl::start(builds[0], variant, seed)?, Repl::start(builds[1], variant, seed)?];
    repls.rotate_left(swaps.into());
    while let Some(turn) = game.turn().filter(|_| game.played().len() < LONGEST) {
        let (Turn::Side(side), ply, actions) = (turn, game.played().len(), game.actions()) else {
            return Ok(None);
        };
        let chooser = (ply >= OPENING).then_some(side as usize);
        let action = match chooser.map(|it| repls.get_mut(it)) {
            Some(Some(repl)) => repl.go(seconds).unwrap_or_default(),
            Some(None) => return Ok(None),
            None => actions[(((seed + 1) * 2_654_435_761) >> (4 * ply)) as usize % actions.len()]
                .clone(),
        };
        let mut others = (0..2).filter(|&it| Some(it) != chooser);
        if game.play(&action).is_err() || others.any(|it| repls[it].tell(&action).is_err()) {
            return Ok(None);
        }
    }
    let first = match &*game.result() {
        "1-0" => 1.0,
        "0-1" => 0.0,
        _ => 0.5,
    };
    Ok(Some(if swaps { 1.0 - first } else { first }))
}

/// The first build's points in each of so many games that could be played.
pub fn series(builds: [Build<'_>; 2], variant: &str, games: u64, seconds: f64) -> Result<Vec<f64>> {
    (0..games).filter_map(|number| play(builds, variant, number, seconds).transpose()).collect()
}
