//! Puts Rhai's errors in a designer's words, with the likely fix.
//!
//! Start with [`syntax()`] for a script that does not parse, and with [`failure`] for one that fails
//! as it runs.

mod calls;
pub mod guesses;
mod places;
mod runtime;
mod syntax;

pub use calls::{has_function, has_property, unknown_function, unknown_property};
pub use places::{called_from, pinpoint, unplaced};
pub use runtime::{failure, show};
pub use syntax::syntax;

use super::language::{Function, Language, plain_name};
use super::source::catalog::{self, Kind};
use crate::kernel::{Fault, Place};

fn is_library(place: &Place) -> bool {
    catalog::kind_of(&place.source) == Some(Kind::Library)
}

/// Such as "1 parameter" or "no parameters".
pub fn count(number: usize, noun: &str) -> String {
    match number {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{number} {noun}s"),
    }
}

pub fn frozen(variable: &str) -> Fault {
    Fault::new(format!(
        "a closure cannot change `{variable}`, which belongs to the script around it"
    ))
    .with_help(
        "what changes during a game belongs in the position: declare it with `game.variable`; \
         while loading, use a `for` loop",
    )
}

pub fn not_imported(alias: &str) -> Fault {
    let fault = Fault::new(format!("no library is imported as `{alias}`"));
    match catalog::find(Kind::Library, alias) {
        Some(library) => {
            fault.with_help(format!("add `import \"lib/{}\" as {alias};` at the top", library.name))
        }
        None => fault.with_help(format!(
            "check the spelling, or add `import \"FILE\" as {alias};` at the top"
        )),
    }
}

/// A script's function, in any of these `forms`, takes another number of arguments.
pub fn wrong_count<'a>(
    prefix: &str,
    forms: impl Iterator<Item = &'a Function>,
    given: usize,
) -> Fault {
    let mut name = "";
    let mut forms: Vec<String> = forms
        .map(|form| {
            name = plain_name(&form.name);
            let parameters: Vec<&str> = form.params.iter().map(|name| name.as_str()).collect();
            format!("`{prefix}{name}({})`", parameters.join(", "))
        })
        .collect();
    forms.sort_by_key(String::len);
    Fault::new(format!("`{prefix}{name}` cannot be called with {}", count(given, "argument")))
        .with_help(format!("write {}", forms.join(" or ")))
}

/// A type's name as the reference gives it.
fn type_name<'a>(language: &'a Language, rhai: &'a str) -> &'a str {
    match language.engine.map_type_name(rhai) {
        "i64" => "int",
        "f64" => "float",
        "Fn" => "closure",
        "()" => "nothing",
        "range=" => "range",
        _ if rhai.contains("ImmutableString") => "string",
        name => name,
    }
}

/// A type's name with its article.
fn a_value_of(language: &Language, rhai: &str) -> String {
    match type_name(language, rhai) {
        "int" => "a whole number".into(),
        "float" => "a number with a point".into(),
        "bool" => "`true` or `false`".into(),
        "nothing" => "nothing".into(),
        name if name.starts_with(['a', 'A', 'E', 'I', 'O']) => format!("an {name}"),
        name => format!("a {name}"),
    }
}
