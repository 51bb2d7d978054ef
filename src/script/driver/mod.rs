//! Puts the stages together, for the rest of the program to use.
//!
//! Only here is it known which functions make up the [`language`]. Start with [`Variant::try_load`],
//! below. A [`Console`] does the same for each line at the prompt.

mod console;
mod pack;
mod scan;
mod statements;

use std::sync::LazyLock;

pub use console::{Console, Evaluated};
pub use pack::quote;
pub use scan::Literal;
pub use statements::{Statement, statements};

use super::language::Language;
use super::load::{self, LoadError, Variant};
use super::source::Spec;
use super::source::catalog::{self, Kind};
use super::{api, link, lint, sandbox};
use crate::kernel::Result;

/// The one language of every script.
pub fn language() -> &'static Language {
    static LANGUAGE: LazyLock<Language> = LazyLock::new(|| {
        Language::new(|engine| {
            link::register(engine);
            load::register(engine);
            api::register(engine);
        })
    });
    &LANGUAGE
}

impl Variant {
    /// Runs the scripts that `spec` names, within the sandbox's limits.
    pub fn load(spec: &Spec) -> Result<Self> {
        Self::try_load(spec).map_err(|error| error.fault)
    }

    /// As [`Variant::load`], but tells more about a failure.
    pub fn try_load(spec: &Spec) -> Result<Self, LoadError> {
        attempt(spec).map_err(|error| match suitable_game(&error) {
            Some(help) => LoadError { fault: error.fault.with_help(help), ..error },
            None => error,
        })
    }
}

fn attempt(spec: &Spec) -> Result<Variant, LoadError> {
    let spec = spec.clone();
    let outcome = sandbox::supervised(move || {
        let mut variant = load::variant(language(), &spec)?;
        if !variant.is_built_in() {
            variant.warnings.extend(lint::warnings(&variant));
        }
        Ok(variant)
    });
    outcome.unwrap_or_else(|fault| Err(LoadError::new(fault, Vec::new())))
}

/// Names a built-in game that takes the modifier which has refused this one.
fn suitable_game(error: &LoadError) -> Option<String> {
    let modifier = catalog::find(Kind::Modifier, error.refuser.as_ref()?)?.name;
    let others = catalog::list(Kind::Variant).into_iter().map(|about| about.name);
    let mut names = ["chess".into()].into_iter().chain(others).map(|it| format!("{it}+{modifier}"));
    let fits = |name: &String| name.parse().is_ok_and(|spec| attempt(&spec).is_ok());
    Some(format!("it does suit `{}`", names.find(fits)?))
}
