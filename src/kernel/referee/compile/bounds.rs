//! Turns a question about each move into regions, which answer it for most moves at once.
//!
//! The answers err on one side. A [`Bound`] may hold moves for which its condition fails, but never
//! lacks one for which it holds. So only the moves within it have to be asked about.

use super::action::CompiledAction;
use crate::kernel::referee::rules::{Condition, Part, Point, Reads, Region};
use crate::kernel::state::Kinds;

/// A larger condition is not looked into, since its bound could be larger by far.
const MAX_PARTS: usize = 200;

/// The moves that start in one region or end in another. For `from(zone) | to(zone)`, both are the zone.
pub struct Bound {
    pub origins: Region,
    pub targets: Region,
}

pub fn union(one: Region, other: Region) -> Region {
    match (&one, &other) {
        _ if other.is_nowhere() || matches!(one, Region::All) => one,
        _ if one.is_nowhere() || matches!(other, Region::All) => other,
        _ => one.or(other),
    }
}

fn intersection(one: Region, other: Region) -> Region {
    match (&one, &other) {
        _ if one.is_nowhere() || matches!(other, Region::All) => one,
        _ if other.is_nowhere() || matches!(one, Region::All) => other,
        _ => one.and(other),
    }
}

/// Whether a part is the same for every move of a position, and is cheap and safe to work out early.
fn is_shared(part: Part<'_>) -> bool {
    (Reads::SIDE | Reads::STATE | Reads::PHASE).contains(part.reads())
}

impl Bound {
    pub const NONE: Self = Self::to(Region::NOWHERE);
    pub const EVERY: Self = Self::to(Region::All);

    pub const fn to(targets: Region) -> Self {
        Self { origins: Region::NOWHERE, targets }
    }

    fn at(point: Point, region: Region) -> Self {
        match point {
            Point::Origin => Self { origins: region, targets: Region::NOWHERE },
            Point::Target => Self::to(region),
            // A rule with partners is asked about each of its actions in any case.
            Point::Partner => Self::NONE,
        }
    }

    fn only_if(condition: Condition) -> Self {
        Self::to(Region::If(condition.into(), Region::All.into()))
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            origins: union(self.origins, other.origins),
            targets: union(self.targets, other.targets),
        }
    }

    /// Where origins are involved the overlap has no such form, and either of the two will do.
    pub fn and(self, other: Self) -> Self {
        match [&self, &other].map(|it| (it.origins.is_nowhere(), matches!(it.targets, Region::All)))
        {
            [(true, _), (true, _)] => Self::to(intersection(self.targets, other.targets)),
            [(_, true), _] | [_, (true, false)] => other,
            _ => self,
        }
    }

    /// A region that holds the target of each of its moves.
    pub fn into_targets(self) -> Region {
        if self.origins.is_nowhere() { self.targets } else { Region::All }
    }

    /// Whether a condition only says that the target is in a region which changes with the position.
    /// Its bounds then hold no move too many.
    pub fn is_exact(condition: &Condition) -> bool {
        matches!(condition, Condition::At(Point::Target, region)
            if is_shared(Part::Region(region)) && !Part::Region(region).is_fixed())
            && Part::Condition(condition).size() <= MAX_PARTS
    }

    /// The moves for which a condition could be `truth`. They have no victim but on their target.
    pub fn of(condition: &Condition, truth: bool) -> Self {
        let is_small = Part::Condition(condition).size() <= MAX_PARTS;
        if is_small { Self::of_condition(condition, truth) } else { Self::EVERY }
    }

    fn of_condition(condition: &Condition, truth: bool) -> Self {
        use Condition::*;
        let fitting = |region: Region| if truth { region } else { Region::Not(region.into()) };
        match condition {
            &Constant(value) if value == truth => Self::EVERY,
            Constant(_) => Self::NONE,
            Not(inner) => Self::of_condition(inner, !truth),
            _ if is_shared(Part::Condition(condition)) => {
                Self::only_if(if truth { condition.clone() } else { condition.clone().negated() })
            }
            All(parts) | Either(parts) => {
                let bounds = parts.iter().map(|part| Self::of_condition(part, truth));
                match matches!(condition, All(_)) == truth {
                    true => bounds.fold(Self::EVERY, Self::and),
                    false => bounds.fold(Self::NONE, Self::or),
                }
            }
            At(Point::Partner, _) if !truth => Self::EVERY,
            At(point, region) if is_shared(Part::Region(region)) => {
                Self::at(*point, fitting(region.clone()))
            }
            &Capturing(kinds) => Self::to(fitting(Region::Kinds(kinds))),
            Any(region) if truth => Self::meeting(region, Region::All),
            _ => Self::EVERY,
        }
    }

    /// The moves for which a region could have a piece in it.
    pub fn taking(region: &Region) -> Self {
        let is_small = Part::Region(region).size() <= MAX_PARTS;
        if is_small { Self::meeting(region, Region::Occupied) } else { Self::EVERY }
    }

    /// The moves for which a region could share a square with `wanted`. It follows the region back to
    /// the move: `target().around()` meets the enemy only for targets in `enemy().around()`.
    fn meeting(region: &Region, wanted: Region) -> Self {
        use Region::*;
        let is_shared = |region: &Region| is_shared(Part::Region(region));
        match region {
            _ if is_shared(region) => {
                Self::only_if(Condition::Any(intersection(region.clone(), wanted)))
            }
            &Point(point) => Self::at(point, wanted),
            And(_) => {
                let (shared, own): (Vec<_>, Vec<_>) =
                    region.factors().into_iter().partition(|it| is_shared(it));
                let wanted = shared.into_iter().cloned().fold(wanted, intersection);
                own.iter().map(|it| Self::meeting(it, wanted.clone())).fold(Self::EVERY, Self::and)
            }
            Or(either) => {
                Self::meeting(&either[0], wanted.clone()).or(Self::meeting(&either[1], wanted))
            }
            If(_, inner) | Program(inner, _) => Self::meeting(inner, wanted),
            Mapped(inner, index) => Self::meeting(inner, Mapped(wanted.into(), index ^ 1)),
            _ => Self::EVERY,
        }
    }
}

/// A region, seen from the attacker's side, outside which a rule cannot capture a piece of these kinds.
/// That stays true whatever move another piece of the defender's makes.
///
/// A rule that captures by a region, as by flanking, has no attack table. To tell whether it gives
/// check, its actions have to be generated after every move. This zone spares most of that work.
pub fn threat_zone(compiled: &CompiledAction, wanted: Kinds) -> Region {
    match &compiled.action_rule.also_takes {
        Some(region) if compiled.action_rule.chain.is_none() && compiled.in_attack_table => {
            superset(region, compiled.action_rule.pieces, wanted)
        }
        _ => Region::All,
    }
}

/// All that a region could hold of the `wanted` kinds, for any action of the `movers` and wherever the
/// defender's pieces stand.
fn superset(region: &Region, movers: Kinds, wanted: Kinds) -> Region {
    use Region::*;
    let part = |part: &Region| superset(part, movers, wanted);
    match region {
        Point(self::Point::Origin) => Own.and(Kinds(movers)),
        And(both) if matches!(**both, [Own, Kinds(_)]) => region.clone(),
        Own | Fixed(_) => region.clone(),
        &Kinds(kinds) if (kinds & wanted).is_empty() => Region::NOWHERE,
        Program(inner, _) => part(inner),
        And(both) => intersection(part(&both[0]), part(&both[1])),
        Or(either) => union(part(&either[0]), part(&either[1])),
        Mapped(inner, index) => match superset(inner, movers, self::Kinds::ALL) {
            All => All,
            starts => Mapped(starts.into(), *index),
        },
        _ => All,
    }
}
