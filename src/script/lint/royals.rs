//! Warns if a side can lose its last royal piece and the game would go on, with no mate possible.

use std::sync::Arc;

use super::is_users;
use crate::kernel::{
    ActionRule, Body, Condition, Edit, Fault, Kind, Kinds, Node, Number, Part, Place, Point,
    Region, Rule, Rules, Touch,
};
use crate::script::inventory::Facts;
use crate::script::sandbox;

pub fn warnings(facts: &Facts<'_>) -> Vec<Fault> {
    let rules = facts.rules;
    let warning = |kind| {
        let royal = Royal { facts: *facts, kind };
        let (how, place) = royal.removal().or_else(|| royal.capture())?;
        (!royal.is_missed()).then(|| unguarded(rules, kind, &how).at(place))
    };
    (rules.royal_kinds() & facts.present).iter().filter_map(warning).collect()
}

/// The warning itself. `how` is the subject and verb, as in "the rule `blast` can remove".
pub fn unguarded(rules: &Rules, kind: Kind, how: &str) -> Fault {
    let name = rules.piece(kind).map_or("piece", |piece| &piece.name);
    Fault::new(format!("{how} the royal {name}, and no rule ends the game then")).with_help(
        format!(
            "add `game.lose(\"{name} lost\", none(own(\"{kind}\")));`, or keep the {name} out of it"
        ),
    )
}

/// One royal kind.
#[derive(Clone, Copy)]
struct Royal<'a> {
    facts: Facts<'a>,
    kind: Kind,
}

/// The moment at which an edit is made.
#[derive(Clone, Copy)]
struct Moment<'a> {
    action_rule: Option<&'a ActionRule>,
    /// The acting piece may be the royal one.
    may_act: bool,
    has_moved: bool,
    /// The royal piece in question belongs to the side that acts.
    is_movers: bool,
    /// It belongs to the side on whose behalf the edit is made.
    is_own: bool,
}

impl Royal<'_> {
    fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.facts.rules.iter().map(|(_, rule)| rule).filter(|rule| self.facts.can_apply(rule))
    }

    fn removal(&self) -> Option<(String, Option<Place>)> {
        let rule = self.rules().find(|rule| is_users(rule) && self.is_removed_by(rule))?;
        Some((format!("the rule `{}` can remove", rule.name), rule.author().cloned()))
    }

    fn is_removed_by(&self, rule: &Rule) -> bool {
        let (action_rule, when, edit, has_moved) = match &rule.body {
            Body::Action(action_rule) => {
                (Some(&**action_rule), &action_rule.when, action_rule.effect.as_ref(), false)
            }
            Body::Instead { when, edit } => (None, when, Some(edit), false),
            Body::Trigger { event, .. } if event == "setup" || event == "ready" => return false,
            Body::Trigger { event, when, edit } => (None, when, Some(edit), event != "before"),
            _ => return false,
        };
        let is_for_it = action_rule.is_none_or(|action_rule| {
            action_rule.starts_on_board() && action_rule.pieces.contains(self.kind)
        });
        let may_act = is_for_it && self.may_act(when);
        edit.filter(|_| !looks_first(when)).is_some_and(|edit| {
            [true, false].into_iter().any(|is_movers| {
                self.removes(
                    edit,
                    Moment { action_rule, may_act, has_moved, is_movers, is_own: is_movers },
                )
            })
        })
    }

    /// Whether the royal piece could make an action of this sort.
    fn may_act(&self, sort: &Condition) -> bool {
        [Kinds::NONE, self.facts.present & !Kinds::from(self.kind)].into_iter().any(|victims| {
            let facts =
                Facts { mover: Some(self.kind.into()), victims: Some(victims), ..self.facts };
            facts.may_hold(sort) && !self.is_forbidden(&facts)
        })
    }

    fn is_forbidden(&self, facts: &Facts<'_>) -> bool {
        self.rules().any(
            |rule| matches!(&rule.body, Body::Forbid(when) if facts.decide(when) == Some(true)),
        )
    }

    fn removes(&self, edit: &Edit, mut now: Moment<'_>) -> bool {
        match edit {
            Edit::Each(_, Touch::Uncover | Touch::Hole(false)) => false,
            Edit::Each(_, Touch::Change(kind))
                if self.facts.rules.royal_kinds().contains(*kind) =>
            {
                false
            }
            Edit::Each(region, _) => self.may_be(true, region, now),
            Edit::If(condition, _) if looks_first(condition) => false,
            Edit::If(condition, inner) => self
                .removes(inner, Moment { may_act: now.may_act && self.may_act(condition), ..now }),
            Edit::Opponent(inner) => self.removes(inner, Moment { is_own: !now.is_own, ..now }),
            Edit::All(edits) => edits.iter().any(|edit| {
                now.has_moved |= matches!(edit, Edit::Move(_) | Edit::Go(..) | Edit::Script(_));
                self.removes(edit, now)
            }),
            _ => false,
        }
    }

    /// Whether the royal piece may be inside a region, or else outside it. Where that depends on
    /// marks or closures, the answer to both is no, since a false warning is worse than none.
    fn may_be(&self, inside: bool, region: &Region, now: Moment<'_>) -> bool {
        let is_mover = !inside || now.may_act && now.is_movers;
        let within = |setting: Option<&Region>| {
            !inside
                || setting
                    .is_some_and(|it| self.may_be(true, it, Moment { action_rule: None, ..now }))
        };
        match region {
            Region::All | Region::Occupied => inside,
            Region::Neutral | Region::Open | Region::Holes => !inside,
            Region::Own => inside == now.is_own,
            Region::Enemy => inside != now.is_own,
            Region::Home => true,
            Region::Royal => inside == now.is_own,
            Region::Kinds(kinds) => inside == kinds.contains(self.kind),
            Region::Point(Point::Origin) if !now.has_moved => is_mover,
            Region::Point(Point::Target) | Region::Victims | Region::Moved if now.has_moved => {
                is_mover
            }
            Region::Point(Point::Target) => {
                within(now.action_rule.and_then(|action_rule| action_rule.onto.as_ref()))
            }
            Region::Point(Point::Partner) => {
                within(now.action_rule.and_then(|action_rule| action_rule.partner.as_ref()))
            }
            Region::Point(Point::Origin) | Region::Victims | Region::Moved | Region::Between(_) => {
                !inside
            }
            Region::Not(inner) => self.may_be(!inside, inner, now),
            Region::Opponent(inner) => {
                self.may_be(inside, inner, Moment { is_own: !now.is_own, ..now })
            }
            Region::If(condition, inner) => {
                !inside || !looks_first(condition) && self.may_be(true, inner, now)
            }
            Region::And(pair) | Region::Or(pair) => {
                let mut answers = pair.iter().map(|part| self.may_be(inside, part, now));
                match inside == matches!(region, Region::And(_)) {
                    true => answers.all(|answer| answer),
                    false => answers.any(|answer| answer),
                }
            }
            Region::Shape(..)
            | Region::Fixed(_)
            | Region::Mapped(..)
            | Region::Flooded(..)
            | Region::Ridden(..)
            | Region::Program(..)
            | Region::Attacked
            | Region::Threatened
            | Region::Reachable
            | Region::Beyond(_)
            | Region::Shifted(..)
            | Region::Ray(..)
            | Region::Reach(..)
            | Region::Flood(..)
            | Region::Sharing(..)
            | Region::Twin(_) => true,
            _ => false,
        }
    }

    /// A reason why the royal piece can simply be captured.
    fn capture(&self) -> Option<(String, Option<Place>)> {
        if self.is_forbidden(&Facts { victims: Some(self.kind.into()), ..self.facts }) {
            return None;
        }
        let has = |fits: &dyn Fn(&Body) -> bool| self.rules().any(|rule| fits(&rule.body));
        let forbids_check = |body: &Body| match body {
            Body::Forbid(when) => when.parts().iter().any(|part| {
                matches!(part, Condition::Exposes(_) | Condition::After(..) | Condition::Script(_))
            }),
            _ => false,
        };
        if !has(&forbids_check) {
            let royalty = self.rules().find(|rule| matches!(rule.body, Body::Royal(_)))?;
            let place = royalty.author().filter(|_| is_users(royalty)).cloned();
            return Some((
                "no rule forbids leaving it in check, so a piece can capture".into(),
                place,
            ));
        }
        let moves_twice = |rule: &&Rule| is_users(rule) && matches!(rule.body, Body::Extra(_));
        let rule = self
            .rules()
            .find(moves_twice)
            .filter(|_| !has(&|body| matches!(body, Body::Cut(_))))?;
        Some((
            format!("with the rule `{}`, a side can give check and then capture", rule.name),
            rule.author().cloned(),
        ))
    }

    /// Whether the game ends when a side has no royal piece left.
    fn is_missed(&self) -> bool {
        let counts_it = |part: Part<'_>| match part {
            Part::Condition(Condition::Capturing(kinds)) | Part::Number(Number::Taken(kinds)) => {
                kinds.contains(self.kind)
            }
            _ => false,
        };
        let is_counted = self.rules().any(|rule| matches!(&rule.body, Body::Ending(it) if Part::Condition(&it.when).any(&counts_it)));
        // The game itself will show what its scripts print, and any failure.
        is_counted || sandbox::capture(|| !goes_on_without_royals(self.facts.rules)).0
    }
}

/// Whether a condition may be there to keep a royal piece out of an edit, as `any(home & empty())`
/// and `none(blast & kind("K"))` are. Only play can tell whether it does, which `check` tries.
fn looks_first(condition: &Condition) -> bool {
    use Region::*;
    Part::Condition(condition).any(&|part| {
        matches!(
            part,
            Part::Region(Open | Occupied | Own | Enemy | Kinds(_) | Royal | Script(_))
                | Part::Condition(Condition::Script(_) | Condition::After(..))
        )
    })
}

fn goes_on_without_royals(rules: &Arc<Rules>) -> bool {
    let Ok(start) = Node::start(rules, 0) else { return false };
    rules.board().sides().iter().any(|side| {
        let mut position = start.position().clone();
        let royals: Vec<_> = position.squares_of(side, rules.royal_kinds()).collect();
        royals.iter().for_each(|&square| position.remove(square));
        let goes_on = |node: Node| {
            let is_in = node.position().sides().contains(side);
            is_in && node.outcome().is_none() && node.set_aside().is_none()
        };
        !royals.is_empty() && Node::new(position).is_ok_and(goes_on)
    })
}
