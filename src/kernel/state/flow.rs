//! Whose decision it is.

use super::outcome::Outcome;
use crate::kernel::board::{Side, Sides};

/// How far the game has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flow {
    /// Whose turn it is.
    pub side: Side,
    /// An index into the rules' phases.
    pub phase: u8,
    /// Actions made in this phase.
    pub made: u16,
    /// Actions left in this phase, the next included.
    pub left: u16,
    /// The move number, which goes up when every side has had its turn.
    pub number: u32,
    /// The sides that have lost, while the others play on.
    pub out: Sides,
    /// A result that the rest of the position does not show.
    pub outcome: Option<Outcome>,
}

impl Flow {
    pub fn key(&self) -> u64 {
        self.side as u64
            | u64::from(self.phase) << 8
            | u64::from(self.made) << 16
            | u64::from(self.left) << 32
            | self.out.0[0] << 48
    }
}
