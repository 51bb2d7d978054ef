//! Puzzles in words.

use crate::analysis::puzzles::{Found, Puzzle};
use crate::kernel::Node;
use crate::view::svg::capital;
use crate::view::text::{counted, inline};

/// As in "White to move and win in 2".
pub fn task(found: &Found) -> String {
    let side = found.start.rules().side_name(found.start.position().flow().side);
    format!("{} to move and win in {}", capital(&inline(side)), found.moves)
}

/// What to say if fewer puzzles were found than were wanted.
pub fn shortfall(found: usize, wanted: usize, games: u64) -> Option<String> {
    let found = (found < wanted).then(|| match found {
        0 => "no such puzzle".into(),
        _ => format!("only {}", counted(found, "puzzle")),
    })?;
    let games = counted(games as usize, "game");
    Some(format!("The search found {found} in {games}. Try more games, or another length."))
}

/// How a puzzle stands, in place of a game's `caption`. There is none once it has been missed.
pub fn caption(puzzle: Puzzle<'_>, now: &Node, caption: &str) -> Option<String> {
    if now.outcome().is_some() {
        return puzzle.is_solved().then(|| format!("solved! {caption}"));
    }
    let left = puzzle.horizon().ok()?.moves();
    match now.position().flow().side == puzzle.solver() {
        true => (left > 0).then(|| format!("puzzle, win in {left}: {caption}")),
        false => Some(format!("puzzle: {caption}")),
    }
}
