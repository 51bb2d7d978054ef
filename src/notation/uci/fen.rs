//! The few ways in which Fairy-Stockfish's FEN differs from ours.

use std::sync::Arc;

use crate::kernel::{Fault, Node, Position, Result, Rules, Slot};
use crate::notation::fen;

/// The variables of `lib/counting`, which take the places of the en passant square and the clock.
const COUNTING: [&str; 2] = ["count_limit", "counted"];

fn variable(position: &Position, name: &str) -> Option<i32> {
    match position.schema().fields().find(|(field, _)| field.name == name)? {
        (_, Slot::Variable(variable)) => Some(position.value(variable, position.flow().side)),
        _ => None,
    }
}

/// Reads a position, and tells what is impossible about it.
pub fn read(rules: &Arc<Rules>, text: &str) -> Result<(Node, Vec<Fault>)> {
    let mut fields: Vec<&str> = text.split_whitespace().collect();
    if fields
        .get(2)
        .is_some_and(|third| third.starts_with(|it: char| it.is_ascii_digit() || it == '+'))
    {
        fields.splice(2..2, ["-", "-"]);
    }
    let counts = rules.schema().fields().any(|(field, _)| field.name == COUNTING[0]);
    let mut state = String::new();
    if let [_, _, _, limit, .., count, _] = &mut fields[..]
        && counts
        && limit.parse::<u32>().is_ok()
    {
        state = format!(" v1:{}={limit};{}={count}", COUNTING[0], COUNTING[1]);
        (*limit, *count) = ("-", "0");
    }
    fen::read_with_warnings(rules, &format!("{}{state}", fields.join(" ")))
}

/// Writes a position without the field that only Heterodox reads.
pub fn write(position: &Position) -> Result<String> {
    let ours = fen::write(position)?;
    let mut fields: Vec<String> =
        ours.split(' ').filter(|it| !it.starts_with("v1:")).map(Into::into).collect();
    if let ([Some(allowed @ 1..), Some(counted)], [_, _, _, limit, .., count, _]) =
        (COUNTING.map(|name| variable(position, name)), &mut fields[..])
    {
        (*limit, *count) = (allowed.to_string(), counted.to_string());
    }
    Ok(fields.join(" "))
}
