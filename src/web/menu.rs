//! What a new game may be made from: the built-in scripts, and those that the user has brought.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};

use super::message::Choice;
use super::sheet::sheet;
use crate::kernel::{Fault, Result};
use crate::script::catalog::{self, Kind};
use crate::script::{Spec, Variant};
use crate::session::{Opening, Session, fresh_seed};
use crate::view::svg;

/// The rules of every game that the server has had open. A page can name no file but theirs.
#[derive(Default)]
pub struct Menu(Mutex<Vec<Spec>>);

/// How a page names the base of a game. Two copies of one name may differ, so they go by their text.
fn base_name(spec: &Spec) -> String {
    match &spec.source {
        Some(source) => {
            format!(
                "copy:{:x}",
                BuildHasherDefault::<DefaultHasher>::default().hash_one(&source.text)
            )
        }
        None => listed(Kind::Variant, &spec.base),
    }
}

/// A built-in script goes by the name that the catalog has, however it was typed.
fn listed(kind: Kind, name: &str) -> String {
    catalog::find(kind, name).map_or(name.into(), |about| about.name)
}

/// The choice that starts another game under these rules.
pub fn choice(variant: &Variant) -> Choice {
    let settings = variant.changed_options().map(|it| (it.name.clone(), it.value.to_string()));
    Choice {
        base: base_name(&variant.spec),
        modifiers: variant.spec.modifiers.iter().map(|name| listed(Kind::Modifier, name)).collect(),
        settings: settings.collect(),
    }
}

impl Menu {
    fn specs(&self) -> MutexGuard<'_, Vec<Spec>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, spec: &Spec) {
        let spec = Spec { settings: Vec::new(), typed: Vec::new(), ..spec.clone() };
        let mut specs = self.specs();
        if !specs.contains(&spec) {
            specs.push(spec);
        }
    }

    /// The user's own scripts of a kind, each with its name and its title.
    fn own(&self, kind: Kind) -> Vec<(String, String)> {
        let mut own = Vec::new();
        for spec in self.specs().iter() {
            let copy = if spec.source.is_some() { " (copy)" } else { "" };
            let scripts = match kind {
                Kind::Variant => vec![(base_name(spec), format!("{}{copy}", spec.base))],
                _ => spec.modifiers.iter().map(|name| (name.clone(), name.clone())).collect(),
            };
            for script in scripts {
                if catalog::find(kind, &script.0).is_none() && !own.contains(&script) {
                    own.push(script);
                }
            }
        }
        own
    }

    pub fn entries(&self, kind: Kind) -> Value {
        let families = match kind {
            Kind::Variant => catalog::by_family(catalog::list(kind)),
            _ => [(String::new(), catalog::list(kind))].into(),
        };
        let own = self.own(kind).into_iter();
        let own = own.map(|(name, title)| json!({ "name": name, "title": title, "summary": "", "family": "Your own", "aliases": [] }));
        let built_in = families.into_iter().flat_map(|(family, scripts)| {
            scripts.into_iter().map(move |it| {
                json!({ "name": it.name, "title": it.title, "summary": it.summary, "family": family, "aliases": it.aliases })
            })
        });
        own.chain(built_in).collect()
    }

    /// The rules and the start of a game that might be chosen.
    pub fn describe(&self, choice: Choice) -> Result<Value> {
        let session = self.load(choice)?;
        let style = svg::Style { bare: true, ..svg::Style::default() };
        let svg = svg::position(session.now().position(), &style);
        Ok(json!({ "sheet": sheet(session.variant()), "svg": svg }))
    }

    pub fn load(&self, Choice { base, modifiers, settings }: Choice) -> Result<Session> {
        let allowed = |kind, name: String| match catalog::find(kind, &name) {
            Some(about) => Ok(about.name),
            None if self.own(kind).iter().any(|(own, _)| *own == name) => Ok(name),
            None => Err(Fault::new(format!(
                "`{name}` is not built in, and the server was not started with it"
            ))),
        };
        let base = allowed(Kind::Variant, base)?;
        let modifiers = modifiers.into_iter().map(|name| allowed(Kind::Modifier, name));
        let modifiers = modifiers.collect::<Result<_>>()?;
        let known = self.specs().iter().find(|spec| base_name(spec) == base).cloned();
        let spec =
            Spec { modifiers, settings, ..known.unwrap_or(Spec { base, ..Spec::default() }) };
        start(&spec)
    }
}

/// A new game under these rules.
pub fn start(spec: &Spec) -> Result<Session> {
    let opening = Opening { seed: fresh_seed(), ..Opening::default() };
    // A refusal is no mistake in a script, so it needs no line of one.
    Session::new(spec, &opening).map_err(|error| match error.refusal {
        Some(_) => Fault::new(error.fault.cause()),
        None => error.fault,
    })
}
