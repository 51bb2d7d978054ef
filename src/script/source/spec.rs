//! The name of a game, as a user gives it.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::files::{file_of, is_path};
use crate::host::file;
use crate::kernel::{Fault, Result, Source};

const SET: &str = " --set ";

/// What to load: a base, its modifiers and the options that are set.
///
/// Its text form is `BASE+MODIFIER --set NAME=VALUE`, which leaves out `source` and `typed`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Spec {
    /// A built-in name, or the path of a `.rhai` file.
    pub base: String,
    /// Built-in names or paths, in any order.
    pub modifiers: Vec<String>,
    /// Each option's name and value.
    pub settings: Vec<(String, String)>,
    /// The base's text, if it does not come from a file. Such a script can read no file.
    pub source: Option<Arc<Source>>,
    /// Rhai that was typed at the prompt. It runs last.
    pub typed: Vec<String>,
}

/// A [`Spec`] as it is written to disk.
#[derive(Serialize, Deserialize)]
struct Stored {
    base: String,
    modifiers: Vec<String>,
    settings: Vec<(String, String)>,
    source: Option<String>,
    typed: Vec<String>,
}

impl From<Spec> for Stored {
    fn from(Spec { base, modifiers, settings, source, typed }: Spec) -> Self {
        Self { base, modifiers, settings, source: source.map(|it| it.text.clone()), typed }
    }
}

impl From<Stored> for Spec {
    fn from(Stored { base, modifiers, settings, source, typed }: Stored) -> Self {
        let source = source.and_then(|text| Self::from_source(&base, &text).source);
        Self { base, modifiers, settings, source, typed }
    }
}

impl Spec {
    /// A game whose script is `text`, which may be packed.
    pub fn from_source(name: &str, text: &str) -> Self {
        let source = Source { name: name.into(), text: text.into() };
        Self { base: name.into(), source: Some(source.into()), ..Self::default() }
    }

    /// Sets an option. Its name and value are checked when the game is loaded.
    pub fn set(&mut self, name: &str, value: &str) {
        self.settings.retain(|(other, _)| other != name.trim());
        self.settings.push((name.trim().into(), value.trim().into()));
    }

    /// Sets an option that is given as `NAME=VALUE`.
    pub fn assign(&mut self, setting: &str) -> Result<()> {
        let (name, value) = setting.split_once('=').ok_or_else(|| {
            Fault::new(format!("`{setting}` gives the option no value"))
                .with_help(format!("write `{}=VALUE`", setting.trim()))
        })?;
        self.set(name, value);
        Ok(())
    }

    /// Reads `BASE+MODIFIER`, where `exists` tells a `+` within a path from one between names.
    pub(crate) fn from_names(text: &str, exists: impl Fn(&str) -> bool) -> Result<Self> {
        let mut names = Vec::new();
        let mut rest = Some(text);
        while let Some(text) = rest {
            let ends = || text.match_indices('+').map(|(end, _)| end).chain([text.len()]);
            let file =
                ends().find(|&end| is_path(text[..end].trim()) && exists(text[..end].trim()));
            let end = file.or(ends().next()).unwrap_or(text.len());
            names.push(text[..end].trim().to_owned());
            rest = text.get(end + 1..);
        }
        if names.iter().any(String::is_empty) {
            return Err(Fault::new(format!("`{text}` does not name a game"))
                .with_help("give a variant and then any modifiers, as in `chess+atomic`"));
        }
        Ok(Self { base: names.remove(0), modifiers: names, ..Self::default() })
    }
}

impl FromStr for Spec {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self> {
        let mut parts = text.split(SET);
        let names = parts.next().unwrap_or_default();
        let mut spec = Self::from_names(names, |path| file::is_file(file_of(path)))?;
        parts.try_for_each(|setting| spec.assign(setting))?;
        Ok(spec)
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.base)?;
        self.modifiers.iter().try_for_each(|modifier| write!(f, "+{modifier}"))?;
        self.settings.iter().try_for_each(|(name, value)| write!(f, "{SET}{name}={value}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_round_trips() {
        let text = "King of the Hill+atomic+my/mod.rhai --set a=b c --set atomic.n=x=1";
        let spec: Spec = text.parse().unwrap();
        assert_eq!(spec.base, "King of the Hill");
        assert_eq!(spec.modifiers, ["atomic", "my/mod.rhai"]);
        assert_eq!(spec.settings[1], ("atomic.n".into(), "x=1".into()));
        assert_eq!(spec.to_string(), text);
    }

    #[test]
    fn the_last_setting_counts() {
        let spec: Spec = "chess --set a=1 --set  a = 2".parse().unwrap();
        assert_eq!(spec.to_string(), "chess --set a=2");
    }

    #[test]
    fn a_path_may_hold_a_plus() {
        let spec = Spec::from_names("c++/a+b.rhai + alice", |path| path == "c++/a+b.rhai").unwrap();
        assert_eq!((&*spec.base, &*spec.modifiers), ("c++/a+b.rhai", &["alice".to_owned()][..]));
    }

    #[test]
    fn empty_names_and_values_are_refused() {
        for text in ["", "+atomic", "chess+", "chess++atomic", "chess --set a"] {
            assert!(text.parse::<Spec>().is_err(), "{text}");
        }
    }
}
