//! A sort of action as a subject and a verb, such as `a queen captures on its last rank`.

use super::region::{Parts, conjuncts};
use super::{English, Quantity, listed};
use crate::kernel::{Body, Condition, Kinds, Mover, Point, Region, Slot};

const DROP: &str = "be dropped";

/// What a list of conditions says about an action.
pub(super) struct Deed<'c> {
    /// The piece that acts, if the conditions speak of one.
    pub subject: Option<String>,
    /// What it does, in the infinitive. There is none if the conditions do not speak of an action.
    pub verbs: Vec<String>,
    /// What follows the verbs, as in ` without capturing`.
    manner: String,
    /// The conditions that are about something else.
    pub rest: Vec<&'c Condition>,
}

impl Deed<'_> {
    pub fn infinitive(&self) -> String {
        if self.verbs.is_empty() {
            "act".into()
        } else {
            listed(&self.verbs, "and") + self.manner.as_str()
        }
    }

    /// As [`infinitive`](Self::infinitive), in the third person.
    pub fn present(&self) -> String {
        let inflect = |verb: &String| match verb.split_at(verb.find(' ').unwrap_or(verb.len())) {
            ("be", rest) => format!("is{rest}"),
            (first, rest) => format!("{first}s{rest}"),
        };
        listed(&self.verbs.iter().map(inflect).collect::<Vec<_>>(), "and") + self.manner.as_str()
    }

    /// As [`infinitive`](Self::infinitive), with the side as its subject: `drop a pawn on e4`.
    pub fn of_the_side(&self) -> String {
        let (verb, Some(piece)) = (self.infinitive(), &self.subject) else {
            return self.infinitive();
        };
        match (verb.strip_prefix(DROP), verb.strip_prefix("move")) {
            (Some(rest), _) => format!("drop {piece}{rest}"),
            (_, Some(rest)) => format!("move {piece}{rest}"),
            _ => format!("{verb} with {piece}"),
        }
    }
}

/// A condition without its negation, and whether it had none.
pub(super) fn unsigned(condition: &Condition) -> (&Condition, bool) {
    match condition {
        Condition::Not(inner) => (inner, false),
        _ => (condition, true),
    }
}

impl English<'_> {
    pub(super) fn deed<'c>(self, parts: &'c [Condition]) -> Deed<'c> {
        let (mut movers, mut traits, mut verbs) = (None, String::new(), Vec::new());
        let (mut places, mut means, mut denials, mut rest) = (vec![], vec![], vec![], vec![]);
        for part in parts {
            match unsigned(part) {
                (&Condition::Moving(kinds), is_so) => {
                    movers =
                        Some(movers.unwrap_or(Kinds::ALL) & if is_so { kinds } else { !kinds });
                }
                (Condition::At(Point::Origin, region), is_so)
                    if self.is_trait(region) && !self.is_mover_named =>
                {
                    let not = if is_so { "" } else { "not " };
                    traits += &format!(" that is {not}{}", self.phrase(region));
                }
                (Condition::At(point @ (Point::Origin | Point::Target), region), is_so) => {
                    let region =
                        if is_so { region.clone() } else { Region::Not(region.clone().into()) };
                    places.push((if *point == Point::Origin { "from" } else { "to" }, region));
                }
                (Condition::Either(ends), true) if let Some(region) = self.either_end(ends) => {
                    places.push(("from or to", region.clone()));
                }
                (Condition::Using(rule), true) if !self.is_every_drop(&rule.text) => {
                    means.push(format!("`{}`", rule.text));
                }
                (condition, is_so) => match self.verb(condition) {
                    Some((verb, _)) if is_so => verbs.push(verb),
                    Some((_, denial)) => denials.push(denial),
                    None => rest.push(part),
                },
            }
        }
        let has_piece = movers.is_some() || !places.is_empty() || !traits.is_empty();
        let lands = |verb: &String| verb.starts_with("capture") || verb == DROP;
        verbs.sort_by_key(|verb| !lands(verb));
        let is_landing = verbs.first().is_some_and(lands);
        if has_piece && verbs.is_empty() && means.is_empty() || !places.is_empty() && !is_landing {
            verbs.insert(0, "move".into());
        }
        places.sort_by_key(|&(word, _)| word);
        for (word, region) in places.iter().filter(|(_, region)| !matches!(region, Region::All)) {
            let word = match *word {
                "to" if is_landing => "on",
                "to" if Parts::of(conjuncts(region), false).is_piece => "onto",
                word => word,
            };
            verbs[0] += &format!(" {word} {}", self.squares(region, Quantity::One));
        }
        let mut manner = String::new();
        match (verbs.is_empty(), means.is_empty()) {
            (true, false) => verbs.push(format!("use {}", listed(&means, "and"))),
            (false, false) => manner = format!(" by {}", listed(&means, "and")),
            (true, true) if !denials.is_empty() => verbs.push("act".into()),
            _ => {}
        }
        manner.extend((!denials.is_empty()).then(|| format!(" {}", listed(&denials, "and"))));
        let subject = match movers {
            None if self.is_mover_named => Some("it".into()),
            _ if has_piece || verbs.iter().any(|verb| verb.starts_with("be")) => {
                Some(self.a_piece(movers.unwrap_or(Kinds::ALL)) + traits.as_str())
            }
            _ => None,
        };
        Deed { subject, verbs, manner, rest }
    }

    /// Whether a region says something of a piece, wherever that stands.
    pub(super) fn is_trait(self, region: &Region) -> bool {
        matches!(region, Region::Royal | Region::Carrying(_))
            || matches!(region, Region::Marked(mark) if matches!(self.rules.schema().mark(&mark.text), Ok(Slot::PieceMark(_))))
    }

    /// The region of `from(region) | to(region)`.
    fn either_end(self, ends: &[Condition]) -> Option<&Region> {
        let [Condition::At(Point::Origin, one), Condition::At(Point::Target, other)] = ends else {
            return None;
        };
        (self.phrase(one) == self.phrase(other)).then_some(one)
    }

    /// Whether the rules of this name offer drops, and all of them.
    fn is_every_drop(self, name: &str) -> bool {
        self.rules.iter().all(|(_, rule)| match &rule.body {
            Body::Action(it) => (it.mover == Mover::Hand) == rule.answers_to(name),
            _ => true,
        })
    }

    /// What an action does if this holds of it, and how it is made if not.
    fn verb(self, condition: &Condition) -> Option<(String, String)> {
        let regular = |verb: &str, object: String| {
            (
                format!("{verb}{object}"),
                format!("without {}ing{object}", verb.trim_end_matches('e')),
            )
        };
        Some(match condition {
            Condition::Capturing(Kinds::ALL) => regular("capture", String::new()),
            &Condition::Capturing(kinds) => regular("capture", format!(" {}", self.a_piece(kinds))),
            Condition::Becoming(Kinds::ALL) => regular("promote", String::new()),
            &Condition::Becoming(kinds) => {
                regular("promote", format!(" to {}", self.a_piece(kinds)))
            }
            Condition::Dropping => (DROP.into(), "other than by a drop".into()),
            Condition::Using(rule) => (DROP.into(), format!("other than by `{}`", rule.text)),
            Condition::Ordinary => {
                ("make a plain move".into(), "other than by a plain move".into())
            }
            Condition::Varied(tag) => regular("choose", format!(" `{}`", tag.text)),
            Condition::Repeats => regular("repeat", " an earlier position".into()),
            Condition::Exposes(_) => {
                let royal = self.kinds(self.rules.royal_kinds(), Quantity::One);
                regular("leave", format!(" {} {royal} in check", self.possessive()))
            }
            Condition::After(_, then) if matches!(&**then, Condition::Opponent(it) if matches!(**it, Condition::InCheck)) => {
                regular("give", " check".into())
            }
            _ => return None,
        })
    }
}
