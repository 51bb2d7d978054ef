//! A game's tags.

use serde::{Deserialize, Serialize};

use super::{UNFINISHED, result};
use crate::kernel::Scores;

/// Names and values, in the order of the file. The case of a name does not matter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tags(pub(super) Vec<(String, String)>);

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// As [`get`](Self::get), but a value that stands for "unknown" counts as none.
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| value.contains(|c| !"?.-".contains(c)))
    }

    /// Changes a tag in place, or adds it after the others.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        match self.0.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.into(),
            None => self.0.push((name.to_owned(), value.into())),
        }
    }

    pub fn remove(&mut self, names: &[&str]) {
        self.0.retain(|(name, _)| !names.iter().any(|it| it.eq_ignore_ascii_case(name)));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The scores, as in `1-0` or `3/4-1/4`, or else `*`. A `0-0` stands for a game that was not played.
    pub fn result(&self) -> &str {
        let text = self.get("Result").unwrap_or_default();
        let has_scores = text != "0-0" && Scores::parse(text).is_some();
        result(text).unwrap_or(if has_scores { text } else { UNFINISHED })
    }
}
