//! Displacements, and how they turn with the side that makes them.

use super::side::Side;

/// A displacement on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub files: i8,
    pub ranks: i8,
    pub layers: i8,
}

impl Step {
    pub const fn flat(files: i8, ranks: i8) -> Self {
        Self { files, ranks, layers: 0 }
    }

    /// The step as `side` makes it from its own edge. Gaits turn with the player in this way.
    pub fn turned_for(self, side: Side) -> Self {
        match side {
            Side::White => self,
            Side::Black => Self { layers: self.layers, ..self.reversed() },
        }
    }

    /// The step with only its ranks reversed for the far side. Regions are mirrored in this way.
    pub fn mirrored_for(self, side: Side) -> Self {
        Self { files: self.files, ..self.turned_for(side) }
    }

    pub fn reversed(self) -> Self {
        Self {
            files: self.files.saturating_neg(),
            ranks: self.ranks.saturating_neg(),
            layers: self.layers.saturating_neg(),
        }
    }

    /// How many files or ranks it crosses, whichever is more.
    pub fn length(self) -> i8 {
        self.files.saturating_abs().max(self.ranks.saturating_abs())
    }

    /// The squares that a leap passes over, as steps from its start. It goes straight along its longer
    /// axis first, and then diagonally.
    pub fn passed(self) -> impl Iterator<Item = Self> {
        let length = self.length();
        (1..length).map(move |done| {
            let part = |axis: i8| axis.signum() * (axis.saturating_abs() - (length - done)).max(0);
            Self::flat(part(self.files), part(self.ranks))
        })
    }
}
