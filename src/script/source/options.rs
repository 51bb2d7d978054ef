//! Options: the choices that a script leaves to whoever loads it.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;

use rhai::Dynamic;
use serde::Serialize;

use super::catalog::same_name;
use crate::kernel::{Fault, Place, Result};
use crate::script::sandbox::limits;

/// The value of an option.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Value {
    /// `true` or `false`.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A string.
    Text(String),
}

/// An option that a script declares with `game.option`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameOption {
    /// As `--set` takes it: `MODIFIER.NAME` where two scripts share a name.
    pub name: String,
    /// The name of the script that declares it.
    pub script: String,
    /// What it decides.
    pub help: String,
    /// Its value unless it is set.
    pub default: Value,
    /// Its default in the script that declares it, for which a child script may preset another.
    #[serde(skip)]
    pub declared: Value,
    /// Its value in this game.
    pub value: Value,
    /// The values that it may have, if they are listed.
    pub choices: Vec<Value>,
    /// The numbers that it may be, if they are bounded.
    pub range: Option<RangeInclusive<i64>>,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Text(value) => value.fmt(f),
        }
    }
}

impl Value {
    pub(in crate::script) fn from_script(value: &Dynamic) -> Result<Self> {
        let text = || value.as_immutable_string_ref().map(|text| Self::Text(text.to_string()));
        let simple = value.as_bool().map(Self::Bool).or(value.as_int().map(Self::Int));
        simple.or_else(|_| text()).map_err(|_| {
            Fault::new("an option must be `true` or `false`, a whole number or a string")
        })
    }

    pub(in crate::script) fn into_script(self) -> Dynamic {
        match self {
            Self::Bool(value) => value.into(),
            Self::Int(value) => value.into(),
            Self::Text(value) => value.into(),
        }
    }
}

impl GameOption {
    /// The value that `text` means for this option.
    pub fn parse(&self, text: &str) -> Result<Value> {
        let name = &self.name;
        let refuse = |wanted: &str| {
            Fault::new(format!("option `{name}` is {wanted}, so it cannot be `{text}`"))
        };
        if !self.choices.is_empty() {
            let choice = |same: fn(&str, &str) -> bool| {
                self.choices.iter().find(|choice| same(&choice.to_string(), text))
            };
            let loose = || choice(same_name).filter(|choice| matches!(choice, Value::Text(_)));
            return choice(|a, b| a == b).or_else(loose).cloned().ok_or_else(|| {
                let all: Vec<String> = self.choices.iter().map(Value::to_string).collect();
                Fault::new(format!("option `{name}` cannot be `{text}`"))
                    .with_help(format!("choose from: {}", all.join(", ")))
            });
        }
        match (&self.default, &*text.to_lowercase()) {
            (Value::Bool(_), "true" | "yes" | "on") => Ok(Value::Bool(true)),
            (Value::Bool(_), "false" | "no" | "off") => Ok(Value::Bool(false)),
            (Value::Bool(_), _) => Err(refuse("`true` or `false`")),
            (Value::Int(_), _) => match (text.parse(), &self.range) {
                (Ok(number), None) => Ok(Value::Int(number)),
                (Ok(number), Some(range)) if range.contains(&number) => Ok(Value::Int(number)),
                (_, Some(range)) => Err(refuse(&format!(
                    "a whole number from {} to {}",
                    range.start(),
                    range.end()
                ))),
                (Err(_), None) => Err(refuse("a whole number")),
            },
            (Value::Text(_), _) => Ok(Value::Text(text.into())),
        }
    }
}

/// A value for an option that may not have been declared yet.
#[derive(Clone)]
struct Setting {
    name: String,
    value: String,
    /// Whether it comes from a script's `game.extend`, and so becomes the option's new default.
    is_preset: bool,
    place: Option<Place>,
    /// The indices of the options that took it.
    takers: BTreeSet<usize>,
}

#[derive(Clone)]
struct Declared {
    option: GameOption,
    by_modifier: bool,
}

/// The options of one load.
#[derive(Clone, Default)]
pub struct Options {
    /// The first setting that matches an option wins, so a child's preset beats its parent's.
    settings: Vec<Setting>,
    declared: Vec<Declared>,
}

impl Options {
    pub fn new(settings: &[(String, String)]) -> Self {
        let mut options = Self::default();
        settings
            .iter()
            .rev()
            .for_each(|(name, value)| options.add(name, value.clone(), false, None));
        options
    }

    pub fn preset(&mut self, name: &str, value: &Value, place: Option<Place>) {
        self.add(name, value.to_string(), true, place);
    }

    fn add(&mut self, name: &str, value: String, is_preset: bool, place: Option<Place>) {
        self.settings.push(Setting {
            name: name.into(),
            value,
            is_preset,
            place,
            takers: BTreeSet::new(),
        });
    }

    /// Records an option, and returns its value. The outer error is a mistake in the declaration.
    /// The inner one is a mistake in a setting, for which no line of this script should be blamed.
    pub fn declare(&mut self, mut option: GameOption, by_modifier: bool) -> Result<Result<Value>> {
        check_name(&option.name)?;
        option.parse(&option.default.to_string())?;
        let index = self.slot(&mut option, by_modifier)?;
        let others = self.declared.iter().take(index);
        let mut namesakes = others.filter(|other| same_name(&other.option.name, &option.name));
        let owns_bare_name = namesakes.all(|other| other.by_modifier);
        let (mut default, mut value) = (None, None);
        for setting in &mut self.settings {
            let fits = match setting.name.rsplit_once('.') {
                Some((script, name)) => {
                    same_name(script, &option.script) && same_name(name, &option.name)
                }
                None => owns_bare_name && same_name(&setting.name, &option.name),
            };
            if fits {
                setting.takers.insert(index);
                match option.parse(&setting.value) {
                    Ok(parsed) if setting.is_preset => default.get_or_insert(parsed),
                    Ok(parsed) => value.get_or_insert(parsed),
                    Err(fault) => return Ok(Err(fault.at(setting.place.clone()))),
                };
            }
        }
        option.default = default.unwrap_or(option.default);
        option.value = value.unwrap_or_else(|| option.default.clone());
        let value = option.value.clone();
        self.declared
            .splice(index..self.declared.len().min(index + 1), [Declared { option, by_modifier }]);
        Ok(Ok(value))
    }

    /// The index for an option. A repeated one keeps its index, since a child may call the library
    /// function that declares it again.
    fn slot(&self, option: &mut GameOption, by_modifier: bool) -> Result<usize> {
        let is_same = |other: &Declared| {
            let same_owner = !by_modifier || other.option.script == option.script;
            other.by_modifier == by_modifier
                && same_owner
                && same_name(&other.option.name, &option.name)
        };
        let Some(index) = self.declared.iter().position(is_same) else {
            if self.declared.len() == limits::OPTIONS {
                return Err(Fault::new(format!(
                    "a game may have {} options at most",
                    limits::OPTIONS
                )));
            }
            return Ok(self.declared.len());
        };
        let GameOption { name, script, help, .. } = &self.declared[index].option;
        if *help != option.help {
            let preset = format!("game.extend(PARENT, #{{ {name}: VALUE }})");
            return Err(Fault::new(format!("{script} has declared the option `{name}` already"))
                .with_help(format!("to give a parent's option a new default, write `{preset}`")));
        }
        option.script.clone_from(script);
        Ok(index)
    }

    /// Checks that each setting has matched exactly one option, and returns all the options.
    pub fn finish(&self) -> Result<Vec<GameOption>> {
        let name_of = |Declared { option, by_modifier }: &Declared| {
            let namesakes =
                self.declared.iter().filter(|other| same_name(&other.option.name, &option.name));
            if *by_modifier && namesakes.count() > 1 {
                format!("{}.{}", option.script, option.name)
            } else {
                option.name.clone()
            }
        };
        let options: Vec<GameOption> = self
            .declared
            .iter()
            .map(|declared| GameOption { name: name_of(declared), ..declared.option.clone() })
            .collect();
        for Setting { name, place, takers, .. } in &self.settings {
            let fault = match takers.iter().copied().collect::<Vec<_>>()[..] {
                [_] => continue,
                [] if options.is_empty() => Fault::new(format!("there is no option `{name}`"))
                    .with_help("this game has no options"),
                [] => Fault::unknown("option", name, options.iter().map(|option| &option.name)),
                [a, b, ..] => Fault::new(format!("two modifiers have an option `{name}`"))
                    .with_help(format!("write `{}` or `{}`", options[a].name, options[b].name)),
            };
            return Err(fault.at(place.clone()));
        }
        Ok(options)
    }
}

fn check_name(name: &str) -> Result<()> {
    let plain = name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    if plain && name.starts_with(char::is_alphabetic) {
        return Ok(());
    }
    Err(Fault::new(format!("`{name}` cannot name an option"))
        .with_help("use letters, digits and `_`"))
}
