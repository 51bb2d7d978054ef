//! Joins lines into inputs, because one piece of Rhai may take several lines.

use super::Prompt;

/// Gathers lines until they make a whole input.
#[derive(Default)]
pub struct Gatherer {
    text: String,
    /// The number of its first line.
    first: usize,
    seen: usize,
}

impl Gatherer {
    /// The most lines in one input, so that an unclosed bracket cannot swallow a whole stream.
    const LONGEST: usize = 1_000;

    /// Whether the last input of `text` has to go on in another line.
    pub fn is_left_open(prompt: &Prompt, text: &str) -> bool {
        let mut gatherer = Self::default();
        text.lines().for_each(|line| drop(gatherer.feed(prompt, Some(line))));
        !gatherer.text.is_empty()
    }

    /// Takes the next line, or `None` at the end. Returns the input that this completes, if any,
    /// with the number of its first line.
    pub fn feed(&mut self, prompt: &Prompt, line: Option<&str>) -> Option<(usize, String)> {
        self.seen += 1;
        if self.text.is_empty() {
            self.first = self.seen;
        } else {
            self.text.push('\n');
        }
        self.text += line.unwrap_or_default().trim_end();
        let may_go_on = line.is_some() && self.seen - self.first < Self::LONGEST;
        let is_whole = !(self.text.is_empty() || may_go_on && prompt.is_incomplete(&self.text));
        is_whole.then(|| (self.first, std::mem::take(&mut self.text)))
    }
}
