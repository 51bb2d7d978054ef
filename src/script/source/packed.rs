//! Packed scripts: one readable file that holds a game and every user's file that it needs.
//!
//! The files follow the script, each after a line `//// file: PATH`. Such a line within one of them
//! gets one more slash, so a packed file can be packed again.

use std::fmt::Write;

use super::header;
use crate::kernel::Place;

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

/// Whether two places are in one script. Those that are packed together share their source.
pub fn in_one_file(one: &Place, other: &Place) -> bool {
    let lines = one.source.text.lines().take(one.line.max(other.line));
    one.source == other.source && !lines.skip(one.line.min(other.line)).any(is_marker_at_any_depth)
}

/// Adds a file to the end of a packed script.
pub fn append(packed: &mut String, path: &str, text: &str) {
    let _ = writeln!(packed, "\n{MARKER}{path}");
    for line in text.trim_end().lines() {
        let _ = writeln!(packed, "{}{line}", if is_marker_at_any_depth(line) { "/" } else { "" });
    }
}

/// The same game with the designer's own script on top, where the packed one merely extends that.
pub fn unwrapped(packed: &str) -> String {
    let (own, parts) = split(packed, 0);
    let code = own.lines().filter(|line| !line.is_empty() && !line.starts_with("//"));
    let Some((first, rest)) = parts.split_first() else { return packed.into() };
    let is_bare = header::is_packed(own)
        && code.eq([format!("game.extend(\"{}\");", first.path).as_str()])
        && !first.path.contains('/')
        && rest.iter().all(|part| part.path != TYPED)
        && (rest.is_empty() || split(&first.text, 0).1.is_empty());
    if !is_bare {
        return packed.into();
    }
    let mut text = format!("{}\n", first.text.trim_end());
    rest.iter().for_each(|part| append(&mut text, &part.path, &part.text));
    text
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
