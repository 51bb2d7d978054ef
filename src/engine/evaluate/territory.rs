//! Territory: the open squares that a side could get to before any other. Where nothing is
//! captured, room to move is all that can be won.

use smallvec::SmallVec;

use super::BySide;
use crate::kernel::{Bitboard, Side, Square};

/// All of a side's pieces of one kind: the side, the kind's row, and their squares.
pub type Troop<const N: usize> = (Side, usize, Bitboard<N>);

/// By side: how many of the `open` squares it alone can reach first, in at most so many `moves`.
pub fn territory<const N: usize>(
    troops: &[Troop<N>],
    mut open: Bitboard<N>,
    most_moves: usize,
    moves: impl Fn(Side, usize, Square) -> Bitboard<N>,
) -> BySide<i32> {
    let (mut waves, mut counts) = (SmallVec::<[_; 4]>::from_slice(troops), BySide::default());
    for _ in 0..most_moves {
        let mut reached: BySide<Bitboard<N>> = Default::default();
        for (side, row, wave) in &mut waves {
            let onward = wave.iter().map(|from| moves(*side, *row, from));
            *wave = onward.fold(Bitboard::EMPTY, |all, set| all | set) & open;
            reached[side.index()] = reached[side.index()] | *wave;
        }
        let (mut any, mut shared) = (Bitboard::EMPTY, Bitboard::EMPTY);
        reached.iter().for_each(|&set| (any, shared) = (any | set, shared | (any & set)));
        for (count, set) in counts.iter_mut().zip(reached) {
            *count += (set - shared).len() as i32;
        }
        open = open - any;
        if any.is_empty() || open.is_empty() {
            break;
        }
    }
    counts
}
