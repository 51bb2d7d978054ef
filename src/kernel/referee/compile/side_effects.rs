//! How far an action can change what attacks what, besides moving its piece.
//!
//! Most actions can do so in no way at all, and then the check and pin masks tell whether they expose
//! a royal piece. The others have to be played out.

use crate::kernel::referee::rules::{Condition, Edit, Number, Part, Region};
use crate::kernel::state::{Kinds, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SideEffects {
    /// No other piece moves or changes.
    None,
    /// Besides, the acting piece may not end up on its target: it stays, or goes on.
    Relocates,
    Any,
}

impl SideEffects {
    /// Those of an edit. A piece's marks count if they are among `marks`.
    pub fn of(edit: &Edit, marks: u64) -> Self {
        use Edit::*;
        let disturbs = |part: Part<'_>| match part {
            Part::Edit(Mark(mark, ..)) => {
                matches!(mark.get(), Slot::PieceMark(it) if it.mask() & marks != 0)
            }
            Part::Edit(CountDown(mark, ..)) => mark.get().mask() & marks != 0,
            Part::Edit(edit) => {
                !matches!(edit, Link(..) | Set(..) | Give(..) | If(..) | Opponent(_) | All(_))
            }
            _ => false,
        };
        match edit {
            Send(regions) if matches!(regions[0], Region::Moved) => Self::Relocates,
            _ if Part::Edit(edit).any(&disturbs) => Self::Any,
            _ => Self::None,
        }
    }
}

/// Whether a side keeps the same pieces in a region through any move of its own that neither adds nor
/// changes a piece of these kinds. With hands, a capture may add one to a total.
pub fn keeps_its_pieces(region: &Region, kinds: Kinds, has_hands: bool) -> bool {
    let is_steady = |number: &Number| match number {
        Number::Total(counted) => !has_hands && (*counted & !kinds).is_empty(),
        Number::Count(counted) => match counted.factors()[..] {
            [Region::Own, &Region::Kinds(counted)] => (counted & !kinds).is_empty(),
            _ => false,
        },
        _ => matches!(number, Number::Constant(_)),
    };
    match region {
        Region::And(parts) | Region::Or(parts) => {
            parts.iter().all(|it| keeps_its_pieces(it, kinds, has_hands))
        }
        Region::Program(inner, _) => keeps_its_pieces(inner, kinds, has_hands),
        Region::If(condition, inner) => {
            let stays_true =
                match if let Condition::Not(it) = &**condition { it } else { condition }.as_ref() {
                    Condition::Compare(pair, _) => pair.iter().all(is_steady),
                    other => matches!(other, Condition::IsSide(_)),
                };
            stays_true && keeps_its_pieces(inner, kinds, has_hands)
        }
        _ => matches!(region, Region::Kinds(_)),
    }
}

/// The kinds of which a side's own piece has to be attacked, if a condition that looks ahead is to
/// hold. For `after("transfer", any(own("Q") & attacked()))` that is the queen.
pub fn exposed_kinds(condition: &Condition) -> Option<Kinds> {
    let Condition::After(Some(stage), then) = condition else { return None };
    then.parts().iter().filter(|_| stage.bears_on_check()).find_map(|part| {
        let Condition::Any(region) = part else { return None };
        let has = |test: fn(&&Region) -> bool| region.factors().iter().any(test);
        let kinds = region.possible_kinds();
        (has(|it| matches!(it, Region::Own))
            && has(|it| matches!(it, Region::Attacked))
            && kinds != Kinds::ALL)
            .then_some(kinds)
    })
}
