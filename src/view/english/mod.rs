//! Declared rules in plain English, put together from their parts.
//!
//! Start at [`English::rule`] in `rule.rs`. Each of the other files words one sort of part, and
//! `evidence.rs` says which part of a condition is decisive in a given position.

mod action;
mod condition;
mod edit;
mod evidence;
mod gait;
mod number;
mod region;
mod rule;
mod shape;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use evidence::standing;

use crate::kernel::{Body, Condition, Kinds, Mover, Reads, Rules, Uses};
use crate::script::inventory::{Facts, kinds_in_play};

/// Words the rules of one game. What it gives may hold any text from a script.
#[derive(Clone, Copy)]
pub struct English<'a> {
    rules: &'a Arc<Rules>,
    /// A list of kinds leaves out those that the game never has.
    kinds: Kinds,
    /// How the sentence refers to the side on whose behalf the rule is judged.
    own_side: &'a str,
    /// The part at hand stands within `opponent(...)`.
    is_opposed: bool,
    /// The sentence has named the piece that acts, so that `it` will do.
    is_mover_named: bool,
}

/// How many of something a noun stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quantity {
    /// As in `a pawn`.
    One,
    /// As in `each pawn`.
    Each,
    /// As in `no pawn`.
    No,
    /// As in `pawn`, after the number 1.
    Single,
    /// As in `pawns`.
    Several,
}

impl Quantity {
    fn of(self, noun: &str) -> String {
        match self {
            Self::One => with_article(noun),
            Self::Each => format!("each {noun}"),
            Self::No => format!("no {noun}"),
            Self::Single | Self::Several => noun.into(),
        }
    }

    /// The word that joins the items of a list.
    fn conjunction(self) -> &'static str {
        if matches!(self, Self::One | Self::No | Self::Single) { "or" } else { "and" }
    }
}

impl<'a> English<'a> {
    pub fn new(rules: &'a Arc<Rules>) -> Self {
        Self {
            rules,
            kinds: kinds_in_play(rules),
            own_side: "the side",
            is_opposed: false,
            is_mover_named: false,
        }
    }

    fn calling_the_side(self, own_side: &'a str) -> Self {
        Self { own_side, ..self }
    }

    fn opposed(self) -> Self {
        Self { is_opposed: !self.is_opposed, ..self }
    }

    fn side(self) -> &'a str {
        if self.is_opposed { "the opponent" } else { self.own_side }
    }

    fn possessive(self) -> String {
        match self.side() {
            "it" | "its side" | "a side" | "the side" => "its".into(),
            side => format!("{side}'s"),
        }
    }

    /// As [`possessive`](Self::possessive), for what only a side can have, such as a hand.
    fn sides(self) -> String {
        if self.side() == "its side" { "its side's".into() } else { self.possessive() }
    }

    /// A condition without the parts that this game settles, such as `dropping()` where nothing drops.
    fn settled(self, condition: &Condition) -> Condition {
        let facts = Facts::new(self.rules, self.kinds);
        let drops_in_play = self.rules.iter().any(|(_, rule)| {
            matches!(&rule.body, Body::Action(it) if it.mover == Mover::Hand
                && !self.rules.phases()[usize::from(*it.phase.get())].is_interlude())
        });
        // Only a rule that names a phase applies to the drops of an interlude.
        let names_phase = Uses::of(condition).reads.intersects(Reads::PHASE);
        condition.simplified(&|part| match part {
            Condition::Dropping if !(drops_in_play || names_phase) => Some(false),
            _ => facts.decide(part),
        })
    }

    /// The names of some kinds without an article, as in `rook or knight`.
    fn kinds(self, kinds: Kinds, quantity: Quantity) -> String {
        let name =
            |name: &str| if quantity == Quantity::Several { plural(name) } else { name.into() };
        let names = |kinds: Kinds| {
            let pieces = self.rules.pieces().iter().filter(move |piece| kinds.contains(piece.kind));
            pieces.map(|piece| name(&piece.name)).collect::<Vec<_>>()
        };
        let (named, others) = (names(kinds & self.kinds), names(self.kinds & !kinds));
        match (named.len(), others.len()) {
            (0, _) if kinds != Kinds::ALL && !names(kinds).is_empty() => {
                listed(&names(kinds), quantity.conjunction())
            }
            (0, _) | (2.., 0) => name("piece"),
            (4.., 1 | 2) if quantity == Quantity::Several => {
                format!("pieces other than {}", listed(&others, "and"))
            }
            (4.., 1 | 2) => format!("piece other than {}", with_article(&listed(&others, "or"))),
            _ => listed(&named, quantity.conjunction()),
        }
    }

    /// As in `a rook or knight`.
    fn a_piece(self, kinds: Kinds) -> String {
        with_article(&self.kinds(kinds, Quantity::One))
    }
}

/// As in `a, b or c`.
pub(super) fn listed(items: &[String], conjunction: &str) -> String {
    match items.split_last() {
        None => "nothing".into(),
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

pub(super) fn with_article(noun: &str) -> String {
    let lower = noun.to_lowercase();
    let is_vowel = lower.starts_with(['a', 'e', 'i', 'o', 'u']) && !lower.starts_with("uni");
    format!("{} {noun}", if is_vowel { "an" } else { "a" })
}

pub(super) fn plural(noun: &str) -> String {
    match noun.strip_suffix("man") {
        Some(stem) => format!("{stem}men"),
        None if ["s", "x", "z", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => {
            format!("{noun}es")
        }
        None => format!("{noun}s"),
    }
}

fn ordinal(number: i64) -> String {
    const WORDS: [&str; 10] = [
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
        "tenth",
    ];
    match (number, number % 10) {
        (-1, _) => "last".into(),
        (..=-1, _) => format!("{}-last", ordinal(-number)),
        (1..=10, _) => WORDS[number as usize - 1].into(),
        (20.., 1) => format!("{number}st"),
        (20.., 2) => format!("{number}nd"),
        (20.., 3) => format!("{number}rd"),
        _ => format!("{number}th"),
    }
}
