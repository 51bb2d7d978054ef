//! Works out what a closure may read and change, so that the kernel treats it as its declared form.
//!
//! Each function of the API that a closure calls is run on placeholders, and
//! the kernel is asked what the description that it builds would read.

use std::collections::BTreeMap;
use std::sync::{PoisonError, RwLock};

use rhai::{Dynamic, Expr};

use super::args::{Args, Declared};
use super::define::Body;
use super::position::RECALLED;
use crate::kernel::{Condition, Edit, Number, Reads, Region, Touch, Uses};
use crate::script::{Closure, Mention};

/// The parameters and the body of each function that builds a description, by a name such as `to`
/// or `Position.put`. Of several forms it holds the last, which is the fullest.
static FUNCTIONS: RwLock<BTreeMap<&str, (&str, Body)>> = RwLock::new(BTreeMap::new());

/// The one question about earlier positions that no description stands for.
const CYCLE: &str = "cycle";

pub fn note_function(signature: &'static str, body: Body) {
    if let Some((name, rest)) = signature.split_once('(')
        && let Some((parameters, _)) = rest.split_once(')')
        && (name.starts_with("Position.") || !name.contains('.') && rest.contains(" -> "))
    {
        FUNCTIONS.write().unwrap_or_else(PoisonError::into_inner).insert(name, (parameters, body));
    }
}

/// Those of a hook that the API makes itself, with what the rule sheet is to say of it.
pub fn described(words: String) -> Uses {
    Uses { words: Some(words), ..Uses::default() }
}

pub fn of(closure: &Closure) -> Uses {
    let mut uses = Uses::default();
    if closure.arity() > 1 {
        uses.reads |= Reads::ACTION;
    }
    closure.mentions(&mut |mention| match mention {
        Mention::Call { name, is_method, arguments } => {
            uses.names.extend(arguments.iter().filter_map(|argument| match argument {
                Expr::StringConstant(text, _) => Some(text.as_str().into()),
                _ => None,
            }));
            if is_method && name == CYCLE {
                uses.reads |= Reads::HISTORY;
            }
            sample(name, is_method, arguments).iter().for_each(|value| add(&mut uses, value))
        }
        Mention::Property(name) if RECALLED.iter().any(|it| it.name() == name) => {
            uses.reads |= Reads::LAST_ACTION
        }
        Mention::Property(_) => {}
        Mention::Value(value) => add(&mut uses, value),
    });
    uses.adds_pieces |= closure.captured().any(super::may_edit);
    uses
}

fn add(uses: &mut Uses, value: &Dynamic) {
    if let Some(condition) = value.read_lock::<Declared<Condition>>() {
        uses.add(condition.get());
    } else if let Some(region) = value.read_lock::<Declared<Region>>() {
        uses.add(&Condition::Any(region.get().clone()));
    } else if let Some(number) = value.read_lock::<Declared<Number>>() {
        uses.add(&number.get().clone().equals_zero());
        if let Number::Variable(name) = number.get() {
            uses.names.insert(name.text.clone());
        }
    } else if let Ok(text) = value.as_immutable_string_ref() {
        uses.names.insert(text.as_str().into());
    } else if let Some(edit) = value.read_lock::<Declared<Edit>>() {
        uses.adds_pieces |=
            matches!(edit.get(), Edit::Each(_, Touch::Put(_) | Touch::Change(_)) | Edit::Give(..));
    }
}

/// A description like the one that a call would build. There is none if it builds something else.
pub(super) fn sample(name: &str, is_method: bool, arguments: &[Expr]) -> Option<Dynamic> {
    let (parameters, body) = {
        let functions = FUNCTIONS.read().unwrap_or_else(PoisonError::into_inner);
        let method = is_method.then(|| functions.get(format!("Position.{name}").as_str()));
        *method.flatten().or(functions.get(name))?
    };
    let parameters = parameters.split(',').filter_map(|it| it.trim().split_once(": "));
    let mut values: Vec<Dynamic> = (parameters.enumerate())
        .map(|(index, (name, types))| match (name, arguments.get(index)) {
            // The rule's name decides which actions a `transform` applies to.
            ("rule", Some(Expr::StringConstant(text, _))) => text.clone().into(),
            _ if types.contains("Condition") => true.into(),
            _ if types.contains("int") || types.contains("Number") => Dynamic::from_int(1),
            _ if types.contains("Region") || types.contains("Square") || name == "names" => {
                "a1".into()
            }
            _ if types.contains("Gait") || name.starts_with("letter") => "K".into(),
            // This is the name of a stage, and does for any other name.
            _ => "move".into(),
        })
        .collect();
    body(&mut Args::new(None, &mut values.iter_mut().collect::<Vec<_>>(), false)).ok()
}
