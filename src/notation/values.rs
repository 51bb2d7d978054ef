//! Variables whose values have names, and variables that hold cards.
//!
//! The kernel keeps only numbers. A name is its place in the variable's list, from 1. A hand or a
//! row has a number for each card that it can hold, with 0 in the places that are empty.

use crate::game::{Field, HIDDEN};
use crate::kernel::{Fault, Position, Result, Schema, Side, Sided, Slot};

/// How a value is written in the view of a side that does not know it.
pub const UNKNOWN: &str = "?";
const LONGEST_NAME: usize = 40;

/// What a script has said of a variable's values. The kernel keeps it as the field's notation.
pub struct Names {
    names: Vec<String>,
    holds: Holds,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    OneValue,
    /// Cards in no order, which are kept in that of their names.
    Hand,
    /// Cards in the order in which they came.
    Row,
}

impl Names {
    pub fn new(names: Vec<String>, holds: Holds) -> Result<Self> {
        let is_fit = |c: char| c.is_alphanumeric() || "-_♠♥♦♣".contains(c);
        for (index, name) in names.iter().enumerate() {
            if !(1..=LONGEST_NAME).contains(&name.chars().count()) || !name.chars().all(is_fit) {
                return Err(Fault::new(format!("`{name}` cannot name a value or a card"))
                    .with_help("use one short word of letters, digits, `-` and `_`"));
            }
            if names[..index].contains(name) {
                return Err(Fault::new(format!("`{name}` is in this list twice")));
            }
        }
        if names.is_empty() {
            return Err(Fault::new("this list has no names"));
        }
        Ok(Self { names, holds })
    }

    pub fn of(field: &Field) -> Option<&Self> {
        field.notation.as_ref()?.downcast_ref()
    }

    pub fn all(&self) -> &[String] {
        &self.names
    }

    pub fn are_cards(&self) -> bool {
        self.holds != Holds::OneValue
    }

    pub fn number(&self, name: &str) -> Result<i32> {
        let what = if self.are_cards() { "card" } else { "value" };
        let mut numbered = (1..).zip(&self.names);
        let found = numbered.find(|(_, known)| *known == name).map(|(number, _)| number);
        found.ok_or_else(|| Fault::unknown(what, name, &self.names))
    }
}

/// A variable of a game, which can be read and set by the names of its values if it has any.
#[derive(Clone, Copy)]
pub struct Variable<'a> {
    pub field: &'a Field,
    pub slot: Sided,
}

impl<'a> Variable<'a> {
    pub fn all(schema: &'a Schema) -> impl Iterator<Item = Self> {
        schema.fields().filter_map(|(field, slot)| match slot {
            Slot::Variable(slot) => Some(Self { field, slot }),
            _ => None,
        })
    }

    pub fn named(schema: &'a Schema, name: &str) -> Result<Self> {
        let slot = schema.variable(name)?;
        Ok(Self::all(schema).find(|it| it.slot == slot).expect("the schema has found it"))
    }

    pub fn names(self) -> Option<&'a Names> {
        Names::of(self.field)
    }

    pub fn has_cards(self) -> bool {
        self.names().is_some_and(Names::are_cards)
    }

    /// Its one value, or each of its cards.
    pub fn numbers(self, position: &Position, side: Side) -> Vec<i32> {
        let numbers = self.slot.places().map(|place| position.value(place, side));
        numbers.filter(|&number| number != 0 || !self.has_cards()).collect()
    }

    pub fn set_numbers(self, position: &mut Position, side: Side, numbers: &[i32]) -> Result<()> {
        let (mut numbers, name, most) = (numbers.to_vec(), &self.field.name, self.field.places);
        if !self.has_cards() && numbers.len() != 1 {
            return Err(Fault::new(format!("`{name}` has one value, and holds no cards")));
        }
        if numbers.len() > most.into() {
            return Err(Fault::new(format!("`{name}` has no room for {} cards", numbers.len()))
                .with_help(format!("raise `max`, which is {most}, where it is declared")));
        }
        if self.names().is_some_and(|names| names.holds == Holds::Hand) {
            numbers.sort_unstable();
        }
        numbers.resize(most.into(), 0);
        (self.slot.places().zip(numbers))
            .try_for_each(|(place, number)| position.set_value(place, side, number.into()))
    }

    /// A number by its name. One that has none, though the others do, is like `#7`.
    pub fn name_of(self, number: i32) -> String {
        let index = usize::try_from(number).ok().and_then(|it| it.checked_sub(1));
        match self.names().map(|it| it.names.get(index?)) {
            _ if number == HIDDEN && self.field.is_secret => UNKNOWN.into(),
            Some(Some(name)) => name.clone(),
            Some(None) => format!("#{number}"),
            None => number.to_string(),
        }
    }

    pub fn texts(self, position: &Position, side: Side) -> Vec<String> {
        self.numbers(position, side).into_iter().map(|number| self.name_of(number)).collect()
    }

    /// The opposite of [`texts`](Self::texts).
    pub fn set_texts(self, position: &mut Position, side: Side, texts: &[String]) -> Result<()> {
        let number = |text: &String| match (self.names(), text.strip_prefix('#')) {
            _ if text == UNKNOWN => {
                Err(Fault::new("this is one side's view, in which a value is hidden"))
            }
            (Some(names), None) => names.number(text),
            (_, digits) => (digits.unwrap_or(text).parse())
                .map_err(|_| Fault::new(format!("`{text}` is not a number that fits here"))),
        };
        self.set_numbers(position, side, &texts.iter().map(number).collect::<Result<Vec<_>>>()?)
    }

    /// For people, as in `3`, `rain`, `tiger ox`, `none` or `5 unseen`.
    pub fn shown(self, position: &Position, side: Side) -> String {
        match &self.texts(position, side)[..] {
            [] => "none".into(),
            all @ [first, ..] if first == UNKNOWN && self.field.places > 1 => {
                format!("{} unseen", all.len())
            }
            all => all.join(" "),
        }
    }
}
