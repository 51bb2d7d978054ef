//! Loading the rules that records name.

use std::collections::VecDeque;

use super::naming::{self, OPTIONS_TAG};
use super::{is_ours, keep_as_original};
use crate::kernel::{Fault, Result, nearest};
use crate::notation::pgn::Record;
use crate::script::catalog::same_name;
use crate::script::sandbox::limits;
use crate::script::{About, GameOption, Spec, Variant};

/// How many sets of rules are kept loaded.
const KEPT: usize = 32;

/// The rules that the latest games of a file were played under.
#[derive(Default)]
pub struct Rulebooks(VecDeque<(Spec, Result<Variant>)>);

impl Rulebooks {
    fn load(&mut self, spec: &Spec) -> Result<Variant> {
        if let Some((_, variant)) = self.0.iter().find(|(known, _)| known == spec) {
            return variant.clone();
        }
        let variant = Variant::load(spec);
        self.0.truncate(KEPT - 1);
        self.0.push_front((spec.clone(), variant.clone()));
        variant
    }

    /// The rules that a record names, with its options.
    pub fn of(&mut self, record: &mut Record, warnings: &mut Vec<Fault>) -> Result<Variant> {
        let (spec, settings) = (naming::spec(record)?, naming::settings(record));
        if is_ours(record) {
            let variant = self.with(&spec, &settings).or_else(|fault| {
                let variant = self.with_allowed(&spec, &settings)?;
                keep_as_original(record, OPTIONS_TAG);
                let note = "the game opens without it, and the tag OriginalOptions keeps it";
                warnings.push(fault.with_note(note));
                Ok::<_, Fault>(variant)
            })?;
            return self.load(&variant.as_formerly());
        }
        let plain = self.load(&spec)?;
        if sets_an_option(&settings, &plain, warnings) {
            return self.with(&spec, &settings);
        }
        keep_as_original(record, OPTIONS_TAG);
        Ok(plain)
    }

    fn with(&mut self, spec: &Spec, settings: &[String]) -> Result<Variant> {
        let mut spec = spec.clone();
        settings.iter().try_for_each(|setting| spec.assign(setting))?;
        self.load(&spec)
    }

    /// The rules with as many of the settings as they still allow.
    fn with_allowed(&mut self, spec: &Spec, settings: &[String]) -> Result<Variant> {
        let mut variant = self.load(spec)?;
        for setting in settings.chunks(1).take(limits::OPTIONS) {
            variant = self.with(&variant.spec, setting).unwrap_or(variant);
        }
        Ok(variant)
    }
}

/// Other programs have an `Options` tag too, for their engines' settings.
fn sets_an_option(settings: &[String], variant: &Variant, warnings: &mut Vec<Fault>) -> bool {
    let known: Vec<&str> = variant.options.iter().map(|option| own_name(&option.name)).collect();
    let names = || settings.iter().filter_map(|it| Some(own_name(it.split_once('=')?.0)));
    if names().any(|name| known.iter().any(|known| same_name(name, known))) {
        return true;
    }
    let slips = names().filter(|name| nearest(name, &known).is_some());
    let note = "the Options tag is taken for another program's, and ignored";
    warnings.extend(slips.map(|name| Fault::unknown("option", name, &known).with_note(note)));
    false
}

/// An option's name without that of its script.
fn own_name(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

impl Variant {
    /// The options that a script's `@formerly` names, each with the value that it gives.
    pub fn added_options(&self) -> impl Iterator<Item = (&GameOption, &str)> {
        self.options.iter().filter_map(|option| {
            let mut scripts = self.lineage.iter().chain(&self.modifiers);
            let About { formerly, .. } = scripts.find(|about| about.name == option.script)?;
            let (_, value) = formerly.iter().find(|(name, _)| name == own_name(&option.name))?;
            Some((option, value.as_str()))
        })
    }

    /// What to load for a stored game that was loaded as this. Whatever stores a game names each
    /// of the [added options](Self::added_options), so one that is not set did not exist yet.
    pub fn as_formerly(&self) -> Spec {
        let mut spec = self.spec.clone();
        for (option, value) in self.added_options() {
            let is_set =
                |(name, _): &(String, String)| same_name(own_name(name), own_name(&option.name));
            if !self.spec.settings.iter().any(is_set) {
                spec.set(&option.name, value);
            }
        }
        spec
    }
}
