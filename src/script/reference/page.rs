//! The reference as Markdown.

use super::{Entry, Library, LibraryFunction, Shape, libraries, topics};
use crate::kernel::{Fault, Result};
use crate::script::source::API_VERSION;

const INTRODUCTION: &str = "\
Everything that a script can call, beyond the strings, arrays, maps and arithmetic of \
[Rhai](https://rhai.rs/book/language/). An example that mentions `game` is part of a script, after \
`game.extend(\"chess\");`. Any other can be typed at the prompt.

`heterodox api NAME` prints one entry. `heterodox api --definitions FOLDER` writes `.d.rhai` files, \
from which an editor can offer completion. This page is the output of `heterodox api`.";

/// The whole reference, which is `docs/api.md`.
pub fn page() -> String {
    let libraries = libraries();
    let mut contents = vec!["| Section | Names |".to_owned(), "|---|---|".to_owned()];
    let mut sections = Vec::new();
    for topic in topics() {
        let named = topic
            .entries
            .iter()
            .filter(|entry| !matches!(entry.signatures[0].shape, Shape::Operator | Shape::Index));
        contents.push(contents_row(topic.title, named.map(Entry::name)));
        sections.push(format!("## {}\n\n{}", topic.title, topic.about));
        sections.extend(topic.kinds.iter().map(|(name, about)| format!("**`{name}`.** {about}")));
        sections.extend(topic.entries.iter().map(entry));
    }
    for library in &libraries {
        let title = format!("lib/{}", library.about.name);
        contents.push(contents_row(&title, library.functions.iter().map(|function| function.name)));
        let about = &library.about;
        let text = format!("{}: {}\n\n{}", about.title, about.summary, about.text);
        sections.push(format!("## {title}\n\n{}\n\n{}", text.trim(), code(&library.import())));
        sections.extend(library.functions.iter().map(|function| library_entry(library, function)));
    }
    let (contents, sections) = (contents.join("\n"), sections.join("\n\n"));
    format!(
        "# The script API, version {API_VERSION}\n\n{INTRODUCTION}\n\n{contents}\n\n{sections}\n"
    )
}

/// The entries for one name, which may have its `game.` or `library::` before it.
pub fn describe(name: &str) -> Result<String> {
    let name = name.trim_end_matches("()");
    let name = name.rsplit(['.', ':']).next().unwrap_or(name);
    let mut all = Vec::new();
    for topic in topics() {
        all.extend(
            topic.kinds.iter().map(|&(name, about)| (name, format!("### `{name}`\n\n{about}"))),
        );
        all.extend(topic.entries.iter().map(|each| (each.name(), entry(each))));
    }
    for library in &libraries() {
        all.extend(
            library
                .functions
                .iter()
                .map(|function| (function.name, library_entry(library, function))),
        );
    }
    let found: Vec<&str> =
        all.iter().filter(|(other, _)| *other == name).map(|(_, text)| &**text).collect();
    if found.is_empty() {
        return Err(Fault::unknown("function", name, all.iter().map(|(name, _)| name)));
    }
    Ok(found.join("\n\n") + "\n")
}

impl Entry {
    fn name(&self) -> &'static str {
        self.signatures[0].name
    }
}

fn contents_row<'a>(title: &str, names: impl Iterator<Item = &'a str>) -> String {
    let kept = title.chars().filter(|&c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'));
    let anchor = kept.collect::<String>().to_lowercase().replace(' ', "-");
    let mut names: Vec<String> = names.map(|name| format!("`{name}`")).collect();
    names.sort();
    names.dedup();
    format!("| [{title}](#{anchor}) | {} |", names.join(" "))
}

fn code(text: &str) -> String {
    format!("```rust\n{}\n```", text.trim())
}

fn section(
    heading: &str,
    forms: impl Iterator<Item = String>,
    about: &str,
    example: &str,
) -> String {
    let forms: Vec<String> = forms.map(|form| format!("- `{form}`")).collect();
    format!("### `{heading}`\n\n{}\n\n{about}\n\n{}", forms.join("\n"), code(example))
}

fn entry(entry: &Entry) -> String {
    let first = &entry.signatures[0];
    let heading = match (first.shape, first.receiver) {
        (Shape::Index, Some(receiver)) => format!("{receiver}[...]"),
        (_, Some(receiver)) => format!("{receiver}.{}", first.name),
        _ => first.name.into(),
    };
    section(
        &heading,
        entry.signatures.iter().map(|form| form.text.into()),
        entry.about,
        entry.example,
    )
}

fn library_entry(library: &Library, function: &LibraryFunction) -> String {
    let name = format!("{}::{}", library.alias(), function.name);
    let forms = function.forms.iter().map(|parameters| format!("{name}({parameters})"));
    section(&name, forms, &function.about, &function.example)
}
