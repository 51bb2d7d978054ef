//! Inputs for hanging pieces: those that are attacked, and not defended.
//!
//! A quiescence search plays such threats out. Where there is none, the network has to see them, and
//! learns them too slowly from the pieces' cells alone.

use super::inputs::{Input, Steps};
use crate::kernel::{Bitboard, Position, Side, Squares, with_width};

/// One side's inputs.
pub(super) struct Hanging {
    pub side: Side,
    /// The first of those by cell.
    pub cells: Input,
    pub number: Steps,
}

impl Hanging {
    pub fn squares(&self, position: &Position) -> Squares {
        with_width!(position.width(), N => self.among::<N>(position).resized())
    }

    fn among<const N: usize>(&self, position: &Position) -> Bitboard<N> {
        let is_hanging = |&square: &_| {
            // A rule that fails here fails again when the actions are listed, and is reported then.
            let attacks = |side| {
                let table = position.attack_table::<N>(side, square);
                table.is_ok_and(|it| !it.attackers(position, side, Bitboard::EMPTY).is_empty())
            };
            !attacks(self.side) && position.opponents(self.side).iter().any(attacks)
        };
        position.bitboard::<N>(self.side.index()).iter().filter(is_hanging).collect()
    }
}
