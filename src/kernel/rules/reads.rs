//! What a rule depends on, which decides when and for whom it is judged.

use std::ops::{BitOr, BitOrAssign};

/// What a part of a rule reads, besides the pieces and the state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reads(u8);

impl Reads {
    pub const NOTHING: Self = Self(0);
    pub const ACTION: Self = Self(1);
    pub const LEGAL_ACTIONS: Self = Self(2);
    pub const HISTORY: Self = Self(4);
    pub const PHASE: Self = Self(8);
    /// The action that led to the position, even while another is being judged.
    pub const LAST_ACTION: Self = Self(16);

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn only(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Reads {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Reads {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
