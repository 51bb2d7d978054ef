//! Packed scripts: one readable file that holds a game and every user's file that it needs.
//!
//! The files follow the script, each after a line `//// file: PATH`. Such a line within one of them
//! gets one more slash, so a packed file can be packed again.

use std::fmt::Write;

use rhai::Token;

use super::files::UserFile;
use super::header::API_VERSION;
use super::options::Value;
use super::sandbox;
use super::variant::Variant;
use crate::host::file;

const MARKER: &str = "//// file: ";
/// The name of Rhai that was typed at the prompt.
pub const TYPED: &str = "prompt";

/// One of the files in a packed script.
pub struct Part {
    pub path: String,
    pub text: String,
    /// Lines before `text` in the outermost file.
    pub skipped: usize,
}

fn is_marker_at_any_depth(line: &str) -> bool {
    line.starts_with("////") && line.trim_start_matches('/').starts_with(" file: ")
}

/// A script's own text, and the files that are packed after it.
pub fn split(text: &str, skipped: usize) -> (&str, Vec<Part>) {
    let mut own = 0;
    let mut parts: Vec<Part> = Vec::new();
    for (index, line) in text.split_inclusive('\n').enumerate() {
        match (line.strip_prefix(MARKER), parts.last_mut()) {
            (Some(path), _) => {
                parts.push(Part {
                    path: path.trim().into(),
                    text: String::new(),
                    skipped: skipped + index + 1,
                });
            }
            (None, Some(part)) => part.text += &line[usize::from(is_marker_at_any_depth(line))..],
            (None, None) => own += line.len(),
        }
    }
    (&text[..own], parts)
}

fn append(packed: &mut String, path: &str, text: &str) {
    let _ = writeln!(packed, "\n{MARKER}{path}");
    for line in text.trim_end().lines() {
        let _ = writeln!(packed, "{}{line}", if is_marker_at_any_depth(line) { "/" } else { "" });
    }
}

fn is_keyword(word: &str) -> bool {
    !matches!(sandbox::engine().lex(&[word]).0.next(), Some((Token::Identifier(_), _)))
}

/// A Rhai string literal.
pub fn quote(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04x}", u32::from(c)),
        _ => c.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

impl Variant {
    /// The statement with which a script starts from this game and its options, given what that
    /// script must call them: `BASE+MODIFIER`.
    pub fn extension(&self, names: &str) -> String {
        let presets = self.changed_options().map(|option| {
            let is_bare = rhai::is_valid_identifier(&option.name) && !is_keyword(&option.name);
            let key = if is_bare { option.name.clone() } else { quote(&option.name) };
            match &option.value {
                Value::Text(text) => format!("{key}: {}", quote(text)),
                value => format!("{key}: {value}"),
            }
        });
        match (quote(names), presets.collect::<Vec<_>>().join(", ")) {
            (names, presets) if presets.is_empty() => format!("game.extend({names});"),
            (names, presets) => format!("game.extend({names}, #{{ {presets} }});"),
        }
    }

    /// One script that loads as this very game, with its modifiers and options, on any machine.
    pub fn pack(&self) -> String {
        let files = &self.user_files;
        let mut roots = Vec::new();
        for file in files {
            if !roots.contains(&&file.root) {
                roots.push(&file.root);
            }
        }
        // Files from several folders are kept apart. Typed lines look for theirs in the current one.
        let current = file::real(".".as_ref()).ok();
        let path = |file: &UserFile| match roots.iter().position(|root| **root == file.root) {
            Some(index) if roots.len() > 1 && file.root != current => {
                format!("{}/{}", index + 1, file.path)
            }
            _ => file.path.clone(),
        };
        let names = self.named.iter().map(|(name, source)| {
            let file = files.iter().find(|file| file.source == *source);
            file.map_or_else(|| name.clone(), path)
        });
        if let ([file], [(_, base)]) = (&files[..], &self.named[..])
            && super::header::is_packed(&base.text)
            && self.changed_options().next().is_none()
            && self.spec.typed.is_empty()
        {
            return file.source.text.clone();
        }

        let title = self.title.replace(char::is_control, " ");
        let mut packed = format!(
            "//! {title}: packed with the files that it needs.\n//! @api {API_VERSION}\n//! @packed\n"
        );
        let _ = writeln!(packed, "{}", self.extension(&names.collect::<Vec<_>>().join("+")));
        files.iter().for_each(|file| append(&mut packed, &path(file), &file.source.text));
        self.spec.typed.iter().for_each(|typed| append(&mut packed, TYPED, typed));
        packed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_packed_file_can_be_packed_again() {
        let mut inner = "inner\n".to_owned();
        append(&mut inner, "a.rhai", "text of a");
        let mut outer = "outer\n".to_owned();
        append(&mut outer, "inner.rhai", &inner);

        let (own, parts) = split(&outer, 0);
        assert_eq!((own, parts.len(), &parts[0].text), ("outer\n\n", 1, &inner));
        let (_, parts) = split(&inner, parts[0].skipped);
        assert_eq!(outer.lines().nth(parts[0].skipped), Some("text of a"));
    }
}
