//! Cuts an INI file into sections of keys and values, without knowing what they mean.

use std::sync::Arc;

use crate::kernel::{Fault, Place, Result, Source};

const MAX_BYTES: usize = 1 << 20;

pub struct Section {
    pub name: String,
    pub parent: Option<String>,
    pub place: Place,
    /// The comment that stands right above it.
    pub comment: Vec<String>,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub key: String,
    /// Nothing if the line has no `=`, which is only an error once its game is asked for.
    pub value: Option<String>,
    pub key_place: Place,
    pub value_place: Place,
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

pub fn read(source: &Arc<Source>) -> Result<Vec<Section>> {
    if source.text.len() > MAX_BYTES {
        return Err(Fault::new(format!("{} is larger than {} MiB", source.name, MAX_BYTES >> 20)));
    }
    let (mut sections, mut comment) = (Vec::<Section>::new(), Vec::new());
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
        if line.starts_with('[') {
            let (name, parent) = heading(line).map_err(|fault| fault.at(place(line)))?;
            if let Some(first) = sections.iter().find(|it| it.name.eq_ignore_ascii_case(&name)) {
                let cause = format!("`{name}` is already defined on line {}", first.place.line);
                return Err(Fault::new(cause).at(place(line)));
            }
            sections.push(Section {
                name,
                parent,
                place: place(line),
                comment,
                entries: Vec::new(),
            });
        } else if !line.is_empty() {
            let section = sections.last_mut().ok_or_else(|| {
                let fault = Fault::new("this line belongs to no game").at(place(line));
                fault.with_help("begin with a heading, such as `[mygame:chess]`")
            })?;
            let (key, value) = line.split_once('=').unzip();
            let value = value.map(str::trim);
            section.entries.push(Entry {
                key: key.unwrap_or(line).trim().into(),
                value: value.map(Into::into),
                key_place: place(line),
                value_place: place(value.unwrap_or(line)),
            });
        }
    }
    Ok(sections)
}

/// A name becomes that of a file, so it can hold nothing that leads to another folder.
fn heading(line: &str) -> Result<(String, Option<String>)> {
    let inner = line[1..]
        .strip_suffix(']')
        .ok_or_else(|| Fault::new("this heading does not end in `]`"))?;
    let (name, parent) = inner.split_once(':').map_or((inner, None), |(a, b)| (a, Some(b.trim())));
    let name = name.trim();
    let is_plain = |c: char| c.is_alphanumeric() || "-_. ".contains(c);
    if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_plain) {
        return Err(Fault::new(format!("`{name}` cannot name a game"))
            .with_help("use letters, digits, `-` and `_`"));
    }
    Ok((name.into(), parent.filter(|it| !it.is_empty()).map(Into::into)))
}
