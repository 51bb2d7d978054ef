//! Regions that are worked out once for a position, in place of asking a rule about each move.
//!
//! If a rule forbids some moves from or to such a region, then a move that stays clear of the region
//! does not need that rule.

use crate::kernel::board::Board;
use crate::kernel::rules::{Condition, Point, Region};

/// Whether a region is cheap to work out in full, and the same for every action.
fn is_watchable(region: &Region) -> bool {
    use Region::*;
    match region {
        Own | Enemy | Neutral | Occupied | Open | Covered | Holes | Kinds(_) | Marked(_)
        | Carrying(_) | Shape(..) => true,
        Twin(inner) | Not(inner) | Opponent(inner) => is_watchable(inner),
        And(both) | Or(both) => both.iter().all(is_watchable),
        All | Home | Royal | Attacked | Threatened | Reachable | Point(_) | Victims | Moved
        | Linked(..) | Between(_) | Beyond(_) | Shifted(..) | Ray(..) | Reach(..) | Flood(..)
        | Sharing(..) | Beneath(_) | If(..) | Script(_) => false,
    }
}

/// A fixed region needs no watching, since the move table has taken it into account.
fn watched(condition: &Condition) -> Option<(Point, Region)> {
    let Condition::At(point @ (Point::Origin | Point::Target), region) = condition else {
        return None;
    };
    (is_watchable(region) && !region.is_fixed(&Board::default())).then(|| (*point, region.clone()))
}

pub fn collect_watches(condition: &Condition, watches: &mut Vec<(Point, Region)>) {
    if let Condition::All(parts) | Condition::Either(parts) = condition {
        parts.iter().for_each(|part| collect_watches(part, watches));
    }
    watches.extend(watched(condition));
}

/// What is left of a condition for a move that stays clear of the watched regions.
pub fn unwatched(condition: &Condition) -> Condition {
    if let Condition::All(parts) = condition {
        Condition::all(parts.iter().map(unwatched))
    } else if let Condition::Either(parts) = condition {
        Condition::either(parts.iter().map(unwatched))
    } else {
        watched(condition).map_or_else(|| condition.clone(), |_| Condition::Constant(false))
    }
}
