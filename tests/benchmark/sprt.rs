//! Judges a change to the engine by a sequential probability ratio test, on several games at once.

use crate::baseline::program;
use crate::duel::{self, Build};
use crate::run::{PROGRAM, Result};

const GAMES: [&str; 8] = [
    "chess",
    "crazyhouse",
    "xiangqi",
    "atomic",
    "minishogi",
    "breakthrough",
    "checkers",
    "flipello",
];
const SECONDS: f64 = 0.01;
/// The scores of a change that gains nothing, and of one that gains 15 Elo.
const HYPOTHESES: [f64; 2] = [0.5, 0.5216];
/// With the log-likelihood ratio beyond this either way, the wrong one is accepted one time in twenty.
const BOUND: f64 = 2.94;

pub fn run() -> Result<()> {
    let (state, baseline) = (tempfile::tempdir()?, program()?);
    let builds =
        [PROGRAM.as_ref(), &*baseline].map(|program| Build { program, state: state.path() });
    // The two games of an opening count as one sample, as their results go together.
    let mut pairs = Vec::new();
    for opening in 0.. {
        for variant in GAMES {
            let [one, other] =
                [0, 1].map(|it| duel::play(builds, variant, 2 * opening + it, SECONDS));
            pairs.push(
                (one?.zip(other?).ok_or("a game could not be played"))
                    .map(|(a, b)| (a + b) / 2.0)?,
            );
        }
        let count = pairs.len() as f64;
        let mean = pairs.iter().sum::<f64>() / count;
        let variance = pairs.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / count;
        let [none, gain] = HYPOTHESES;
        let ratio = count * (gain - none) * (2.0 * mean - none - gain) / (2.0 * variance.max(0.01));
        println!("{} games, {:.1}%, log-likelihood ratio {ratio:.2}", 2.0 * count, 100.0 * mean);
        if ratio.abs() > BOUND {
            println!(
                "{}",
                if ratio > 0.0 { "This build is stronger." } else { "It is no stronger." }
            );
            break;
        }
    }
    Ok(())
}
