//! Writes a loaded game out as one packed script.

use std::fmt::Write;
use std::sync::Arc;

use rhai::Token;

use super::language;
use crate::host::file;
use crate::kernel::Source;
use crate::script::load::Variant;
use crate::script::source::packed::{TYPED, append};
use crate::script::source::{API_VERSION, UserFile, Value, header};

fn is_keyword(word: &str) -> bool {
    !matches!(language().engine.lex(&[word]).0.next(), Some((Token::Identifier(_), _)))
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

    /// As [`pack`](Self::pack), with another text for the base or the modifier that the spec calls `name`.
    pub fn pack_with(mut self, name: &str, text: &str) -> String {
        let names = [&self.spec.base].into_iter().chain(&self.spec.modifiers);
        for (_, (_, source)) in names.zip(&mut self.named).filter(|(it, _)| *it == name) {
            let new = Arc::new(Source { name: source.name.clone(), text: text.into() });
            for file in self.user_files.iter_mut().filter(|file| file.source == *source) {
                file.source = new.clone();
            }
            *source = new;
        }
        self.pack()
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
            && header::is_packed(&base.text)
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
