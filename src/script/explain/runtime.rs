//! Errors in a script that is running.

use rhai::{Dynamic, EvalAltResult, INT};

use super::calls::{no_such_call, unknown_property};
use super::{a_value_of, called_from, count, frozen, is_library, type_name};
use crate::kernel::{Fault, Place, Result};
use crate::script::language::{Language, Program, plain_name};
use crate::script::sandbox::{Stop, limits};

/// Explains an error, at the innermost place that is not in a built-in library.
#[cold]
pub fn failure(mut error: EvalAltResult, program: &Program) -> Fault {
    let mut callers = Vec::new();
    while let EvalAltResult::ErrorInFunctionCall(.., inner, position) = error {
        callers.extend(program.place(position));
        error = *inner;
    }
    let place = program.place(error.position()).or_else(|| callers.last().cloned());
    let fault = describe(error, place.as_ref(), program).at(place);
    if fault.place().is_some_and(is_library) {
        return called_from(fault, callers.into_iter().rfind(|caller| !is_library(caller)));
    }
    fault
}

/// A value as the prompt shows it.
pub fn show(value: &Dynamic, program: &Program) -> Result<String> {
    if value.is_unit() {
        return Ok(String::new());
    }
    let function = if value.is_array() || value.is_map() || value.is_string() {
        "to_debug"
    } else {
        "to_string"
    };
    let text = program.language().engine.eval_fn_call::<Dynamic>(function, None, (value.clone(),));
    text.map(|text| text.to_string()).map_err(|error| failure(*error, program))
}

fn describe(error: EvalAltResult, place: Option<&Place>, program: &Program) -> Fault {
    use EvalAltResult as E;
    let language = program.language();
    match error {
        E::ErrorRuntime(value, _) | E::ErrorTerminated(value, _) => thrown(value),
        E::ErrorFunctionNotFound(call, _) => no_such_call(&call, program),
        E::ErrorDotExpr(message, _) => bad_property(language, &message),
        E::ErrorPropertyNotFound(key, _) => Fault::new(format!("this map has no key `{key}`"))
            .with_help(format!("check the spelling, or test for it first with `\"{key}\" in MAP`")),
        E::ErrorIndexNotFound(index, _) => Fault::new(format!("there is nothing at index {index}")),
        E::ErrorVariableNotFound(name, _) => {
            super::syntax::unknown_variable(language, &name, place)
        }
        E::ErrorMismatchDataType(wanted, found, _)
        | E::ErrorMismatchOutputType(wanted, found, _) => mismatch(language, &wanted, &found),
        E::ErrorIndexingType(call, _) => {
            let name = call.split(" [").next().unwrap_or_default();
            Fault::new(format!(
                "`[...]` cannot be used like this on {}",
                a_value_of(language, name)
            ))
        }
        E::ErrorArrayBounds(length, index, _) => out_of_bounds("array", length, "item", index),
        E::ErrorStringBounds(length, index, _) => {
            out_of_bounds("string", length, "character", index)
        }
        E::ErrorFor(_) => Fault::new("`for` cannot go through this value")
            .with_help("give it an array, a set of squares or a range such as `0..8`"),
        E::ErrorAssignmentToConstant(name, _) if name.is_empty() => frozen("this value"),
        E::ErrorAssignmentToConstant(name, _) => Fault::new(format!("`{name}` cannot be changed")),
        E::ErrorNonPureMethodCallOnConstant(method, _) => {
            let fault = frozen("");
            Fault::new(format!(
                "`{method}` would change a constant, or a value from outside this closure"
            ))
            .with_help(fault.help().unwrap_or_default())
        }
        E::ErrorArithmetic(message, _) if message.contains("by zero") => {
            Fault::new("this divides by zero")
        }
        E::ErrorArithmetic(message, _) if message.contains("overflow") => {
            Fault::new("this number is too large")
        }
        E::ErrorArithmetic(message, _) => Fault::new(super::syntax::lowered(&message)),
        E::ErrorStackOverflow(_) => {
            Fault::new(format!("functions call each other more than {} deep", limits::CALL_DEPTH))
                .with_help("look for a function that calls itself without end")
        }
        E::ErrorTooManyVariables(_) => {
            Fault::new(format!("the script has more than {} variables", limits::VARIABLES))
        }
        E::ErrorUnboundThis(_) => {
            Fault::new("`this` has no value here").with_help("use a parameter")
        }
        mut other => Fault::new(super::syntax::lowered(&other.clear_position().to_string())),
    }
}

fn thrown(value: Dynamic) -> Fault {
    if let Some(stop) = value.read_lock::<Stop>() {
        return (*stop).into();
    }
    value.try_cast_result::<Fault>().unwrap_or_else(|value| {
        let is_plain = value.is_string() || value.is_int();
        Fault::new(if is_plain {
            value.to_string()
        } else {
            "the script gave up with `throw`".into()
        })
    })
}

/// Rhai gives the property and the type only within its message, each in single quotes.
fn bad_property(language: &Language, message: &str) -> Fault {
    let quoted: Vec<&str> = message.split('\'').skip(1).step_by(2).collect();
    match quoted[..] {
        [name, receiver] => unknown_property(language, name, Some(receiver)),
        [name, ..] if message.contains("setter") => {
            Fault::new(format!("`{name}` cannot be set with `=`"))
                .with_help(format!("if there is a function of that name, write `.{name}(...)`"))
        }
        _ => Fault::new(super::syntax::lowered(plain_name(message))),
    }
}

fn mismatch(language: &Language, wanted: &str, found: &str) -> Fault {
    let fault = Fault::new(format!(
        "this should be {}, but it is {}",
        a_value_of(language, wanted),
        a_value_of(language, found)
    ));
    match (wanted, type_name(language, found)) {
        ("bool", "Condition") => fault.with_help(
            "a condition is judged in play, and `if`, `&&` and `||` want an answer now: join conditions with `&` and `|`, \
             and give them to a rule, as in `game.on(\"after\", \"a name\", capturing(), EDIT)`; \
             in a closure, write `if pos.holds(...)`",
        ),
        ("bool", "Region") => fault.with_help(
            "join regions with `&` and `|`, not `&&` and `||`; to test one in a closure, write `pos.any(...)`",
        ),
        ("bool", "int") => fault.with_help("compare it, as in `count > 0`"),
        _ => fault,
    }
}

fn out_of_bounds(what: &str, length: usize, noun: &str, index: INT) -> Fault {
    Fault::new(format!(
        "this {what} has {}, so there is none at index {index}",
        count(length, noun)
    ))
    .with_help("the first is at index 0")
}
