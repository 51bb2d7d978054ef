//! Ralph Betza's notation for how a piece moves, with H. G. Muller's extensions (XBetza).
//!
//! A string is a run of terms. `parser.rs` reads each as a list of legs, and `term.rs` turns that into
//! one [`Path`] for each way that the legs can point on a lattice. [`Moves`] remembers the strings, so
//! that they can be read again if a script changes the lattice.

mod atoms;
mod directions;
mod moves;
mod parser;
mod term;
#[cfg(test)]
mod tests;

pub use atoms::{heading, leap_of, steps, turn};
pub use moves::{Moves, Only, is_neighbours};

use crate::geometry::Lattice;
use crate::kernel::{Contents, Fault, Gait, Leg, Path, Result};
use parser::Parser;

/// Prefixes that make up any set of an atom's directions, from the widest to the single ones.
pub const HEADINGS: [&str; 17] =
    ["", "v", "s", "f", "b", "l", "r", "fh", "bh", "fl", "fr", "bl", "br", "lf", "rf", "lb", "rb"];
const MAX_LENGTH: usize = 1000;

/// Reads a Betza string such as `mRcpR`. The empty string is a piece that cannot move.
pub fn parse(text: &str) -> Result<Moves> {
    if text.len() > MAX_LENGTH {
        return Err(Fault::new(format!("a Betza string has at most {MAX_LENGTH} characters")));
    }
    Moves::written(text)
}

/// The paths of a string's plain moves, of those with an `i`, and of those with an `e`.
fn read(text: &str, lattice: Lattice) -> Result<[Vec<Path>; 3]> {
    let (mut parser, [mut plain, mut initial, mut en_passant]) =
        (Parser::new(text, lattice), Default::default());
    while let Some(term) = parser.term()? {
        let paths = term.paths(&parser)?;
        let gait = if term.has('i') { &mut initial } else { &mut plain };
        // With `e` and no other letter that says how the move ends, it only captures en passant.
        if !term.has('e') || term.says_how_it_ends() {
            paths.iter().try_for_each(|path| add(gait, path.clone()))?;
        }
        for mut path in paths.into_iter().filter(|_| term.has('e')) {
            let ends = path.legs.iter_mut().filter(|leg| leg.ends != Contents::NONE);
            ends.for_each(|leg| leg.ends = Contents::EMPTY);
            add(&mut en_passant, path)?;
        }
    }
    Ok([plain, initial, en_passant])
}

/// Adds a path, unless another already does its work.
fn add(paths: &mut Vec<Path>, mut new: Path) -> Result<()> {
    /// The last legs of two paths that differ in no more than how far those go and what they end on.
    fn last_legs(one: &Path, other: &Path) -> Option<(Leg, Leg)> {
        let ((&a, before_a), (&b, before_b)) = (one.legs.split_last()?, other.legs.split_last()?);
        ((a.step, a.jumps) == (b.step, b.jumps) && before_a == before_b).then_some((a, b))
    }
    let covers = |one: &Path, other: &Path| {
        last_legs(one, other)
            .is_some_and(|(a, b)| a.min <= b.min && a.max >= b.max && a.ends | b.ends == a.ends)
    };
    let same_range = |(a, b): &(Leg, Leg)| (a.min, a.max) == (b.min, b.max);
    let twin = paths.iter().filter_map(|old| last_legs(old, &new)).find(same_range);
    if let (Some((twin, _)), Some(last)) = (twin, new.legs.last_mut()) {
        last.ends |= twin.ends;
    }
    if !paths.iter().any(|old| covers(old, &new)) {
        paths.retain(|old| !covers(&new, old));
        paths.push(new);
    }
    if paths.len() > Gait::MAX_PATHS { Err(too_many_paths()) } else { Ok(()) }
}

fn too_many_paths() -> Fault {
    Fault::new(format!("a gait may have {} paths at most", Gait::MAX_PATHS))
        .with_help("use fewer legs, or give each leg a direction")
}
