//! Takes statements out of a script and puts lines in. Comments and packed files stay as they are.

use crate::script::{Statement, packed, statements};

#[derive(Clone)]
pub struct Text<'a> {
    lines: Vec<String>,
    /// The line at which the first statement that was taken out stood.
    gap: Option<usize>,
    /// The files that are packed after the script.
    packed: &'a str,
}

impl<'a> Text<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::without(text, |_| false)
    }

    /// The script less the `owned` statements. One that shares a line with another is left.
    pub fn without(text: &'a str, owned: impl Fn(&Statement) -> bool) -> Self {
        let (own, _) = packed::split(text, 0);
        let mut lines: Vec<String> = own.trim_end().lines().map(Into::into).collect();
        let all = statements(own);
        if let Some(last) = all.last().filter(|last| !last.is_ended())
            && let Some(line) = lines.get_mut(last.lines.end - 1)
        {
            line.insert(comment_of(line).unwrap_or(line.len()), ';');
        }
        let is_alone = |index: usize| {
            let near = &all[index.saturating_sub(1)..all.len().min(index + 2)];
            near.windows(2).all(|pair| pair[0].lines.end <= pair[1].lines.start)
        };
        let mut text = Self { lines, gap: None, packed: &text[own.len()..] };
        for index in (0..all.len()).rev().filter(|&it| owned(&all[it]) && is_alone(it)) {
            text.close_gap();
            let range = all[index].lines.clone();
            let comment = |line: &String| Some(line[comment_of(line)?..].trim().to_owned());
            let comments: Vec<_> = text.lines[range.clone()].iter().filter_map(comment).collect();
            text.gap = Some(range.start + comments.len());
            text.lines.splice(range, comments);
        }
        text
    }

    /// A paragraph that is gone leaves one empty line, not two.
    fn close_gap(&mut self) {
        if let Some(at @ 1..) = self.gap.take()
            && self.lines[at - 1..].iter().take(2).all(String::is_empty)
        {
            self.lines.remove(at - 1);
        }
    }

    /// With `new` where the statements were taken out, if any were.
    pub fn in_place(&self, new: &str) -> Option<Self> {
        let mut text = self.clone();
        let gap = text.gap.take()?;
        text.lines.insert(gap, new.into());
        Some(text)
    }

    /// With `new` as its last paragraph.
    pub fn append(mut self, new: &str) -> Self {
        self.close_gap();
        if !new.is_empty() {
            self.lines.extend(self.lines.last().filter(|it| !it.is_empty()).map(|_| String::new()));
            self.lines.push(new.into());
        }
        self
    }

    pub fn finish(self) -> String {
        let between = if self.packed.is_empty() { "\n" } else { "\n\n" };
        [&self.lines.join("\n"), between, self.packed].concat()
    }
}

/// Where a line's comment begins: at the first `//` or `/*` that is not in quotes.
fn comment_of(line: &str) -> Option<usize> {
    let marks = line.match_indices('/').map(|(at, _)| at);
    let mut comments = marks.filter(|&at| line[at + 1..].starts_with(['/', '*']));
    let at = comments.find(|&at| line[..at].matches('"').count().is_multiple_of(2))?;
    Some(line[..at].trim_end().len())
}
