//! The `help` command.

use super::Prompt;
use super::words::{self, GROUPS, Word};
use crate::kernel::{Fault, Result, nearest};
use crate::script::reference;
use crate::view::markdown::rendered;
use crate::view::text;

/// The fewest columns in which each word has room for its meaning.
const NARROWEST: usize = 60;

/// Keeps a word and its arguments on one line.
const NO_BREAK: &str = "\u{a0}";

pub const BETZA: &str = include_str!("betza.md");

pub const OTHER_LINES: [(&str, &str); 3] = [
    ("e4 e5 g1f3", "play, in SAN or by id"),
    ("own(\"P\") & rank(2)", "Rhai; `pos` is the position"),
    ("game.piece(\"A\", \"archbishop\", \"BN\")", "change the rules on the spot"),
];

fn row(word: &Word) -> (String, &'static str) {
    (word.usage(), word.help)
}

impl Prompt {
    /// Lists every command with its meaning, or on a small screen with only its arguments.
    fn overview(&mut self) {
        let columns = self.columns();
        let rows = words::all().count() + 2 * GROUPS.len() + 2;
        let is_short = self.screen().is_some_and(|it| it.rows < rows || it.columns < NARROWEST);
        for (title, words) in GROUPS {
            let words: Vec<&Word> = words.iter().filter(|it| self.has_access(it.access)).collect();
            self.said.push(if is_short {
                let usages = words.iter().map(|word| word.usage().replace(' ', NO_BREAK) + " ");
                let heading = format!("{title}:  ");
                let lines = text::wrapped(&heading, usages, 2, columns).replace(NO_BREAK, " ");
                lines.replacen(title, &text::bold(title), 1)
            } else {
                let rows: Vec<_> = words.into_iter().map(row).collect();
                format!("{title}\n{}", text::table(&rows, columns))
            });
        }
        let others = &OTHER_LINES[..if self.viewer().is_guest() { 1 } else { OTHER_LINES.len() }];
        self.said.push(format!("Any other line\n{}", text::table(others, columns)));
        if is_short {
            self.hint("`help WORD` explains each.");
        }
    }

    pub(super) fn help(&mut self, topic: &str) -> Result<()> {
        if topic.is_empty() {
            self.overview();
            return Ok(());
        }
        if ["betza", "gait", "gaits"].contains(&&*topic.to_lowercase()) {
            self.said.push(rendered(BETZA, self.columns()));
            return Ok(());
        }
        let (word, function) = (words::named(topic), reference::describe(topic));
        self.said.extend(word.map(|word| text::table(&[row(word)], self.columns())));
        let names: Vec<&str> = words::all().map(|word| word.name).chain(["betza"]).collect();
        match (function, word, nearest(topic, &names)) {
            (Ok(function), None, _) => self.said.push(rendered(&function, self.columns())),
            (Ok(_), Some(_), _) => self.hint(format!("`help {topic}()` is about the function.")),
            (Err(_), Some(_), _) => {}
            (Err(_), None, Some(_)) => return Err(Fault::unknown("word", topic, names)),
            (Err(fault), None, None) => return Err(fault),
        }
        Ok(())
    }
}
