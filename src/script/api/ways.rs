//! Ways to move that do more than capture, each made of a state's plain changes.

use smallvec::{SmallVec, smallvec};

use crate::kernel::{Board, Result, Square, State, Way};

pub const STACK: Way = Way { words: "move {piece} to {to}, burying the piece there", go: stack };
pub const PICK_UP: Way =
    Way { words: "move {piece} to {to}, picking up the piece there", go: pick_up };
pub const PILE: Way = Way { words: "move everything on {from} to {to}", go: State::move_pile };
pub const PUSH: Way =
    Way { words: "move {piece} to {to}, pushing along whatever is in the way", go: push };

fn stack(state: &mut State, from: Square, to: Square) -> Result<()> {
    let piece = state.depart(from)?;
    state.lift(to).map_or(Ok(()), |under| state.bury(to, under))?;
    state.land(to, piece)
}

/// The piece loads the one on its target, or else the highest one buried there.
fn pick_up(state: &mut State, from: Square, to: Square) -> Result<()> {
    let piece = state.depart(from)?;
    let cargo = state.lift(to).or_else(|| state.dig(to));
    state.land(to, piece)?;
    cargo.map_or(Ok(()), |cargo| state.load(to, cargo))
}

/// Moves a pile, and each in its way one step further. One that has nowhere to go is taken.
fn push(state: &mut State, from: Square, to: Square) -> Result<()> {
    state.refuse_hole(to)?;
    let mut line: SmallVec<[Square; 8]> = smallvec![from];
    for square in state.board().onward(from, to).take_while(|&it| !state.is_hole(it)) {
        line.push(square);
        if state.is_open(square) {
            break;
        }
    }
    line.windows(2).rev().try_for_each(|pair| state.move_pile(pair[0], pair[1]))
}

impl Board {
    /// The line from one square through another, from the second on. At a fork it takes one branch.
    pub fn onward(&self, from: Square, to: Square) -> impl Iterator<Item = Square> + use<> {
        let line = self.directions.course(from, to).map(|it| self.line(it.arrival, it.step));
        let first = line.as_ref().map(|_| to);
        let branch = (1..)
            .zip(line.into_iter().flatten())
            .take_while(move |&(count, it)| it.repeats == count && it.to.square != from);
        first.into_iter().chain(branch.map(|(_, it)| it.to.square))
    }
}
