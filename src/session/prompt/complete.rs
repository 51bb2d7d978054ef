//! Completes a line when the user presses Tab.

use std::path::PathBuf;

use super::input::split_word;
use super::play::spelt;
use super::{Prompt, expect, words};
use crate::host::file;
use crate::script::Value;
use crate::script::catalog::{self, Kind};
use crate::script::reference::{self, Shape};
use crate::session::find::can_fire;
use crate::view::text::inline;

fn strings(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// What follows the last character that `ends` accepts.
fn tail(text: &str, ends: impl Fn(char) -> bool) -> &str {
    text.rsplit(ends).next().unwrap_or(text)
}

impl Prompt {
    /// The ways to finish the text before the cursor, and the byte from which they replace it.
    pub fn complete(&self, line: &str) -> (usize, Vec<String>) {
        let last = tail(line, char::is_whitespace);
        let (first, rest) = split_word(line.trim_start());
        let rest = if rest.is_empty() { "" } else { line.trim_start()[first.len()..].trim_start() };
        let earlier: Vec<&str> =
            rest[..rest.len().saturating_sub(last.len())].split_whitespace().collect();
        let word = words::named(first).filter(|_| last.len() < line.trim_start().len());
        let (typed, mut options) = match word.map(|word| word.name) {
            Some("load") => self.variants(rest),
            Some("save" | "open") => (rest, self.files(rest, ".pgn")),
            Some("record") => (rest, self.files(rest, ".test")),
            Some("export" | "edit") => (rest, self.files(rest, ".rhai")),
            Some("find") => (rest, self.rule_names()),
            Some(name) => (last, self.arguments(name, &earlier, last)),
            None if line.contains(['(', '.', '=', '{']) && !line.starts_with(char::is_numeric) => {
                functions(line)
            }
            None if last.len() < line.trim_start().len() => (last, Vec::new()),
            None => {
                let words = words::all().map(|word| format!("{} ", word.name));
                (last, words.chain(self.action_names(last)).collect())
            }
        };
        options.retain(|option| option.starts_with(typed) && inline(option) == **option);
        options.sort();
        options.dedup();
        (line.len() - typed.len(), options)
    }

    fn arguments(&self, word: &str, earlier: &[&str], typed: &str) -> Vec<String> {
        let (now, options) = (&self.known(), &self.session.variant().options);
        let (board, sides) = (
            now.position().board(),
            now.position().sides().iter().map(|side| now.rules().side_name(side)),
        );
        match (word, earlier) {
            ("set" | "options", []) => {
                strings(options.iter().map(|option| format!("{} ", option.name)))
            }
            ("set" | "options", &[name]) => match options.iter().find(|option| option.name == name)
            {
                Some(option) if matches!(option.value, Value::Bool(_)) => strings([true, false]),
                Some(option) => strings(option.choices.iter().chain([&option.default])),
                None => Vec::new(),
            },
            ("expect", []) => strings(expect::CLAIMS.map(|claim| format!("{claim} "))),
            ("expect", ["result"]) => strings(expect::RESULTS),
            ("expect", ["legal" | "illegal", ..]) | ("why", []) => self.action_names(typed),
            ("actions", []) => {
                strings(now.actions().iter().filter_map(|action| Some(board.label(action.from()?))))
            }
            ("remove", _) => strings(now.position().pieces().map(|(at, ..)| board.coord(at))),
            ("turn" | "resign" | "seat" | "player", []) => strings(sides),
            ("turn", [_]) => strings(now.rules().phases().iter().map(|phase| &phase.name)),
            ("play", []) => strings(sides.into_iter().chain(["computer", "off"])),
            ("seat", [_]) => strings(["here", "friend", "tab"]),
            ("resume", []) => strings(["list"]),
            ("help", []) => {
                let functions = reference::signatures().filter(|_| !typed.is_empty());
                let words = words::all().map(|word| word.name).chain(["betza"]);
                strings(words.chain(functions.map(|it| it.name)))
            }
            _ => Vec::new(),
        }
    }

    /// The legal actions in SAN, and also their ids once two characters have been typed.
    fn action_names(&self, typed: &str) -> Vec<String> {
        let now = &self.known();
        let names = now.actions().iter().map(|&action| spelt(now, action));
        let ids = now.actions().iter().filter(|_| typed.len() > 1).map(|&action| now.id(action));
        names.chain(ids).collect()
    }

    pub(super) fn rule_names(&self) -> Vec<String> {
        let rules = self.session.now().rules().iter().filter(|(_, rule)| can_fire(&rule.body));
        strings(rules.map(|(_, rule)| &rule.name))
    }

    fn variants<'a>(&self, text: &'a str) -> (&'a str, Vec<String>) {
        let typed = tail(text, |c| c == '+');
        let kind = if typed.len() < text.len() { Kind::Modifier } else { Kind::Variant };
        let names = catalog::list(kind).into_iter().map(|about| about.name);
        (typed, names.chain(self.files(typed, ".rhai")).collect())
    }

    /// The folders, and the files with this extension, in the folder that the typed path leads to.
    fn files(&self, typed: &str, extension: &str) -> Vec<String> {
        let (folder, begun) =
            typed.split_at(typed.len() - tail(typed, std::path::is_separator).len());
        let entries = file::list(&self.path(&format!("{folder}."))).into_iter().flatten();
        let name = |path: PathBuf| {
            let name = path.file_name()?.to_str()?;
            match file::is_folder(&path) {
                _ if name.starts_with('.') && begun.is_empty() => None,
                true => Some(format!("{folder}{name}/")),
                false => name.ends_with(extension).then(|| format!("{folder}{name}")),
            }
        };
        entries.filter_map(name).collect()
    }
}

/// The script API's names that suit the end of a line of Rhai.
fn functions(line: &str) -> (&str, Vec<String>) {
    let is_break = |c: char| !c.is_alphanumeric() && c != '_';
    let typed = tail(line, is_break);
    let owner = line[..line.len() - typed.len()].strip_suffix('.').map(|it| tail(it, is_break));
    let suits = |signature: &&reference::Signature| match (owner, signature.receiver) {
        (Some("game"), receiver) => receiver == Some("Game"),
        (Some("pos"), receiver) => receiver == Some("Position"),
        (Some(_), receiver) => receiver.is_some(),
        (None, _) => signature.shape == Shape::Function,
    };
    let name = |signature: &reference::Signature| match signature.shape {
        Shape::Function | Shape::Method => Some(format!("{}(", signature.name)),
        Shape::Property => Some(signature.name.into()),
        Shape::Index | Shape::Operator => None,
    };
    (typed, reference::signatures().filter(suits).filter_map(name).collect())
}
