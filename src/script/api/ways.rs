//! Ways to move that do more than capture, each made of a state's plain changes.

use smallvec::{SmallVec, smallvec};

use crate::kernel::{Board, Piece, Result, Square, State, Way};

pub const STACK: Way = Way { words: "move {piece} to {to}, burying the piece there", go: stack };
pub const PICK_UP: Way =
    Way { words: "move {piece} to {to}, picking up the piece there", go: pick_up };
pub const PILE: Way = Way { words: "move everything on {from} to {to}", go: move_pile };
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

/// Picks up the piece that was added last to the load of the piece on a square.
pub fn unload(state: &mut State, square: Square) -> Option<Piece> {
    let mut carrier = state.lift(square)?;
    let piece = carrier.load.pop();
    state.put(square, carrier).ok().and(piece)
}

/// Moves everything on a square as it lies, taking all that was on the other.
fn move_pile(state: &mut State, from: Square, to: Square) -> Result<()> {
    state.refuse_hole(to)?;
    let (top, buried) = (state.lift(from), state.buried(from).len());
    let pile: Vec<Piece> = (0..buried).filter_map(|_| state.dig(from)).collect();
    state.effects_mut().moved.retain(|&moved| moved != from);
    state.clear(to);
    if top.is_some() || buried > 0 {
        state.note_arrival(to);
    }
    pile.into_iter().rev().try_for_each(|piece| state.bury(to, piece))?;
    top.map_or(Ok(()), |piece| state.put(to, piece))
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
    line.windows(2).rev().try_for_each(|pair| move_pile(state, pair[0], pair[1]))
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
