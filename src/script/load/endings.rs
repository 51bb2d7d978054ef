//! Says of whom an ending speaks.

use crate::kernel::{Condition, Part, Reads};

impl Condition {
    /// An ending is judged for each side, but what it says of the last action is true only of the side
    /// that made it. A part such as `stuck() & dropping()` names its side already, and stays as it is.
    pub fn as_ending(&self) -> Self {
        let reads = Part::Condition(self).reads();
        match self {
            _ if !reads.intersects(Reads::ACTION | Reads::LAST_ACTION) || self.names_side() => {
                self.clone()
            }
            Self::All(parts) => Self::all(parts.iter().map(Self::as_ending)),
            Self::Either(parts) => Self::either(parts.iter().map(Self::as_ending)),
            Self::Opponent(inner) => Self::Opponent(inner.as_ending().into()),
            Self::Script(hook) => {
                Self::Script(hook.uses.in_ending.as_ref().unwrap_or(hook).clone())
            }
            _ => Self::Acted.and(self.clone()),
        }
    }

    /// Whether it can only hold for a side that stands out by itself, as by being the one to act.
    pub fn names_side(&self) -> bool {
        let names_side =
            |part: &Self| matches!(part, Self::ToAct | Self::Stuck | Self::Can(_) | Self::InCheck);
        self.parts().iter().any(names_side)
    }
}
