//! A fault as a terminal shows it: the cause, the line with a caret, and the likely fix.

use std::borrow::Cow;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::controls::is_control;
use crate::kernel::{Fault, Place};

/// In colour, to be printed through `anstream`. There is no line end after the last line.
pub fn render(fault: &Fault) -> String {
    draw(fault, Level::ERROR, &Renderer::styled())
}

/// As [`render`], without colour.
pub fn plain(fault: &Fault) -> String {
    draw(fault, Level::ERROR, &Renderer::plain())
}

/// As [`render`], for something that is only suspicious.
pub fn warning(fault: &Fault) -> String {
    draw(fault, Level::WARNING, &Renderer::styled())
}

/// Text that cannot steer a terminal: each control character but line end and tab becomes a symbol.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.contains(is_control) {
        text.chars().map(symbol).collect::<String>().into()
    } else {
        text.into()
    }
}

fn symbol(c: char) -> char {
    const PICTURES: u32 = 0x2400;
    match c {
        _ if !is_control(c) => c,
        '\0'..' ' => char::from_u32(PICTURES + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER),
        _ => char::REPLACEMENT_CHARACTER,
    }
}

/// A script can put a megabyte into a message.
fn clipped(text: &str) -> String {
    const LONGEST: usize = 4_000;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", printable(&text[..end])),
        None => printable(text).into(),
    }
}

fn draw(fault: &Fault, level: Level<'static>, renderer: &Renderer) -> String {
    let mut group = Group::with_title(level.primary_title(clipped(fault.cause())));
    if let Some(place) = fault.place() {
        group = with_place(group, place, fault.cause().split('`').nth(1).unwrap_or_default());
    }
    let help = fault.help().map(|help| Level::HELP.message(clipped(help)));
    let notes = fault.notes().iter().map(|note| Level::NOTE.message(clipped(note)));
    renderer.render(&[group.elements(help).elements(notes)])
}

fn with_place<'a>(group: Group<'a>, place: &'a Place, named: &str) -> Group<'a> {
    let name = printable(&place.source.name);
    let Some(line) = place.source.text.lines().nth(place.line.saturating_sub(1)) else {
        return group.element(Origin::path(name).line(place.line));
    };
    let line = printable(line);
    let caret = AnnotationKind::Primary.span(token_at(&line, place.column, named));
    group.element(Snippet::source(line).path(name).line_start(place.line).annotation(caret))
}

/// The bytes of what starts in this column: what the cause has `named`, a string, a word or a symbol.
fn token_at(line: &str, column: usize, named: &str) -> Range<usize> {
    let start =
        line.char_indices().nth(column.saturating_sub(1)).map_or(line.len(), |(start, _)| start);
    let rest = &line[start..];
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let length = match rest.chars().next() {
        None => 0,
        Some(_) if !named.is_empty() && rest.starts_with(named) => named.len(),
        Some('"') => rest[1..].find('"').map_or(rest.len(), |end| end + 2),
        Some(first) if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
        Some(first) => first.len_utf8(),
    };
    start..start + length
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::Source;

    fn at(text: &str, line: usize, column: usize) -> Place {
        let source = Source { name: "mine.rhai".into(), text: text.into() };
        Place { source: source.into(), line, column }
    }

    #[test]
    fn the_caret_stays_under_its_word_after_tabs_and_wide_characters() {
        let fault = Fault::new("no such function").at(at("\n\tf(\"王\").pice();", 2, 9));
        insta::assert_snapshot!(plain(&fault.with_help("try `piece`").with_note("a\nb")), @r#"
        error: no such function
         --> mine.rhai:2:9
          |
        2 |     f("王").pice();
          |             ^^^^
          |
          = help: try `piece`
          = note: a
                  b
        "#);
    }

    #[test]
    fn control_characters_never_get_through() {
        let nasty = "\u{1b}[2J\u{9b}\u{7}\r\u{202e}";
        let mut place = at(nasty, 1, 3);
        place.source = Source { name: nasty.into(), text: nasty.into() }.into();
        let fault = Fault::new(nasty).at(place).with_help(nasty).with_note(nasty);
        assert!(!plain(&fault).contains(is_control));
        assert_eq!(printable(nasty), "␛[2J�␇␍�");
    }

    #[test]
    fn a_place_beyond_the_text_is_still_named() {
        for (line, column) in [(0, 0), (1, 99), (2, 1), (99, 99)] {
            assert!(plain(&Fault::new("odd").at(at("x\n", line, column))).contains("mine.rhai"));
        }
    }
}
