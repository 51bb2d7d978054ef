//! Changes the rules of a game in progress. Whatever no longer fits is dropped, with a warning.

use std::mem;

use super::Session;
use super::line::{Line, Replayed};
use crate::kernel::{Fault, Result};
use crate::script::{LoadError, Spec, Variant, interrupt};

impl Session {
    /// Reads the scripts again, and replays the game under them.
    pub fn reload(&mut self) -> Result<Replayed> {
        self.rewrite(&self.variant.spec.clone())
    }

    /// Replays the game under other scripts.
    pub fn rewrite(&mut self, spec: &Spec) -> Result<Replayed> {
        let (mut dropped, mut dormant) = (Vec::new(), self.dormant.clone());
        let loaded = load_what_holds(spec, &mut dormant, &mut dropped);
        let replayed = self.adopt_loaded(loaded)?;
        self.warnings.extend(dropped);
        self.dormant = dormant;
        Ok(replayed)
    }

    /// Sets an option, and replays the game under it.
    pub fn set(&mut self, name: &str, value: &str) -> Result<Replayed> {
        let mut spec = self.variant.spec.clone();
        spec.set(name, value);
        let replayed = self.adopt_loaded(Variant::try_load(&spec))?;
        self.dormant.retain(|(other, _)| other != name);
        Ok(replayed)
    }

    fn adopt_loaded(&mut self, loaded: Result<Variant, LoadError>) -> Result<Replayed> {
        // The fault may be in a file that the script has only now begun to import.
        for file in loaded.as_ref().map_or_else(|error| &error.files, |variant| &variant.files) {
            if !self.files.contains(file) {
                self.files.push(file.clone());
            }
        }
        self.adopt(loaded.map_err(|error| error.fault)?)
    }

    pub(super) fn adopt(&mut self, variant: Variant) -> Result<Replayed> {
        let mut others = self.others.clone();
        let is_waiting = self.line.is_stand_in && !self.line.is_begun();
        let awaited = others.earlier.last().filter(|game| is_waiting && game.spec.is_none());
        let restored =
            awaited.and_then(|it| Self::from_line(variant.clone(), it.line.clone()).ok());
        let (mut session, replayed) = match restored {
            Some(restored) => {
                others.earlier.pop();
                restored
            }
            None => Self::or_afresh(variant, self.line.clone())?,
        };
        others.earlier.append(&mut session.others.earlier);
        session.warnings.splice(..0, mem::take(&mut self.warnings));
        let (seating, dormant) = (mem::take(&mut self.seating), mem::take(&mut self.dormant));
        *self = Self { others, seating, dormant, thinking: self.thinking, ..session };
        Ok(replayed)
    }

    /// Restores a stored game, under the present text of its scripts.
    pub(super) fn take_up(
        spec: &Spec,
        mut dormant: Vec<(String, String)>,
        line: Line,
    ) -> Result<(Self, Replayed)> {
        let mut dropped = Vec::new();
        let loaded = load_what_holds(spec, &mut dormant, &mut dropped);
        let (mut session, replayed) = Self::or_afresh(loaded.map_err(|error| error.fault)?, line)?;
        session.warnings.extend(dropped);
        session.dormant = dormant;
        Ok((session, replayed))
    }

    /// The game, or a new one in its place if the rules cannot take the position that was set up.
    fn or_afresh(variant: Variant, line: Line) -> Result<(Self, Replayed)> {
        let fault = match Self::from_line(variant.clone(), line.clone()) {
            Err(fault) if line.is_set_up() && !interrupt::is_raised() => fault,
            opened => return opened,
        };
        let stand_in = Line { is_stand_in: true, ..Line::new(line.seed, None) };
        let (mut session, replayed) = Self::from_line(variant, stand_in)?;
        session.others.push(line);
        session.warnings.push(
            Fault::new(
                "the position that was set up does not suit the new rules, so it is dropped",
            )
            .with_note(fault.to_string())
            .with_help("this game is a new one; the old one returns if the rules allow it again"),
        );
        Ok((session, replayed))
    }
}

/// Loads a game, and drops the settings and typed lines that its scripts no longer accept. A dropped
/// setting joins the `dormant` ones, which are tried again.
fn load_what_holds(
    spec: &Spec,
    dormant: &mut Vec<(String, String)>,
    dropped: &mut Vec<Fault>,
) -> Result<Variant, LoadError> {
    let known = mem::take(dormant);
    let spec = &Spec { settings: [&known[..], &spec.settings].concat(), ..spec.clone() };
    let bare = Spec { settings: Vec::new(), typed: Vec::new(), ..spec.clone() };
    let error = match Variant::try_load(spec) {
        Err(error) if bare != *spec && !interrupt::is_raised() => error,
        loaded => return loaded,
    };
    let mut variant = Variant::try_load(&bare).map_err(|_| error)?;
    for (name, value) in &spec.settings {
        let mut wanted = variant.spec.clone();
        wanted.set(name, value);
        match Variant::try_load(&wanted) {
            Ok(loaded) => variant = loaded,
            // A fault with a place is a bug in code that this setting switches on, so it is
            // reported.
            Err(error) if error.fault.place().is_some() && error.refusal.is_none() => {
                return Err(error);
            }
            Err(error) => {
                let setting = (name.clone(), value.clone());
                let warning = Fault::new(format!("the setting `{name}={value}` is dropped"))
                    .with_note(error.fault.to_string())
                    .with_help("it returns if the script takes it again");
                dropped.extend((!known.contains(&setting)).then_some(warning));
                dormant.push(setting);
            }
        }
    }
    for line in &spec.typed {
        let mut wanted = variant.spec.clone();
        wanted.typed.push(line.clone());
        match Variant::try_load(&wanted) {
            Ok(loaded) => variant = loaded,
            Err(error) => dropped.push(
                Fault::new(format!("the typed line `{line}` is dropped"))
                    .with_note(error.fault.cause()),
            ),
        }
    }
    Ok(variant)
}
