//! Calls and properties that do not exist, or not for these arguments.

use std::collections::BTreeSet;

use super::{a_value_of, guesses, type_name, wrong_count};
use crate::kernel::{Fault, nearest};
use crate::script::language::{Language, Program, Shape, Signature, is_closure, plain_name};

const GETTER: &str = "get$";

pub fn has_function(language: &Language, name: &str) -> bool {
    language.native_names().contains(name)
}

pub fn has_property(language: &Language, name: &str) -> bool {
    has_function(language, &format!("{GETTER}{name}"))
}

fn documented<'a>(
    language: &'a Language,
    shape: Shape,
    receiver: Option<&str>,
) -> impl Iterator<Item = &'a Signature> {
    let fits = move |form: &&Signature| receiver.is_none() || form.receiver == receiver;
    language.signatures().filter(move |form| form.shape == shape).filter(fits)
}

fn suggest<'a>(fault: Fault, name: &str, known: impl Iterator<Item = &'a str>) -> Fault {
    let known: Vec<&str> = known.filter(|known| *known != name).collect();
    // One name may contain the other, as with `add_piece` for `piece` or `remove` for
    // `remove_piece`.
    let words = |name: &'a str| name.split('_');
    let related = || {
        let sharing = known.iter().filter(|known| {
            name.split('_').any(|w| w == **known) || words(known).any(|w| w == name)
        });
        sharing.max_by_key(|known| known.len().min(name.len())).copied()
    };
    match nearest(name, &known).or_else(related) {
        Some(near) if fault.help().is_none() => fault.with_help(format!("did you mean `{near}`?")),
        _ => fault,
    }
}

/// Explains a call that Rhai describes as `name (type, type)`.
pub fn no_such_call(call: &str, program: &Program) -> Fault {
    let language = program.language();
    let (name, types) = call.split_once(" (").unwrap_or((call, ")"));
    let types =
        types.strip_suffix(')').unwrap_or(types).split(", ").filter(|name| !name.is_empty());
    let types: Vec<&str> = types.map(|name| type_name(language, name)).collect();
    let name = plain_name(name);
    if is_closure(name) {
        return Fault::new("this closure is called with the wrong number of arguments");
    }
    if !name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        return no_such_operator(language, name, &types);
    }
    let own = || program.functions().filter(|function| plain_name(&function.name) == name);
    let forms: Vec<&Signature> = language
        .signatures()
        .filter(|form| form.name == name && matches!(form.shape, Shape::Function | Shape::Method))
        .collect();
    let receiver = types.first().copied();
    let is_method = |form: &&Signature| form.receiver.is_some() && form.receiver == receiver;
    if forms.iter().any(is_method) {
        return wrong_types(name, &types[1..], forms.into_iter().filter(is_method));
    }
    if let Some(help) = guesses::function(name, receiver).filter(|_| receiver == Some("Game")) {
        return Fault::new(format!("`game` has no function `{name}`")).with_help(help);
    }
    if documented(language, Shape::Property, receiver).any(|form| form.name == name)
        && types.len() == 1
    {
        return Fault::new(format!("`{name}` is a property, not a function"))
            .with_help("leave out the `()`");
    }
    if receiver == Some("nothing") && !forms.is_empty() {
        return on_nothing(name);
    }
    if let Some(form) =
        forms.first().filter(|_| forms.iter().all(|form| form.receiver == Some("Game")))
    {
        return Fault::new(format!("`{name}` is a function of `game`"))
            .with_help(format!("write `{}`", form.usage()));
    }
    if !forms.is_empty() {
        return wrong_types(name, &types, forms.into_iter());
    }
    if own().any(|function| function.params.len() == types.len()) {
        return Fault::new(format!("`{name}` cannot be called like this")).with_help(format!(
            "write `{name}(...)`, with no value and dot before it; for a library's function, `LIBRARY::{name}(...)`"
        ));
    }
    if own().next().is_some() {
        return wrong_count("", own(), types.len());
    }
    if has_function(language, name) {
        return wrong_types(name, &types, [].into_iter());
    }
    unknown_function(name, receiver, program)
}

fn on_nothing(name: &str) -> Fault {
    Fault::new(format!("there is no value here to ask for `{name}`")).with_help(format!(
        "an empty square has no piece, and some actions have no square: test with `!= ()` first, or write `?.{name}`"
    ))
}

/// Whether it is called with nothing before a dot.
pub(super) fn is_free_function(language: &Language, name: &str) -> bool {
    documented(language, Shape::Function, None).any(|form| form.name == name)
}

fn wrong_types<'a>(
    name: &str,
    types: &[&str],
    forms: impl Iterator<Item = &'a Signature>,
) -> Fault {
    let fault = Fault::new(match types {
        [] => format!("`{name}` cannot be called with no arguments"),
        _ => format!("`{name}` cannot be called with ({})", types.join(", ")),
    });
    let forms: Vec<String> = forms.map(Signature::usage).collect();
    match &forms[..] {
        [] => fault,
        [form] => fault.with_help(format!("write `{form}`")),
        _ => fault.with_help(format!("write one of these:\n{}", forms.join("\n"))),
    }
}

fn no_such_operator(language: &Language, operator: &str, types: &[&str]) -> Fault {
    let operands: Vec<String> = types.iter().map(|name| a_value_of(language, name)).collect();
    let fault = Fault::new(format!("`{operator}` cannot be used on {}", operands.join(" and ")));
    let forms = documented(language, Shape::Operator, None).filter(|form| form.name == operator);
    let forms: Vec<&str> = forms
        .map(|form| form.text)
        .filter(|text| types.iter().any(|name| text.contains(name)))
        .collect();
    if forms.is_empty() {
        fault
    } else {
        fault.with_help(format!("it works like this:\n{}", forms.join("\n")))
    }
}

/// No function has this name. `receiver` is the type of its first argument, if that is known.
pub fn unknown_function(name: &str, receiver: Option<&str>, program: &Program) -> Fault {
    let language = program.language();
    let fault = Fault::new(format!("there is no function `{name}`"));
    if matches!(name, "sleep" | "timestamp" | "rand" | "random" | "rand_int") {
        return fault.with_help(
            "scripts have no clock and no dice of their own: chance comes from the game's seed",
        );
    }
    if let Some(help) = guesses::function(name, receiver) {
        return fault.with_help(help);
    }
    let methods = documented(language, Shape::Method, receiver).chain(documented(
        language,
        Shape::Function,
        None,
    ));
    let own = program.functions().map(|function| plain_name(&function.name));
    let fault = suggest(fault, name, methods.map(|form| form.name).chain(own));
    let others = language.native_names().iter().map(|name| name.trim_start_matches(GETTER));
    suggest(fault, name, others.filter(|other| !other.contains('_') || name.contains('_')))
}

/// No property has this name, or none of the type `receiver`.
pub fn unknown_property(language: &Language, name: &str, receiver: Option<&str>) -> Fault {
    let receiver = receiver.map(|name| type_name(language, name));
    if receiver == Some("nothing") {
        return on_nothing(name);
    }
    if let Some(method) =
        documented(language, Shape::Method, receiver).find(|form| form.name == name)
    {
        return Fault::new(format!("`{name}` is a function, not a property"))
            .with_help(format!("write `{}`", method.usage()));
    }
    let fault = Fault::new(match receiver {
        Some(receiver) => format!("{} has no property `{name}`", a_value_of(language, receiver)),
        None => format!("there is no property `{name}`"),
    });
    let properties = || documented(language, Shape::Property, receiver).map(|form| form.name);
    let fault = suggest(fault, name, properties());
    let fault =
        suggest(fault, name, documented(language, Shape::Method, receiver).map(|form| form.name));
    let known: BTreeSet<&str> = properties().collect();
    match receiver {
        Some("string" | "array") if matches!(name, "length" | "size" | "count") => {
            fault.with_help("did you mean `len`?")
        }
        Some(_) if fault.help().is_none() && !known.is_empty() => {
            fault.with_help(format!("it has: {}", Vec::from_iter(known).join(", ")))
        }
        _ => fault,
    }
}
