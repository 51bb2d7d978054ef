//! PGN's export format.

use std::fmt::{self, Display, Formatter};

use percent_encoding::percent_encode_byte;

use super::read::is_tag_name;
use super::{ENCODED, Note, Record, SCRIPT_MARK};
use crate::controls::is_control;

const WIDTH: usize = 79;

impl Display for Record {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (name, value) in self.tags.iter() {
            let value = plain(value).replace('\\', "\\\\").replace('"', "\\\"");
            let name = name.replace(|c| !is_tag_name(c), "_");
            writeln!(f, "[{name} \"{value}\"]")?;
        }
        if let Some(script) = &self.script {
            for line in script.lines() {
                match line {
                    "" => writeln!(f, "{SCRIPT_MARK}")?,
                    _ if line.contains(is_control) => {
                        writeln!(f, "{SCRIPT_MARK}{ENCODED}{}", encoded(line, |_| false))?
                    }
                    _ => writeln!(f, "{SCRIPT_MARK} {line}")?,
                }
            }
        }
        writeln!(f)?;
        write!(f, "{}\n\n", self.movetext())
    }
}

impl Record {
    /// The moves, their annotations and the result, in lines that fit a page.
    pub fn movetext(&self) -> String {
        let mut text = Movetext::default();
        text.notes(&self.preface);
        for (index, played) in self.moves.iter().enumerate() {
            match self.number_before(index) {
                Some(number) => text.word(&format!("{number} {}", played.text)),
                None => text.word(&played.text),
            }
            text.notes(&played.notes);
        }
        // PGN has only four ways to end the moves, so other scores stand in the tag alone.
        text.word(super::result(self.tags.result()).unwrap_or(super::UNFINISHED));
        text.written
    }

    /// Each turn is numbered, but for a single reply directly after a single move.
    fn number_before(&self, index: usize) -> Option<String> {
        let turn = self.moves[index].turn?;
        let turn_at = |offset| self.moves.get(index.checked_add_signed(offset)?)?.turn;
        let previous = index.checked_sub(1).map(|before| &self.moves[before]);
        let interrupted = previous.is_some_and(|previous| {
            let is_prose = |note| !matches!(note, &Note::Glyph(_));
            previous.notes.iter().any(is_prose)
        });
        let same_turn = turn_at(-1) == Some(turn);
        let plain_reply = turn.second_side
            && turn_at(-1).is_some_and(|before| before.number == turn.number)
            && turn_at(-2) != turn_at(-1)
            && turn_at(1) != Some(turn)
            && !interrupted;
        let dots = if turn.second_side { "..." } else { "." };
        (!same_turn && !plain_reply).then(|| format!("{}{dots}", turn.number))
    }
}

#[derive(Default)]
struct Movetext {
    written: String,
    column: usize,
}

impl Movetext {
    fn notes(&mut self, notes: &[Note]) {
        for note in notes {
            let text = match note {
                Note::Comment(text) => format!("{{{}}}", plain(text).replace('}', ")")),
                Note::Glyph(number) => format!("${number}"),
                Note::Variation(text) => format!("({})", plain(text)),
            };
            text.split(' ').for_each(|word| self.word(word));
        }
    }

    fn word(&mut self, word: &str) {
        let width = word.chars().count();
        // At the start of a line these would be read as a tag or an escape.
        let may_break = !word.starts_with(['[', '%']);
        if self.column > 0 && self.column + 1 + width > WIDTH && may_break {
            self.written.push('\n');
            self.column = 0;
        } else if self.column > 0 {
            self.written.push(' ');
            self.column += 1;
        }
        self.column += width;
        self.written.push_str(word);
    }
}

fn plain(text: &str) -> String {
    text.replace(|c: char| c.is_control() || is_control(c), " ")
}

/// A text with each control character percent-encoded, and each other that `is_unfit`.
pub fn encoded(text: &str, is_unfit: fn(char) -> bool) -> String {
    let encode = |c: char| match c == '%' || is_control(c) || is_unfit(c) {
        true => c.to_string().bytes().map(percent_encode_byte).collect(),
        false => c.to_string(),
    };
    text.chars().map(encode).collect()
}
