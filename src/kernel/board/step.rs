//! Displacements on a lattice.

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

    pub fn reversed(self) -> Self {
        Self {
            files: self.files.saturating_neg(),
            ranks: self.ranks.saturating_neg(),
            layers: self.layers.saturating_neg(),
        }
    }

    /// How many files, ranks or layers it crosses, whichever is most.
    pub fn length(self) -> i8 {
        self.files
            .saturating_abs()
            .max(self.ranks.saturating_abs())
            .max(self.layers.saturating_abs())
    }

    /// The squares that a leap passes over, as steps from its start. It goes straight along its longer
    /// axis first, and then diagonally.
    pub fn passed(self) -> impl Iterator<Item = Self> {
        let length = self.length();
        (1..length).map(move |done| {
            let part = |axis: i8| axis.signum() * (axis.saturating_abs() - (length - done)).max(0);
            Self { files: part(self.files), ranks: part(self.ranks), layers: part(self.layers) }
        })
    }
}
