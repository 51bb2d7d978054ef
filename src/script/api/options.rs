//! A map of settings, in which a mistyped key is an error.

use rhai::Map;

use super::args::{Args, FromScript};
use crate::kernel::{Fault, Result};
use crate::script::explain::guesses;

pub struct Options(Map);

impl Options {
    pub fn new(map: Map, keys: &[&str]) -> Result<Self> {
        match map.keys().find(|key| !keys.contains(&key.as_str())) {
            Some(key) => {
                let fault = Fault::unknown("setting", key, keys);
                // Only the settings of a piece or an action have `effect`.
                Err(match guesses::setting(key).filter(|_| keys.contains(&"effect")) {
                    Some(help) => fault.with_help(help),
                    None => fault,
                })
            }
            None => Ok(Self(map)),
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.get(key).is_some_and(|value| !value.is_unit())
    }

    /// A setting of `()` counts as left out.
    pub fn get<T: FromScript>(&mut self, key: &str, args: &mut Args<'_, '_>) -> Result<Option<T>> {
        let value = self.0.remove(key).filter(|value| !value.is_unit());
        value
            .map(|value| {
                args.convert(value)
                    .map_err(|fault| fault.with_note(format!("in the setting `{key}`")))
            })
            .transpose()
    }

    pub fn need<T: FromScript>(&mut self, key: &str, args: &mut Args<'_, '_>) -> Result<T> {
        self.get(key, args)?.ok_or_else(|| Fault::new(format!("the setting `{key}` is missing")))
    }

    pub fn flag(&mut self, key: &str, args: &mut Args<'_, '_>) -> Result<bool> {
        Ok(self.get(key, args)?.unwrap_or(false))
    }

    /// A setting that is one of a few words.
    pub fn word<T: Copy>(
        &mut self,
        key: &str,
        words: &[(&str, T)],
        args: &mut Args<'_, '_>,
    ) -> Result<Option<T>> {
        self.get::<String>(key, args)?
            .map(|word| choose(&format!("`{key}` called"), &word, words))
            .transpose()
    }
}

pub fn choose<T: Copy>(what: &str, word: &str, words: &[(&str, T)]) -> Result<T> {
    let found = words.iter().find(|(known, _)| *known == word);
    found
        .map(|&(_, meaning)| meaning)
        .ok_or_else(|| Fault::unknown(what, word, words.iter().map(|(known, _)| known)))
}
