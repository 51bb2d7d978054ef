//! Moves a fault to where its author will look for it.

use crate::kernel::{Fault, Place};

fn moved(fault: &Fault, place: Option<Place>) -> Fault {
    let mut moved = Fault::new(fault.cause()).at(place);
    if let Some(help) = fault.help() {
        moved = moved.with_help(help);
    }
    fault.notes().iter().fold(moved, Fault::with_note)
}

/// Removes the place from a fault that is not the mistake of the line that raised it.
pub fn unplaced(fault: &Fault) -> Fault {
    moved(fault, None)
}

/// Moves a fault from a built-in library to the line that called it.
pub fn called_from(fault: Fault, caller: Option<Place>) -> Fault {
    match (fault.place(), caller) {
        (Some(inner), Some(caller)) => {
            moved(&fault, Some(caller)).with_note(format!("found at {inner}"))
        }
        _ => fault,
    }
}

/// Moves a fault from a call to the string or key among its arguments that the cause names.
pub fn pinpoint(fault: Fault) -> Fault {
    let named = fault.cause().split('`').nth(1).filter(|named| !named.is_empty());
    match named.zip(fault.place()).and_then(|(named, call)| argument(named, call)) {
        Some(place) => moved(&fault, Some(place)),
        None => fault,
    }
}

/// Where `named` stands between the brackets of the call that starts at `call`, if just once.
fn argument(named: &str, call: &Place) -> Option<Place> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let is_letter = named.len() == 1 && named.starts_with(|c: char| c.is_ascii_uppercase());
    let (mut depth, mut in_string, mut found) = (0, false, Vec::new());
    let lines = call.source.text.lines().enumerate().skip(call.line.checked_sub(1)?);
    for (index, line) in lines {
        let skipped = if index + 1 == call.line { call.column.saturating_sub(1) } else { 0 };
        for (column, (at, c)) in line.char_indices().enumerate().skip(skipped) {
            if let Some(after) = line[at..].strip_prefix(named) {
                let before = &line[..at];
                // A piece's letter may stand in a list of others, so capitals beside it do not
                // count.
                let joins = |c: char| if is_letter { c.is_lowercase() } else { is_word(c) };
                let is_whole = !before.ends_with(joins) && !after.starts_with(joins);
                if is_whole && depth > 0 && (in_string || after.starts_with(':')) {
                    found.push(Place { line: index + 1, column: column + 1, ..call.clone() });
                }
            }
            match c {
                '"' => in_string = !in_string,
                _ if in_string => {}
                '(' => depth += 1,
                ')' if depth == 1 => return found.pop().filter(|_| found.is_empty()),
                ')' if depth > 0 => depth -= 1,
                _ if depth == 0 && !is_word(c) => return None,
                _ => {}
            }
        }
    }
    None
}
