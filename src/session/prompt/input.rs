//! Decides whether a line is a command word, a list of actions or Rhai.

use super::Prompt;
use super::words::{self, Word};
use crate::kernel::{Fault, nearest};
use crate::notation::{pgn, san};
use crate::record::link;
use crate::script::catalog::{self, Kind};
use crate::script::is_path;

pub enum Input<'a> {
    Nothing,
    Word(&'static Word, &'a str),
    Actions(Vec<String>),
    Rhai,
}

/// These characters occur in Rhai, and not in a list of actions.
const PUNCTUATION: [char; 9] = ['(', '[', '{', '"', '\'', '`', ';', '|', '&'];

/// A line without its comment. A `#` that follows a move is a mate, and `#{` begins a map.
fn uncommented(line: &str) -> &str {
    let is_comment = |&(at, _): &(usize, char)| {
        let (before, rest) = line.split_at(at);
        let stands_apart = before.chars().next_back().is_none_or(char::is_whitespace);
        stands_apart && (rest.starts_with("//") || rest.starts_with('#') && !rest.starts_with("#{"))
    };
    line[..line.char_indices().find(is_comment).map_or(line.len(), |(at, _)| at)].trim()
}

/// What follows `solve` in `solve #2` or `solve =2`, which is no comment and no assignment.
fn direct_stipulation(line: &str) -> Option<&str> {
    let (word, rest) = split_word(line.trim());
    let stipulation = split_word(rest).0;
    let has_moves = stipulation.strip_prefix(['#', '='])?.starts_with(|c: char| c.is_ascii_digit());
    (has_moves && word.trim_start_matches('/').eq_ignore_ascii_case("solve")).then_some(stipulation)
}

pub fn split_word(text: &str) -> (&str, &str) {
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (first, rest.trim())
}

pub fn unquoted(text: &str) -> &str {
    let within = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    within('"').or_else(|| within('\'')).unwrap_or(text)
}

impl Prompt {
    /// The words that the viewer has.
    pub(super) fn words(&self) -> impl Iterator<Item = &'static Word> {
        words::all().filter(|word| self.has_access(word.access))
    }

    pub(super) fn classify<'a>(&self, line: &'a str) -> Input<'a> {
        if line.trim().contains('\n') {
            return Input::Rhai;
        } else if let Some(stipulation) = direct_stipulation(line) {
            return Input::Word(words::named("solve").expect("a word"), stipulation);
        }
        let (line, now) = (uncommented(line), self.known());
        let (first, rest) = split_word(line);
        // A slash means the word, even in a game that has an action of that name: `/draw`.
        let word = words::named(first.strip_prefix('/').unwrap_or(first));
        // Otherwise a script's own action comes first.
        let is_action = |word: &Word| {
            let stands_alone = rest.is_empty() || word.takes.is_empty();
            now.find(line).is_some() || stands_alone && san::read(&now, first).is_ok()
        };
        match word.filter(|_| !rest.starts_with('=')) {
            _ if line.is_empty() => Input::Nothing,
            Some(word) if word.name == "quit" || !is_action(word) => Input::Word(word, rest),
            _ if link::is_link(line) => Input::Word(words::named("open").expect("a word"), line),
            _ if line.contains(PUNCTUATION) || rest.starts_with('=') => Input::Rhai,
            _ => self.as_actions(line).map_or(Input::Rhai, Input::Actions),
        }
    }

    /// A line as a snapshot repeats it. Comments and extra spaces go, so that they cannot fail a
    /// test.
    pub fn echo(&self, line: &str) -> Option<String> {
        match self.classify(line) {
            Input::Nothing => None,
            Input::Rhai => Some(line.trim().replace('\t', "    ")),
            _ => Some(uncommented(line).split_whitespace().collect::<Vec<_>>().join(" ")),
        }
    }

    fn as_actions(&self, line: &str) -> Option<Vec<String>> {
        let now = &self.known();
        if now.find(line).is_some() {
            return Some(vec![line.into()]);
        }
        let texts = pgn::split_moves(line).ok()?;
        match san::read(now, texts.first()?) {
            Ok(_) => Some(texts),
            // One action may be typed as two words, as in `e2 e4`.
            Err(_) if texts.len() == 2 && san::read(now, line).is_ok() => Some(vec![line.into()]),
            Err(san::Error::Invalid(_)) => None,
            Err(_) => Some(texts),
        }
    }

    /// A better error for a line that failed as Rhai, if it looks like a mistyped command or
    /// action.
    pub(super) fn slip(&self, line: &str) -> Option<Fault> {
        let line = uncommented(line);
        let (first, rest) = split_word(line);
        let is_plain = first.chars().all(|c| c.is_alphanumeric() || "-+:@=#".contains(c));
        let is_rhai =
            ["let", "const", "fn", "if", "for", "while", "loop", "import"].contains(&first);
        let goes_on_as_rhai = rest.starts_with(|c: char| c.is_ascii_punctuation() && c != '.');
        let is_script = is_path(line) && rest.is_empty();
        let fault = Fault::new(format!("`{first}` is not a command, an action or a variable"));
        if is_script || catalog::find(Kind::Variant, line.split('+').next()?).is_some() {
            return Some(fault.with_help(format!("to play it, write `load {line}`")));
        }
        if rest.is_empty() && line.ends_with(".pgn") {
            return Some(fault.with_help(format!("to go on with it, write `open {line}`")));
        }
        if !is_plain || is_rhai || goes_on_as_rhai || line.contains(PUNCTUATION) {
            return None;
        }
        let names: Vec<&str> = self.words().map(|word| word.name).collect();
        let as_action = san::read(&self.known(), first).map_err(Fault::from).err();
        let advice = as_action.as_ref().and_then(Fault::help).filter(|_| rest.is_empty());
        Some(match (nearest(first, &names), advice) {
            (Some(name), _) => fault.with_help(format!("did you mean `{name}`?")),
            (None, Some(advice))
                if first.contains(|c: char| c.is_ascii_digit()) || advice.ends_with('?') =>
            {
                fault.with_help(advice)
            }
            _ => fault.with_help("`help` lists the commands, and `actions` the legal actions"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_is_told_from_a_mate_a_map_and_a_path() {
        for (line, kept) in [
            ("# a note", ""),
            ("  // a note", ""),
            ("Qh7# # mate", "Qh7#"),
            ("e4\t// best", "e4"),
            ("#{ a: 1 }", "#{ a: 1 }"),
            ("load a//b.rhai", "load a//b.rhai"),
        ] {
            assert_eq!(uncommented(line), kept);
        }
    }
}
