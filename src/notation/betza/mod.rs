//! Ralph Betza's notation for how a piece moves, with H. G. Muller's extensions (XBetza).
//!
//! A string is a run of terms. `parser.rs` reads each as a list of [`term::LegText`], and `term.rs`
//! turns that into one [`Path`] for each way that the legs can point.

mod directions;
mod parser;
mod term;
#[cfg(test)]
mod tests;

pub use directions::turn;

use crate::kernel::{Contents, Fault, Gait, Leg, Path, Result};
use parser::Parser;

const MAX_LENGTH: usize = 1000;

/// What a Betza string says. Two of its letters ask for more than a gait can tell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves {
    pub gait: Gait,
    /// The moves with an `i`, which are for a piece that has not moved.
    pub initial: Gait,
    /// The moves with an `e`, as moves to the empty square that a piece has just passed.
    pub en_passant: Gait,
}

/// Reads a Betza string such as `mRcpR`. The empty string is a piece that cannot move.
pub fn parse(text: &str) -> Result<Moves> {
    if text.len() > MAX_LENGTH {
        return Err(Fault::new(format!("a Betza string has at most {MAX_LENGTH} characters")));
    }
    let (mut parser, mut moves) = (Parser::new(text), Moves::default());
    while let Some(term) = parser.term()? {
        let paths = term.paths(&parser)?;
        let gait = if term.has('i') { &mut moves.initial } else { &mut moves.gait };
        // With `e` and no other letter that says how the move ends, it only captures en passant.
        if !term.has('e') || term.says_how_it_ends() {
            paths.iter().try_for_each(|path| add(gait, path.clone()))?;
        }
        for mut path in paths.into_iter().filter(|_| term.has('e')) {
            let ends = path.legs.iter_mut().filter(|leg| leg.ends != Contents::NONE);
            ends.for_each(|leg| leg.ends = Contents::EMPTY);
            add(&mut moves.en_passant, path)?;
        }
    }
    Ok(moves)
}

impl From<Gait> for Moves {
    fn from(gait: Gait) -> Self {
        Self { gait, ..Self::default() }
    }
}

impl Moves {
    /// Whether both have the same paths, in whatever order.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let pairs = [
            (&self.gait, &other.gait),
            (&self.initial, &other.initial),
            (&self.en_passant, &other.en_passant),
        ];
        pairs.iter().all(|(a, b)| {
            a.paths.len() == b.paths.len() && a.paths.iter().all(|it| b.paths.contains(it))
        })
    }

    /// The moves of both.
    pub fn join(mut self, other: Self) -> Result<Self> {
        let mine = [&mut self.gait, &mut self.initial, &mut self.en_passant];
        for (gait, more) in mine.into_iter().zip([other.gait, other.initial, other.en_passant]) {
            more.paths.into_iter().try_for_each(|path| add(gait, path))?;
        }
        Ok(self)
    }
}

/// Adds a path, unless another already does its work.
fn add(gait: &mut Gait, mut new: Path) -> Result<()> {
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
    let twin = gait.paths.iter().filter_map(|old| last_legs(old, &new)).find(same_range);
    if let (Some((twin, _)), Some(last)) = (twin, new.legs.last_mut()) {
        last.ends = last.ends | twin.ends;
    }
    if !gait.paths.iter().any(|old| covers(old, &new)) {
        gait.paths.retain(|old| !covers(&new, old));
        gait.paths.push(new);
    }
    if gait.paths.len() > Gait::MAX_PATHS { Err(too_many_paths()) } else { Ok(()) }
}

fn too_many_paths() -> Fault {
    Fault::new(format!("a gait may have {} paths at most", Gait::MAX_PATHS))
        .with_help("use fewer legs, or give each leg a direction")
}
