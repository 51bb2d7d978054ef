//! A forgiving reader that holds one game at a time.

use std::io::Read;
use std::mem;
use std::sync::Arc;

use percent_encoding::percent_decode_str;

use super::input::Input;
use super::{
    ENCODED, GLYPHS, MAX_GAME_BYTES, MAX_SCRIPT_BYTES, Move, Note, Record, SCRIPT_MARK, UNFINISHED,
    result,
};
use crate::kernel::{Fault, Place, Result, Source};
use crate::notation::text::{self, Decoder};

/// How many tags are searched for one that comes again, so that a flood of them is read quickly.
const MOST_TAGS: usize = 100;

/// The games of a PGN stream. After a malformed game it goes on with the next.
pub struct Reader<'a> {
    input: Input<'a>,
    /// Only the name: a stream's text is not kept.
    source: Arc<Source>,
    game: Record,
    /// The first thing wrong with `game`.
    fault: Option<Fault>,
    /// What has been read of the game after it.
    next: Record,
    /// The tags since the last gap among them: the index and the line of the first.
    block: (usize, usize),
    /// The line on which the last tag ended.
    last_tag_line: usize,
}

impl<'a> Reader<'a> {
    /// `name` is what errors call the stream.
    pub fn new(name: &str, stream: impl Read + 'a) -> Result<Self> {
        let mut reader = Self {
            input: Input::new(Decoder::new(stream)),
            source: Arc::new(Source { name: name.to_owned(), text: String::new() }),
            game: Record::default(),
            fault: None,
            next: Record::default(),
            block: (0, 0),
            last_tag_line: 0,
        };
        reader.input.peek();
        reader.failure().map_or(Ok(reader), Err)
    }

    fn failure(&mut self) -> Option<Fault> {
        self.input.error.take().map(|error| text::failure("read", &self.source.name, &error))
    }

    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// Reads up to the result, the next game's tags or the end.
    fn game(&mut self) {
        while let Some(c) = self.input.peek() {
            let line = self.input.line;
            if self.input.allowance == 0 {
                while !self.at_event_tag() && self.input.advance().is_some() {}
                let cause = format!("this game is longer than {} MiB", MAX_GAME_BYTES >> 20);
                return self.fail(line, cause);
            }
            match c {
                _ if c.is_whitespace() || c == ',' => _ = self.input.advance(),
                '%' if self.input.line_is_blank => self.escaped_line(),
                '{' | ';' => self.comment(),
                '[' if !self.game.moves.is_empty() && is_tag(self.input.ahead()) => break,
                _ => {
                    self.game.place = self.game.place.take().or(Some(self.place(line)));
                    match c {
                        '[' if self.tag() => break,
                        '[' => {}
                        '(' => self.variation(),
                        '$' => self.glyph(),
                        ')' | '}' | ']' => {
                            self.input.advance();
                            self.fail(line, format!("this `{c}` closes nothing"));
                        }
                        _ if self.word() => return,
                        _ => {}
                    }
                }
            }
        }
        // A result that PGN does not know, such as the `0-0` of a double forfeit, is no move.
        let result = self.game.tags.get("Result");
        self.game.moves.pop_if(|last| Some(&*last.text) == result);
    }

    /// The surest sign of a new game.
    fn at_event_tag(&mut self) -> bool {
        self.input.line_is_blank && self.input.ahead().starts_with("[Event \"")
    }

    /// Reads a tag, and tells whether it belongs to the next game.
    fn tag(&mut self) -> bool {
        let line = self.input.line;
        self.input.advance();
        self.input.take_while(char::is_whitespace);
        let name = self.input.take_while(is_tag_name);
        self.input.take_while(char::is_whitespace);
        let quote =
            ["\"", "“"].into_iter().find(|quote| !name.is_empty() && self.input.skip(quote));
        match quote.and_then(|quote| self.tag_value(quote == "“")) {
            Some(value) => self.add_tag(name, value, line),
            None => {
                self.input.take_while(|c| c != '\n' && c != ']');
                self.input.skip("]");
                self.fail(line, "a tag is written `[Name \"value\"]`");
                false
            }
        }
    }

    /// A game with no moves has no result to end it. It ends where the tags start over: at a gap
    /// after which one of them comes again, or else at a second `Event` or first tag.
    fn add_tag(&mut self, name: String, value: String, line: usize) -> bool {
        let tags = &mut self.game.tags.0;
        if line > mem::replace(&mut self.last_tag_line, self.input.line) + 1 {
            self.block = (tags.len(), line);
        }
        let earlier = tags.iter().take(MOST_TAGS).position(|it| it.0.eq_ignore_ascii_case(&name));
        let next_game = match earlier {
            Some(index) if index < self.block.0 => Some(self.block),
            Some(index) if index == 0 || name == "Event" => Some((tags.len(), line)),
            _ => None,
        };
        tags.push((name, value));
        let Some((index, line)) = next_game else { return false };
        self.next.tags.0 = tags.split_off(index);
        self.next.place = Some(self.place(line));
        true
    }

    /// Only a quote before `]` ends the value, as many programs forget to escape the others.
    fn tag_value(&mut self, is_curly: bool) -> Option<String> {
        let mut value = String::new();
        loop {
            let mut c = self.input.peek()?;
            if c == '\n' {
                // A mail program may wrap a long value, but a tag that has ended is broken.
                let next_line = self.input.ahead()[1..].trim_start_matches(is_space);
                if value.trim_end().ends_with(']') || next_line.starts_with(['[', '\n']) {
                    return None;
                }
                c = ' ';
            }
            self.input.advance();
            let ahead = self.input.ahead();
            let is_quote = c == '"' || (c == '”' && (is_curly || ahead.starts_with("]\n")));
            match c {
                _ if is_quote && ahead.trim_start().starts_with(']') => {
                    self.input.take_while(char::is_whitespace);
                    self.input.advance();
                    return Some(value);
                }
                '\\' if ahead.starts_with(['"', '\\']) && !ahead.starts_with("\"]\n") => {
                    c = self.input.advance()?;
                }
                _ => {}
            }
            self.input.keep(c, &mut value);
        }
    }

    fn escaped_line(&mut self) {
        if !self.input.skip(SCRIPT_MARK) {
            self.input.rest_of_line();
            return;
        }
        // A script has an allowance of its own, which its marks do not count against.
        let script = self.game.script.get_or_insert_default();
        let allowance = self.input.allowance + SCRIPT_MARK.len();
        let is_encoded = !self.input.skip(" ") && self.input.skip(ENCODED);
        let room = (MAX_SCRIPT_BYTES + 1).saturating_sub(script.len());
        self.input.allowance = if is_encoded { room * "%1B".len() } else { room };
        match self.input.rest_of_line() {
            line if is_encoded => script.push_str(&percent_decode_str(&line).decode_utf8_lossy()),
            line => script.push_str(&line),
        }
        self.input.advance();
        let is_too_large = script.len() >= MAX_SCRIPT_BYTES;
        script.extend((!is_too_large).then_some('\n'));
        self.input.allowance = allowance;
        if is_too_large {
            let cause = format!("this game's script is larger than {} MiB", MAX_SCRIPT_BYTES >> 20);
            self.fail(self.input.line, cause);
        }
    }

    fn comment(&mut self) {
        let text = self.comment_text();
        self.notes().push(Note::Comment(text));
    }

    fn comment_text(&mut self) -> String {
        let line = self.input.line;
        if self.input.advance() == Some(';') {
            return single_spaced(&self.input.rest_of_line().replace('}', ")"));
        }
        let mut text = String::new();
        while !self.input.skip("}") {
            let cut_short = self.at_event_tag();
            match (!cut_short).then(|| self.input.advance()).flatten() {
                Some(c) => self.input.keep(c, &mut text),
                None => {
                    self.fail(line, "this comment has no closing `}`");
                    break;
                }
            }
        }
        single_spaced(&text)
    }

    fn variation(&mut self) {
        let line = self.input.line;
        self.input.advance();
        let (mut text, mut depth) = (String::new(), 0_usize);
        loop {
            let cut_short = self.input.line_is_blank && is_tag(self.input.ahead());
            let Some(c) = self.input.peek().filter(|_| !cut_short) else {
                return self.fail(line, "this variation has no closing `)`");
            };
            if matches!(c, '{' | ';') {
                for c in format!("{{{}}}", self.comment_text()).chars() {
                    self.input.keep(c, &mut text);
                }
                continue;
            }
            self.input.advance();
            match c {
                ')' if depth == 0 => break,
                ')' => depth -= 1,
                '(' => depth += 1,
                _ => {}
            }
            self.input.keep(c, &mut text);
        }
        self.notes().push(Note::Variation(single_spaced(&text)));
    }

    fn glyph(&mut self) {
        self.input.advance();
        match self.input.take_while(|c| c.is_ascii_digit()).parse() {
            Ok(number) => self.notes().push(Note::Glyph(number)),
            Err(_) => self.fail(self.input.line, "`$` takes a number from 0 to 255"),
        }
    }

    /// Reads a move, a move number or a sign, and tells whether it was the result.
    fn word(&mut self) -> bool {
        let in_word = |c: char| !c.is_whitespace() && !"{}()[];,$".contains(c);
        let mut word = self.input.take_while(in_word);
        if word.ends_with(|c: char| c.is_ascii_digit())
            && let [b'(', b'A'..=b'Z', b')', ..] = self.input.ahead().as_bytes()
        {
            // The promotion `e8(Q)`.
            word.extend((0..3).filter_map(|_| self.input.advance()));
            word.push_str(&self.input.take_while(in_word));
        }
        let word = result(&word).unwrap_or_else(|| without_number(&word));
        let (word, result) = result(word).map_or_else(|| split_result(word), |it| ("", Some(it)));
        let (text, verdict) = word.split_at(word.trim_end_matches(['!', '?']).len());
        if let Some(glyph) = glyph(text) {
            self.notes().push(glyph);
        } else if !matches!(text.trim_end_matches(['+', '#']), "" | "e.p." | "e.p" | "ep") {
            self.game.moves.push(Move {
                text: text.to_owned(),
                line: self.input.line,
                ..Move::default()
            });
        }
        self.notes().extend(glyph(verdict));
        result.inspect(|result| self.finish(result)).is_some()
    }

    fn finish(&mut self, result: &str) {
        match self.game.tags.get("Result").map(super::result) {
            None | Some(Some(UNFINISHED)) => self.game.tags.set("Result", result),
            Some(Some(tagged)) if result != tagged && result != UNFINISHED => {
                let cause = format!("the moves end in {result}, but the Result tag says {tagged}");
                self.game.warnings.push(Fault::new(cause).at(self.place(self.input.line)));
            }
            Some(None) if result != UNFINISHED => self.game.tags.set("Result", result),
            Some(_) => {}
        }
        self.comments_after_result();
    }

    /// They are about this game, unless a blank line comes first and another game follows.
    fn comments_after_result(&mut self) {
        let mut is_apart = false;
        loop {
            is_apart |= self.input.take_while(char::is_whitespace).matches('\n').count() > 1;
            match self.input.peek() {
                Some('{' | ';') if self.input.allowance == 0 => return,
                Some('{' | ';') if is_apart => {
                    let text = self.comment_text();
                    self.next.preface.push(Note::Comment(text));
                }
                Some('{' | ';') => self.comment(),
                Some(_) => return,
                None => break,
            }
        }
        let last = mem::take(&mut self.next.preface);
        self.notes().extend(last);
    }

    fn notes(&mut self) -> &mut Vec<Note> {
        match self.game.moves.last_mut() {
            Some(last) => &mut last.notes,
            None => &mut self.game.preface,
        }
    }

    fn fail(&mut self, line: usize, cause: impl Into<String>) {
        if self.fault.is_none() {
            self.fault = Some(Fault::new(cause).at(self.place(line)));
        }
    }

    fn place(&self, line: usize) -> Place {
        Place { source: Arc::clone(&self.source), line, column: 1 }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        self.input.allowance = MAX_GAME_BYTES;
        (self.game, self.block) = (mem::take(&mut self.next), (0, 0));
        self.game();
        let (game, fault) = (mem::take(&mut self.game), self.fault.take());
        match self.failure().or(fault) {
            Some(fault) => Some(Err(fault)),
            None => game.place.is_some().then_some(Ok(game)),
        }
    }
}

fn glyph(sign: &str) -> Option<Note> {
    GLYPHS.iter().find(|(known, _)| *known == sign).map(|&(_, number)| Note::Glyph(number))
}

fn is_space(c: char) -> bool {
    c.is_whitespace() && c != '\n'
}

pub(super) fn is_tag_name(c: char) -> bool {
    c.is_alphanumeric() || "_+#=:-.".contains(c)
}

fn is_tag(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|rest| {
        let rest = rest.trim_start().trim_start_matches(is_tag_name);
        rest.trim_start().starts_with(['"', '“'])
    })
}

/// Drops the `12.`, `12...` or `...` before a move, and a bare `12`.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    // Four zeros are the null move of UCI.
    if (rest.is_empty() && word != "0000") || rest.starts_with(['.', '…']) {
        rest.trim_start_matches(['.', '…'])
    } else {
        word
    }
}

/// Parts a move from a result that follows it with no space, as in `Nf3*` or `Qh4#0-1`.
fn split_result(word: &str) -> (&str, Option<&'static str>) {
    let is_move = |text: &str| {
        let text = text.trim_end_matches(['+', '#', '!', '?']);
        let has_square = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
        // After a colon comes a tag, which may be any text.
        !text.contains(':')
            && (text.as_bytes().windows(2).any(has_square)
                || text.ends_with("-O")
                || text.ends_with("0-0"))
    };
    let parted = ["1-0", "0-1", "1/2-1/2", "½-½", UNFINISHED].into_iter().find_map(|spelling| {
        Some((word.strip_suffix(spelling).filter(|text| is_move(text))?, result(spelling)))
    });
    parted.unwrap_or((word, None))
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
