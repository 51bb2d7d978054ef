//! The rows for proofs: mates in four, endgame tables and a small game.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::run::{Result, Run, heterodox, in_turn, program};

const MATES_IN_FOUR: [(&str, &str); 3] = [
    ("an opening", "r1bk3r/pppq1ppp/5n2/4N1N1/2Bp4/Bn6/P4PPP/4R1K1 w - - 1 1"),
    ("a middlegame", "r5rk/2p1Nppp/3p3P/pp2p1P1/4P3/2qnPQK1/8/R6R w - - 1 1"),
    ("an endgame", "8/8/8/3k4/8/8/1Q3K2/6R1 w - - 0 1"),
];
/// Each has its longest mate, and its bar in seconds.
const ENDGAMES: [(&str, u64, f64); 4] =
    [("KR-K", 16, 1.0), ("KP-K", 28, 1.0), ("KBN-K", 33, 60.0), ("KQ-KR", 35, 60.0)];

fn number(key: &'static str) -> impl Fn(&str) -> Option<u64> {
    move |line| serde_json::from_str::<Value>(line).ok()?[key].as_u64()
}

pub fn rows() -> Result<()> {
    for (name, fen) in MATES_IN_FOUR {
        let mate = |binary: &Path| {
            let arguments =
                ["solve", "chess", "--mate", "4", "--threads", "1", "--json", "--fen", fen];
            program(Command::new(binary).args(arguments), number("moves"))
        };
        let (work, own) =
            (format!("mate in four: {name}"), env!("CARGO_BIN_EXE_heterodox").as_ref());
        match std::env::var_os(crate::baseline::BASELINE) {
            Some(baseline) => {
                let [ours, other] = in_turn([&|| mate(own), &|| mate(baseline.as_ref())])?;
                crate::agree(&work, ours, other)?;
                let against = format!("the baseline: {:.2} s", other.seconds);
                crate::row(&work, ours, &against, other.seconds / ours.seconds, 10.0);
            }
            None => within(&work, in_turn([&|| mate(own)])?[0], 1.0),
        }
    }
    for (pieces, longest, seconds) in ENDGAMES {
        let table = || heterodox(&["endgame", "chess", pieces, "--json"], number("longest"));
        let [ours] = in_turn([&table])?;
        crate::agree(pieces, ours, Run { count: longest, ..ours })?;
        within(&format!("the table of {pieces}"), ours, seconds);
    }
    let solve =
        || heterodox(&["solve", "fox-and-hounds", "--exact", "--json"], number("positions"));
    within("solving `fox-and-hounds`", in_turn([&solve])?[0], 2.0);
    Ok(())
}

fn within(work: &str, ours: Run, seconds: f64) {
    crate::row(work, ours, &format!("{seconds} s"), seconds / ours.seconds, 1.0);
}
