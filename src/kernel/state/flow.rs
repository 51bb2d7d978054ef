//! Whose decision it is, and how the game has ended.

use std::fmt;

use crate::kernel::board::Side;

/// How far the game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flow {
    /// Whose turn it is.
    pub side: Side,
    /// An index into the rules' phases.
    pub phase: u8,
    /// Actions made in this phase.
    pub made: u16,
    /// Actions left in this phase, the next included.
    pub left: u16,
    /// The move number, which goes up after Black's turn.
    pub number: u32,
    /// A result that the rest of the position does not show.
    pub outcome: Option<Outcome>,
}

impl Flow {
    pub fn new(phase: u8) -> Self {
        Self { side: Side::White, phase, made: 0, left: 1, number: 1, outcome: None }
    }

    pub fn key(&self) -> u64 {
        self.side as u64
            | u64::from(self.phase) << 8
            | u64::from(self.made) << 16
            | u64::from(self.left) << 32
    }
}

/// The result of a game. It is written `1-0`, `0-1` or `1/2-1/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// `None` if the result was given with the position, or no rule says what having no action means.
    pub rule: Option<RuleId>,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.winner {
            Some(Side::White) => "1-0",
            Some(Side::Black) => "0-1",
            None => "1/2-1/2",
        })
    }
}

/// An index into a game's rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleId(pub(in crate::kernel) u16);

impl RuleId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}
