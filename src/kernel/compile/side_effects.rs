//! How far an action can change what attacks what, besides moving its piece.
//!
//! Most actions can do so in no way at all, and then whether they expose a royal piece can be told
//! without making them.

use std::sync::Arc;

use super::sorting::Clause;
use crate::kernel::rules::{Condition, Edit, Number, Region, Stage};
use crate::kernel::state::Kinds;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SideEffects {
    /// No other piece moves or changes.
    None,
    /// The piece that has just moved goes on to the next layer.
    ChangesLayer,
    Any,
}

impl SideEffects {
    pub fn of(edit: &Edit) -> Self {
        use Edit::*;
        match edit {
            Transfer(Region::Moved) => Self::ChangesLayer,
            Link(..) | Set(..) | Give(..) => Self::None,
            If(_, edit) | Opponent(edit) if Self::of(edit) == Self::None => Self::None,
            All(edits) if edits.iter().all(|edit| Self::of(edit) == Self::None) => Self::None,
            Each(..) | Move(_) | Go(..) | Transfer(_) | Mark(..) | CountDown(..) | If(..)
            | Opponent(_) | All(_) | Script(_) => Self::Any,
        }
    }

    /// What these side effects come to once a trigger has had its turn too.
    pub fn then(self, stage: Stage, trigger: &Clause<Arc<Edit>>) -> Self {
        let is_certain = stage != Stage::Before && trigger.when.constant() == Some(true);
        match Self::of(&trigger.then) {
            Self::None => self,
            Self::ChangesLayer if self == Self::None && is_certain => Self::ChangesLayer,
            Self::ChangesLayer | Self::Any => Self::Any,
        }
    }
}

/// Whether the same pieces stay in a region through any move that neither adds nor takes away a
/// piece of these kinds.
pub fn keeps_its_pieces(region: &Region, kinds: Kinds) -> bool {
    let counts_only_those = |number: &Number| {
        matches!(number, Number::Constant(_))
            || matches!(number, Number::Total(counted) if (*counted & !kinds).is_empty())
    };
    if let Region::And(parts) | Region::Or(parts) = region {
        parts.iter().all(|part| keeps_its_pieces(part, kinds))
    } else if let Region::If(condition, inner) = region {
        let stays_true = matches!(**condition, Condition::IsSide(_))
            || matches!(&**condition, Condition::Compare(pair, _) if pair.iter().all(counts_only_those));
        stays_true && keeps_its_pieces(inner, kinds)
    } else {
        matches!(region, Region::Kinds(_))
    }
}
