//! FEN as Fairy-Stockfish writes it.

use crate::kernel::{Position, Result, Slot};
use crate::notation::fen;

/// The variables of `lib/counting`, which take the places of the en passant square and the clock.
const COUNTING: [&str; 2] = ["count_limit", "counted"];

fn variable(position: &Position, name: &str) -> Option<i32> {
    match position.schema().fields().find(|(field, _)| field.name == name)? {
        (_, Slot::Variable(variable)) => Some(position.value(variable, position.flow().side)),
        _ => None,
    }
}

/// What Fairy-Stockfish has no field for follows the move number, where other programs stop reading.
pub fn write(position: &Position) -> Result<String> {
    fen::write_foreign(position, |fields| {
        if let ([Some(allowed @ 1..), Some(counted)], [_, _, _, limit, .., count, _]) =
            (COUNTING.map(|name| variable(position, name)), fields)
        {
            (*limit, *count) = (allowed.to_string(), counted.to_string());
        }
    })
}
