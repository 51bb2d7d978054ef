//! A cheap test for most of the positions in which a rule cannot capture a royal piece.
//!
//! A rule that captures by a region, as by flanking, has no attack table. To tell whether it gives
//! check, its actions have to be generated after every move. The threat zone spares most of that work.

use super::action::CompiledAction;
use crate::kernel::rules::Region;
use crate::kernel::state::Kinds;

/// A region, seen from the attacker's side, outside which the rule cannot capture a royal piece.
/// That stays true whatever move another piece of the defender's makes.
pub fn threat_zone(compiled: &CompiledAction, royal_kinds: Kinds) -> Region {
    let action_rule = &compiled.action_rule;
    let has_other_attacks = action_rule.chain.is_some() || !compiled.in_attack_table;
    let region = action_rule.also_takes.as_ref().filter(|_| !has_other_attacks);
    let zone = region.and_then(|region| superset(region, action_rule.pieces, royal_kinds));
    zone.unwrap_or(Region::All)
}

/// A region that holds all that `region` could hold, for any action of the `movers` and wherever the
/// defender's pieces stand. Only pieces of the `wanted` kinds matter. `None` stands for every square.
fn superset(region: &Region, movers: Kinds, wanted: Kinds) -> Option<Region> {
    use Region::*;
    let part = |part: &Region| superset(part, movers, wanted);
    let source =
        |inner: &Region| superset(inner, movers, crate::kernel::state::Kinds::ALL).map(Box::new);
    match region {
        Point(crate::kernel::rules::Point::Origin) => Some(Own.and(Kinds(movers))),
        And(both) if matches!(**both, [Own, Kinds(_)]) => Some(region.clone()),
        Own | Shape(..) => Some(region.clone()),
        &Kinds(kinds) if (kinds & wanted).is_empty() => Some(Not(All.into())),
        And(both) => both.iter().filter_map(part).reduce(Region::and),
        Or(either) => Some(part(&either[0])?.or(part(&either[1])?)),
        Shifted(inner, step) => Some(Shifted(source(inner)?, *step)),
        Sharing(inner, axis) => Some(Sharing(source(inner)?, *axis)),
        Reach(inner, gait, index) if gait.only_leaps() => {
            Some(Reach(source(inner)?, gait.clone(), *index))
        }
        All | Enemy | Neutral | Occupied | Open | Covered | Holes | Kinds(_) | Marked(_)
        | Carrying(_) | Home | Royal | Attacked | Threatened | Reachable | Point(_) | Victims
        | Moved | Linked(..) | Between(_) | Beyond(_) | Ray(..) | Reach(..) | Flood(..)
        | Twin(_) | Beneath(_) | Opponent(_) | If(..) | Not(_) | Script(_) => None,
    }
}
