//! Cuts an INI file into sections of keys and values, without knowing what they mean.

use std::sync::Arc;

use super::values::WORDS;
use crate::kernel::{Fault, Place, Result, Source};

const MAX_BYTES: usize = 1 << 20;

pub struct Section {
    pub name: String,
    pub parent: Option<String>,
    pub place: Place,
    /// The comment that stands right above it.
    pub comment: Vec<String>,
    pub entries: Vec<Entry>,
    /// What is wrong with its heading, which is only an error once its game is asked for.
    pub fault: Option<Fault>,
}

pub struct Entry {
    pub key: String,
    /// Nothing if the line has no `=`, which is only an error once its game is asked for.
    pub value: Option<String>,
    pub key_place: Place,
    pub value_place: Place,
    /// The line with its indent and any comment.
    line: String,
}

impl Entry {
    /// A warning if Fairy-Stockfish would not read the line as it is plainly meant. It takes a key
    /// or a word only as it stands, so that `True`, and `true` before a comment, are false.
    pub fn misreading(&self) -> Option<Fault> {
        let ((key, written), value) = (self.line.split_once('=')?, self.value.as_ref()?);
        let (written, word) = (written.trim_start(), value.to_ascii_lowercase());
        let is_word = WORDS.contains(&&*word) && !["false", "none"].contains(&&*word);
        let (cause, place) = if key.trim_end_matches(' ') != self.key {
            ("ignores a line with an indent, or a tab after its key".into(), &self.key_place)
        } else if is_word && written != word {
            (format!("does not read `{written}` as `{word}`"), &self.value_place)
        } else {
            return None;
        };
        let help = format!("write just `{} = {}`", self.key, if is_word { &word } else { value });
        let fault = Fault::new(format!("Fairy-Stockfish {cause}, so it would play another game"));
        Some(fault.with_help(help).at(place.clone()))
    }
}

impl Section {
    /// Each value that a key is given.
    pub fn values<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        self.entries
            .iter()
            .filter(move |entry| entry.key == key)
            .filter_map(|entry| entry.value.as_deref())
    }

    /// Says of a fault that it keeps this game from being imported.
    pub fn blame(&self, fault: Fault) -> Fault {
        let cause = format!("`{}` cannot be imported: {}", self.name, fault.cause());
        let placed = Fault::new(cause).at(fault.place().cloned()).at(self.place.clone());
        fault.help().into_iter().fold(placed, Fault::with_help)
    }
}

/// The sections, and a warning if there are lines before the first.
pub fn read(source: &Arc<Source>) -> Result<(Vec<Section>, Option<Fault>)> {
    if source.text.len() > MAX_BYTES {
        return Err(Fault::new(format!("{} is larger than {} MiB", source.name, MAX_BYTES >> 20)));
    }
    let (mut sections, mut comment, mut stray) = (Vec::<Section>::new(), Vec::new(), None);
    for (index, whole) in source.text.lines().enumerate() {
        let place = |part: &str| {
            let column = whole[..part.as_ptr().addr() - whole.as_ptr().addr()].chars().count() + 1;
            Place { source: source.clone(), line: index + 1, column }
        };
        if let Some(words) = whole.trim().strip_prefix(['#', ';']) {
            comment.push(words.trim_start_matches(['#', ';']).trim().to_owned());
            continue;
        }
        let line = whole.split(['#', ';']).next().unwrap_or(whole).trim();
        let comment = std::mem::take(&mut comment);
        if line.starts_with('[') || (line.ends_with(']') && !line.contains('=')) {
            let (name, parent, fault) = heading(line);
            let first = sections.iter().find(|it| it.name.eq_ignore_ascii_case(&name));
            let repeated = first.map(|first| {
                Fault::new(format!("`{name}` is already defined on line {}", first.place.line))
            });
            let (place, entries) = (place(line), Vec::new());
            let fault = fault.or(repeated).map(|fault| fault.at(place.clone()));
            sections.push(Section { name, parent, place, comment, entries, fault });
        } else if !line.is_empty() {
            let Some(section) = sections.last_mut() else {
                let fault = Fault::new("the lines before the first heading belong to no game");
                let help = "begin with a heading, such as `[mygame:chess]`";
                stray.get_or_insert_with(|| fault.with_help(help).at(place(line)));
                continue;
            };
            let (key, value) = line.split_once('=').unzip();
            let value = value.map(str::trim);
            section.entries.push(Entry {
                key: key.unwrap_or(line).trim().into(),
                value: value.map(Into::into),
                key_place: place(line),
                value_place: place(value.unwrap_or(line)),
                line: whole.into(),
            });
        }
    }
    Ok((sections, stray))
}

/// The name and the parent, as far as they can be made out, and what is wrong with the heading.
fn heading(line: &str) -> (String, Option<String>, Option<Fault>) {
    let inner = line.trim_start_matches('[').split(']').next().unwrap_or_default();
    let (name, parent) = inner.split_once(':').unwrap_or((inner, ""));
    let (name, parent) = (name.trim(), Some(parent.trim()).filter(|it| !it.is_empty()));
    let fault = if line != format!("[{inner}]") {
        Some(Fault::new("a heading is written `[name]` or `[name:parent]`"))
    } else {
        let fault = Fault::new(format!("`{name}` cannot name a game"));
        (!is_name(name)).then(|| fault.with_help("use letters, digits, `-` and `_`"))
    };
    (name.into(), parent.map(Into::into), fault)
}

/// A name becomes that of a file, so it can hold nothing that leads to another folder.
fn is_name(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "-_. ".contains(c))
}
