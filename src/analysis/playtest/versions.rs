//! The versions of a game's rules that a run compares: other values of options, and rules left out.

use crate::game::group_of;
use crate::kernel::{Fault, Result, Rule};
use crate::script::catalog::same_name;
use crate::script::{GameOption, Value, Variant, quote};

/// The most versions in one report.
const MAX_VERSIONS: usize = 16;
/// A longer range of numbers is thinned out to so many.
const MAX_NUMBERS: i128 = 1001;

#[derive(Clone)]
pub struct Version {
    pub variant: Variant,
    /// What sets it apart from the others, as in `pawns=8, no castling`.
    pub label: Option<String>,
}

/// An option, and the values of it that are to be tried.
#[derive(Clone)]
pub struct Axis {
    pub option: GameOption,
    pub values: Vec<Value>,
}

impl Axis {
    /// Reads `NAME`, `NAME=A,B,C` or `NAME=LOW..HIGH`.
    pub fn parse(variant: &Variant, text: &str) -> Result<Self> {
        let (name, list) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b)));
        let is_named = |it: &&GameOption| {
            same_name(&it.name, name) || same_name(&format!("{}.{}", it.script, it.name), name)
        };
        let Some(option) = variant.options.iter().find(is_named) else {
            let names = variant.options.iter().map(|option| &option.name);
            return Err(Fault::unknown("option", name.trim(), names));
        };
        let mut values = Vec::new();
        for item in list.iter().flat_map(|list| list.split(',')) {
            values.extend(parse_item(option, item)?);
        }
        let axis = if list.is_some() { Self::new(option, values) } else { Self::of(option) };
        if axis.values.len() < 2 {
            return Err(too_few_or_many(&option.name));
        }
        Ok(axis)
    }

    /// All the values that an option offers. Those of a number with no bounds lie round its own.
    pub fn of(option: &GameOption) -> Self {
        let mut values = match (&option.value, &option.range) {
            _ if !option.choices.is_empty() => option.choices.clone(),
            (Value::Bool(_), _) => vec![Value::Bool(true), Value::Bool(false)],
            (Value::Int(_), Some(range)) => numbers(*range.start(), *range.end()),
            (&Value::Int(own), None) => {
                let reach = own.saturating_abs().max(4);
                numbers(own.saturating_sub(reach), own.saturating_add(reach))
            }
            (Value::Text(_), _) => Vec::new(),
        };
        if !matches!(option.value, Value::Int(_)) {
            values.sort_by_key(|value| *value != option.default);
        }
        Self::new(option, values)
    }

    fn new(option: &GameOption, listed: Vec<Value>) -> Self {
        let mut values = Vec::new();
        for value in listed {
            if !values.contains(&value) {
                values.push(value);
            }
        }
        Self { option: option.clone(), values }
    }
}

/// One value, or a range of numbers.
fn parse_item(option: &GameOption, item: &str) -> Result<Vec<Value>> {
    let parse = |text: &str| option.parse(text.trim());
    let range = item.split_once("..").filter(|_| matches!(option.value, Value::Int(_)));
    let Some((low, high)) = range else { return Ok(vec![parse(item)?]) };
    let (Value::Int(low), Value::Int(high)) = (parse(low)?, parse(high.trim_start_matches('='))?)
    else {
        return Err(Fault::new(format!("`{item}` is no range of numbers")));
    };
    let mut values = numbers(low.min(high), low.max(high));
    values.retain(|value| option.choices.is_empty() || option.choices.contains(value));
    Ok(values)
}

fn numbers(low: i64, high: i64) -> Vec<Value> {
    let (low, span) = (i128::from(low), i128::from(high) - i128::from(low));
    let steps = span.clamp(1, MAX_NUMBERS - 1);
    (0..=steps).map(|step| Value::Int((low + span * step / steps) as i64)).collect()
}

fn too_few_or_many(name: &str) -> Fault {
    Fault::new(format!("--vary compares 2 to {MAX_VERSIONS} values"))
        .with_help(format!("list them, as in `--vary {name}=A,B`"))
}

impl Version {
    pub fn plain(variant: &Variant) -> Self {
        Self { variant: variant.clone(), label: None }
    }

    /// The same with these values of options.
    pub fn with(&self, settings: &[(&GameOption, &Value)]) -> Result<Self> {
        let mut spec = self.variant.spec.clone();
        for (option, value) in settings.iter().filter(|(option, value)| option.value != **value) {
            spec.set(&option.name, &value.to_string());
        }
        Ok(self.changed(Variant::load(&spec)?, &label(settings)))
    }

    /// The same without a rule, or a group of rules.
    pub fn without(&self, name: &str) -> Result<Self> {
        let rules = || self.variant.rules.iter().map(|(_, rule): (_, &Rule)| &*rule.name);
        let names = || rules().flat_map(|name| [name, group_of(name)]);
        let known = names().find(|&it| it == name).or(names().find(|it| same_name(it, name)));
        let name = known.ok_or_else(|| Fault::unknown("rule", name, names()))?;
        let mut spec = self.variant.spec.clone();
        spec.typed.push(format!("game.remove({});", quote(name)));
        let blame = |fault: Fault| fault.with_note(format!("with the rule `{name}` left out"));
        Ok(self.changed(Variant::load(&spec).map_err(blame)?, &format!("no {name}")))
    }

    fn changed(&self, variant: Variant, change: &str) -> Self {
        let label = self.label.as_ref().map_or(change.into(), |it| format!("{it}, {change}"));
        Self { variant, label: Some(label) }
    }
}

pub fn label(settings: &[(&GameOption, &Value)]) -> String {
    let parts = settings.iter().map(|(option, value)| format!("{}={value}", option.name));
    parts.collect::<Vec<_>>().join(", ")
}

/// The game with each value of the option in `vary`, and each of those with every rule and then
/// without each in `without`.
pub fn versions(variant: &Variant, vary: Option<&str>, without: &[String]) -> Result<Vec<Version>> {
    let mut versions = vec![Version::plain(variant)];
    if let Some(Axis { option, values }) = vary.map(|it| Axis::parse(variant, it)).transpose()? {
        if values.len() > MAX_VERSIONS {
            return Err(too_few_or_many(&option.name));
        }
        let version = |value| versions[0].with(&[(&option, value)]);
        versions = values.iter().map(version).collect::<Result<_>>()?;
    }
    if without.is_empty() {
        return Ok(versions);
    }
    if versions.len() * (1 + without.len()) > MAX_VERSIONS {
        return Err(Fault::new(format!("a run compares {MAX_VERSIONS} versions at most")));
    }
    let mut all = Vec::new();
    for version in versions {
        all.push(version.changed(version.variant.clone(), "every rule"));
        all.extend(without.iter().map(|it| version.without(it)).collect::<Result<Vec<_>>>()?);
    }
    Ok(all)
}
