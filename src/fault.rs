//! What went wrong, and where.

use std::fmt;
use std::sync::Arc;

/// The text of a file, and the name to show for it.
#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// A spot in a [`Source`]. Lines and columns count from 1, in characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub source: Arc<Source>,
    pub line: usize,
    pub column: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source.name, self.line)
    }
}

/// An error in a script, a position, a record or a typed line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    cause: String,
    place: Option<Place>,
    help: Option<String>,
    notes: Vec<String>,
}

/// The result of anything that reads input or runs a script.
pub type Result<T, E = Fault> = std::result::Result<T, E>;

impl Fault {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Details { cause: cause.into(), place: None, help: None, notes: Vec::new() }))
    }

    /// Nothing of this sort (`what`) has that name; suggests the nearest of the `known` ones.
    pub(crate) fn unknown<S: AsRef<str>>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        const LISTED: usize = 20;
        let mut known: Vec<String> = known.into_iter().map(|s| s.as_ref().to_owned()).collect();
        known.sort();
        known.dedup();
        let fault = Self::new(format!("there is no {what} `{name}`"));
        match nearest(name, &known) {
            Some(near) => fault.with_help(format!("did you mean `{near}`?")),
            None if known.is_empty() || known.len() > LISTED => fault,
            None => fault.with_help(format!("choose from: {}", known.join(", "))),
        }
    }

    /// Sets the place, unless a more exact one is already known.
    pub(crate) fn at(mut self, place: impl Into<Option<Place>>) -> Self {
        self.0.place = self.0.place.take().or(place.into());
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    pub(crate) fn with_note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// What went wrong.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Where it went wrong: the name of the file or text, then the line and the column, from 1.
    pub fn location(&self) -> Option<(&str, usize, usize)> {
        self.place().map(|place| (place.source.name.as_str(), place.line, place.column))
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The likely fix.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Further context, such as the position in which a rule failed.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }
}

/// The candidate that `name` is most likely a slip for.
pub fn nearest<'a, S: AsRef<str>>(name: &str, known: &'a [S]) -> Option<&'a str> {
    let name = name.to_lowercase();
    let slack = name.chars().count() / 3;
    known
        .iter()
        .map(AsRef::as_ref)
        .map(|k| (strsim::osa_distance(&name, &k.to_lowercase()), k))
        .filter(|&(distance, _)| distance <= slack)
        .min()
        .map(|(_, k)| k)
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "{place}: ")?;
        }
        f.write_str(self.cause())?;
        self.help().map_or(Ok(()), |help| write!(f, " ({help})"))
    }
}

impl std::error::Error for Fault {}
