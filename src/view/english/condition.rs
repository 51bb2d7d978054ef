//! Conditions as clauses, such as `it has no pawn`, and the numbers in them.

use std::cmp::Ordering;

use super::action::unsigned;
use super::region::{Parts, conjuncts};
use super::{English, Quantity};
use crate::kernel::{Condition, Kinds, Number, Point, Region, Slot};

impl<'a> English<'a> {
    pub(super) fn clause(self, condition: &Condition) -> String {
        let deed = self.deed(condition.parts());
        let subject = deed.subject.as_deref().unwrap_or(self.side());
        let action = (!deed.verbs.is_empty()).then(|| format!("{subject} {}", deed.present()));
        let rest =
            (!deed.rest.is_empty()).then(|| self.all_of(&deed.rest, condition.parts().len() > 1));
        action.into_iter().chain(rest).collect::<Vec<_>>().join(" and ")
    }

    /// With `is_nested`, more is joined to it, so a list of alternatives needs brackets.
    pub(super) fn all_of(self, parts: &[&Condition], is_nested: bool) -> String {
        let clause = |part: &&Condition| match unsigned(part) {
            (Condition::Either(_), true) | (Condition::All(_), false)
                if is_nested || parts.len() > 1 =>
            {
                format!("({})", self.statement(part, true))
            }
            _ => self.statement(part, true),
        };
        parts.iter().map(clause).collect::<Vec<_>>().join(" and ")
    }

    /// Says that a condition holds, or with `is_so` false that it does not.
    pub(super) fn statement(self, condition: &Condition, is_so: bool) -> String {
        let (side, not) = (self.side(), if is_so { "" } else { " not" });
        match condition {
            &Condition::Constant(value) => if value == is_so { "always" } else { "never" }.into(),
            Condition::Not(inner) => self.statement(inner, !is_so),
            Condition::Opponent(inner) => self.opposed().statement(inner, is_so),
            Condition::All(_) if is_so => self.clause(condition),
            Condition::Either(parts) if !is_so => self
                .clause(&Condition::All(parts.iter().cloned().map(Condition::negated).collect())),
            Condition::All(parts) | Condition::Either(parts) => parts
                .iter()
                .map(|part| self.statement(part, is_so))
                .collect::<Vec<_>>()
                .join(", or "),
            Condition::Any(region) => self.existence(region, is_so),
            Condition::Compare(pair, order) => self.comparison(pair, *order, is_so),
            Condition::IsSide(which) => {
                format!("{side} is{not} {}", self.rules.side_name(*which.get()))
            }
            Condition::ToAct => format!("{side} is{not} to move"),
            Condition::Acted => format!("{side} has{not} just acted"),
            Condition::During(phase) => format!("play is{not} in the phase `{}`", phase.text),
            Condition::InCheck => format!("{side} is{not} in check"),
            Condition::Stuck if is_so => format!("{side} has no legal move"),
            Condition::Stuck => format!("{side} is not left without a move"),
            Condition::Can(sort) => {
                let deed = self.deed(sort.parts());
                let can = if is_so { "can" } else { "cannot" };
                let verb = if deed.verbs.is_empty() { "act".into() } else { deed.infinitive() };
                let with = deed.subject.map(|piece| format!(" with {piece}")).unwrap_or_default();
                let rest = (!deed.rest.is_empty())
                    .then(|| format!(" so that {}", self.all_of(&deed.rest, false)));
                format!("{side} {can} {verb}{with}{}", rest.unwrap_or_default())
            }
            Condition::After(_, then) => format!("afterwards {}", self.statement(then, is_so)),
            Condition::At(Point::Partner, region) => {
                format!("the partner is{not} {}", self.phrase(region))
            }
            Condition::Script(_) => {
                format!("the script's own test says {}", if is_so { "so" } else { "no" })
            }
            Condition::Moving(_)
            | Condition::Capturing(_)
            | Condition::Becoming(_)
            | Condition::Dropping
            | Condition::Ordinary
            | Condition::Using(_)
            | Condition::Varied(_)
            | Condition::At(..)
            | Condition::Repeats
            | Condition::Exposes(_) => {
                self.clause(&if is_so { condition.clone() } else { condition.clone().negated() })
            }
        }
    }

    /// Who has the pieces of a region, if it names an owner, and the pieces without that.
    fn holder(self, region: &Region, quantity: Quantity) -> Option<(&'a str, String)> {
        let parts = Parts::of(conjuncts(region), false);
        let holder = match parts.owner? {
            Region::Own => self.side(),
            Region::Enemy => self.opposed().side(),
            _ => return None,
        };
        Some((holder, self.noun_of(&Parts { owner: None, ..parts }, quantity)))
    }

    fn existence(self, region: &Region, is_so: bool) -> String {
        let quantity = if is_so { Quantity::One } else { Quantity::No };
        if let Region::And(pair) = region
            && matches!(pair[0], Region::Point(_) | Region::Victims | Region::Moved)
        {
            let phrase = if is_so { self.phrase(&pair[1]) } else { self.denial(&pair[1]) };
            return format!("{} is {phrase}", self.squares(&pair[0], Quantity::One));
        }
        match self.holder(region, quantity) {
            Some((holder, pieces)) => format!("{holder} has {pieces}"),
            None => format!("there is {}", self.squares(region, quantity)),
        }
    }

    fn comparison(self, pair: &[Number; 2], order: Ordering, is_so: bool) -> String {
        let relation = match (order, is_so) {
            (Ordering::Equal, true) => "",
            (Ordering::Equal, false) => "other than ",
            (Ordering::Less, true) => "less than ",
            (Ordering::Less, false) => "at least ",
            (Ordering::Greater, true) => "more than ",
            (Ordering::Greater, false) => "at most ",
        };
        let bound = format!("{relation}{}", self.number(&pair[1]));
        match pair {
            [Number::Repetitions, Number::Constant(_)] => {
                format!("the position has stood {bound} times")
            }
            &[Number::Total(kinds), Number::Constant(0)] if relation.is_empty() => {
                format!("{} has no {} left", self.side(), self.kinds(kinds, Quantity::No))
            }
            _ => format!("{} is {bound}", self.number(&pair[0])),
        }
    }

    pub(super) fn number(self, number: &Number) -> String {
        let (its, several) =
            (self.possessive(), |kinds: Kinds| self.kinds(kinds, Quantity::Several));
        match number {
            Number::Constant(value) => value.to_string(),
            Number::Count(region) => {
                format!("the number of {}", self.squares(region, Quantity::Several))
            }
            Number::Variable(variable) => self.variable(&variable.text),
            &Number::InHand(kinds) => format!("the number of {} in {its} hand", several(kinds)),
            &Number::Total(kinds) => format!("the number of {its} {}", several(kinds)),
            &Number::Taken(kinds) => format!("the number of {} just taken", several(kinds)),
            Number::ActionsMade => "the number of actions made this turn".into(),
            Number::ActionsLeft => "the number of actions left this turn".into(),
            Number::Repetitions => "the number of times that the position has stood".into(),
            Number::RepetitionSpan => "the number of actions since the position first stood".into(),
            Number::Amount => "the number that the player gave".into(),
            Number::Sum(pair) => match &pair[1] {
                Number::Product(factors) if matches!(factors[0], Number::Constant(-1)) => {
                    format!("{} minus {}", self.number(&pair[0]), self.term(&factors[1]))
                }
                other => format!("{} plus {}", self.number(&pair[0]), self.number(other)),
            },
            Number::Product(pair) => {
                format!("{} times {}", self.term(&pair[0]), self.term(&pair[1]))
            }
            Number::If(condition, inner) => {
                format!("({} if {}, or else 0)", self.number(inner), self.clause(condition))
            }
            Number::Opponent(inner) => self.opposed().number(inner),
            Number::Script(_) => "a number from the script's own code".into(),
        }
    }

    fn term(self, number: &Number) -> String {
        match number {
            Number::Sum(_) => format!("({})", self.number(number)),
            _ => self.number(number),
        }
    }

    pub(super) fn variable(self, name: &str) -> String {
        let mut fields = self.rules.schema().fields();
        match fields.find(|(field, slot)| field.name == name && matches!(slot, Slot::Variable(_))) {
            Some((field, _)) if field.per_side => format!("{} `{name}`", self.possessive()),
            _ => format!("`{name}`"),
        }
    }
}
