//! A sort of action as a subject and a verb, such as `a queen captures on its last rank`.

use super::{English, Quantity, listed};
use crate::kernel::{Condition, Kinds, Point};

/// What a list of conditions says about an action.
pub(super) struct Deed<'c> {
    /// The piece that acts, if the conditions speak of one.
    pub subject: Option<String>,
    /// What it does, in the infinitive. There is none if the conditions do not speak of an action.
    pub verbs: Vec<String>,
    /// The conditions that are about something else.
    pub rest: Vec<&'c Condition>,
}

impl Deed<'_> {
    pub fn infinitive(&self) -> String {
        listed(&self.verbs, "and")
    }

    /// As [`infinitive`](Self::infinitive), in the third person.
    pub fn present(&self) -> String {
        let inflect = |verb: &String| match verb.split_at(verb.find(' ').unwrap_or(verb.len())) {
            ("be", rest) => format!("is{rest}"),
            ("not", rest) if rest.starts_with(" be ") => format!("is not{}", &rest[3..]),
            ("not", rest) => format!("does not{rest}"),
            (first, rest) => format!("{first}s{rest}"),
        };
        listed(&self.verbs.iter().map(inflect).collect::<Vec<_>>(), "and")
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
        let (mut movers, mut verbs, mut places, mut rest) =
            (None, Vec::new(), Vec::new(), Vec::new());
        let mut denials = Vec::new();
        for part in parts {
            match unsigned(part) {
                (&Condition::Moving(kinds), is_so) => {
                    movers =
                        Some(movers.unwrap_or(Kinds::ALL) & if is_so { kinds } else { !kinds });
                }
                (Condition::At(point @ (Point::Origin | Point::Target), region), is_so) => {
                    places.push((
                        *point,
                        match is_so {
                            true => self.squares(region, Quantity::One),
                            false => format!("a square {}", self.denial(region)),
                        },
                    ));
                }
                (condition, is_so) => match self.verb(condition) {
                    Some(verb) if is_so => verbs.push(verb),
                    Some(verb) => denials.push(format!("not {verb}")),
                    None => rest.push(part),
                },
            }
        }
        let has_piece = movers.is_some() || !places.is_empty();
        let lands = |verb: &String| verb.starts_with("capture") || verb.starts_with("be dropped");
        if has_piece && verbs.is_empty() || !places.is_empty() && !verbs.first().is_some_and(lands)
        {
            verbs.insert(0, "move".into());
        }
        places.sort_by_key(|&(point, _)| point != Point::Origin);
        for (point, place) in places {
            let word = match point {
                Point::Origin => "from",
                _ if lands(&verbs[0]) => "on",
                _ => "to",
            };
            verbs[0] += &format!(" {word} {place}");
        }
        if verbs.is_empty() && !denials.is_empty() {
            verbs.push("act".into());
        }
        verbs.extend(denials);
        let is_passive = verbs.iter().any(|verb| verb.starts_with("be"));
        let subject = (has_piece || is_passive).then(|| self.a_piece(movers.unwrap_or(Kinds::ALL)));
        Deed { subject, verbs, rest }
    }

    /// What an action does if this holds of it.
    fn verb(self, condition: &Condition) -> Option<String> {
        Some(match condition {
            Condition::Capturing(Kinds::ALL) => "capture".into(),
            &Condition::Capturing(kinds) => format!("capture {}", self.a_piece(kinds)),
            Condition::Becoming(Kinds::ALL) => "become another piece".into(),
            &Condition::Becoming(kinds) => format!("become {}", self.a_piece(kinds)),
            Condition::Dropping => "be dropped".into(),
            Condition::Ordinary => "make a plain move".into(),
            Condition::Using(rule) => format!("use `{}`", rule.text),
            Condition::Varied(tag) => format!("choose `{}`", tag.text),
            Condition::Repeats => "repeat an earlier position".into(),
            Condition::Exposes(_) => {
                let royal = self.kinds(self.rules.royal_kinds(), Quantity::One);
                format!("leave {} {royal} in check", self.possessive())
            }
            Condition::After(_, then) if matches!(&**then, Condition::Opponent(it) if matches!(**it, Condition::InCheck)) => {
                "give check".into()
            }
            _ => return None,
        })
    }
}
