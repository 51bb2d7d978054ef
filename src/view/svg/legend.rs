//! A position's marks and variables in words.

use serde::Serialize;

use super::canvas::{Canvas, LABEL, Text, draw};
use super::layout::Layout;
use crate::game::Field;
use crate::kernel::{Piece, Position, Side, Slot, Square};
use crate::notation::values::Variable;

/// A line of the legend.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Note {
    pub symbol: Option<char>,
    pub text: String,
    /// It lists cards, which the page shows in a way of its own.
    #[serde(skip)]
    pub has_cards: bool,
}

/// The variables that have a label, and the meaning of each symbol now on the board.
pub fn legend(position: &Position) -> Vec<Note> {
    let note = |(field, slot): (&Field, Slot)| {
        let is_used = match slot {
            Slot::Variable(slot) => {
                let value = |side| Variable { field, slot }.shown(position, side);
                let values = match field.per_side {
                    true => position
                        .board()
                        .sides()
                        .iter()
                        .map(|side| {
                            format!("{} {}", capital(side_name(position, Some(side))), value(side))
                        })
                        .collect::<Vec<_>>()
                        .join(", "),
                    false => value(Side::White),
                };
                let text = format!("{}: {values}", field.label.as_ref()?);
                return Some(Note {
                    symbol: None,
                    text,
                    has_cards: Variable { field, slot }.has_cards(),
                });
            }
            Slot::PieceMark(bits) => {
                let mut pieces =
                    position.pieces().filter_map(|(square, ..)| position.piece(square));
                !position.is_simultaneous() && pieces.any(|piece| bits.get(piece.marks) > 0)
            }
            Slot::SquareMark(mark) => position
                .board()
                .sides()
                .iter()
                .any(|side| position.members(mark.index(side)).next().is_some()),
            Slot::Link(kind) => position.links(kind).next().is_some(),
        };
        let symbol = field.symbol.filter(|_| is_used)?;
        let symbol =
            if is_slight(symbol) && matches!(slot, Slot::SquareMark(_)) { '◤' } else { symbol };
        Some(Note { symbol: Some(symbol), text: label(field).to_owned(), has_cards: false })
    };
    position.schema().fields().filter_map(note).collect()
}

pub(super) fn draw(canvas: &mut Canvas, layout: &Layout, notes: &[Note]) {
    for (row, Note { symbol, text, .. }) in (0..).zip(notes) {
        let text = symbol.map_or(text.clone(), |symbol| format!("{symbol} {text}"));
        draw!(
            canvas,
            r#"<text x="{}" y="{}" font-size="{}" fill="{LABEL}">{}</text>"#,
            layout.margin,
            layout.foot + row * layout.margin + layout.font,
            layout.font,
            Text(&text)
        );
    }
}

/// A square mark that the script gives a mere speck for a symbol is drawn as a turned-down corner.
pub(super) fn is_slight(symbol: char) -> bool {
    matches!(symbol, '\'' | '.' | ',' | '`')
}

fn label(field: &Field) -> &str {
    field.label.as_ref().unwrap_or(&field.name)
}

fn side_name(position: &Position, side: Option<Side>) -> &str {
    side.map_or("neutral", |side| position.rules().side_name(side))
}

pub fn capital(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

/// In real time, a piece mark that counts and has a label is a timer, in tenths of a second.
pub(super) fn is_timer(position: &Position, field: &Field, max: u32) -> bool {
    position.is_simultaneous() && field.label.is_some() && max > 1
}

fn time_left(field: &Field, ticks: u32) -> String {
    format!("{} for another {}.{} s", label(field), ticks / 10, ticks % 10)
}

/// Each timer of the piece on a square, as in `resting for another 3.7 s`.
pub fn timers(position: &Position, square: Square) -> Vec<String> {
    let piece = position.piece(square);
    let marks = piece.iter().flat_map(|piece| piece_marks(position, piece));
    let running = marks.filter(|&(field, _, max)| is_timer(position, field, max));
    running.map(|(field, ticks, _)| time_left(field, ticks)).collect()
}

fn is_shown(field: &Field) -> bool {
    field.symbol.is_some() || field.label.is_some()
}

/// The marks on a piece that are meant to be seen, each with its value and its greatest value.
pub(super) fn piece_marks<'a>(
    position: &'a Position,
    piece: &'a Piece,
) -> impl Iterator<Item = (&'a Field, u32, u32)> {
    let marks = position.schema().fields().filter_map(|(field, slot)| match slot {
        Slot::PieceMark(bits) if is_shown(field) => Some((field, bits.get(piece.marks), bits.max)),
        _ => None,
    });
    marks.filter(|&(_, value, _)| value > 0)
}

/// The marks on a square that are meant to be seen, each with its owner if it has one.
pub(super) fn square_marks(
    position: &Position,
    square: Square,
) -> impl Iterator<Item = (&Field, Option<Side>)> {
    let marks = position.schema().fields().filter_map(|(field, slot)| match slot {
        Slot::SquareMark(mark) if is_shown(field) => Some((field, mark)),
        _ => None,
    });
    marks.flat_map(move |(field, mark)| {
        let sides = position.board().owners(field.per_side).iter();
        sides
            .filter(move |&side| position.members(mark.index(side)).any(|marked| marked == square))
            .map(move |side| (field, field.per_side.then_some(side)))
    })
}

/// As in "white Crane carrying black Tug".
pub(super) fn name(position: &Position, piece: &Piece) -> String {
    let kind =
        position.rules().piece(piece.kind).map_or(piece.kind.to_string(), |it| it.name.clone());
    let mut text = format!("{} {kind}", side_name(position, piece.side));
    for (field, value, max) in piece_marks(position, piece) {
        let mark = match max {
            _ if is_timer(position, field, max) => time_left(field, value),
            2.. => format!("{}: {value}", label(field)),
            _ => label(field).to_owned(),
        };
        text = format!("{text} ({mark})");
    }
    let load: Vec<String> = piece.load.iter().map(|carried| name(position, carried)).collect();
    if load.is_empty() { text } else { format!("{text} carrying {}", load.join(" and ")) }
}

/// A square's name and all that is on it.
pub(super) fn describe(position: &Position, square: Square) -> String {
    let mut parts: Vec<String> =
        position.piece(square).iter().map(|top| name(position, top)).collect();
    let buried = position.buried(square).iter().rev();
    parts.extend(buried.map(|piece| format!("buried {}", name(position, piece))));
    parts.extend(square_marks(position, square).map(|(field, side)| match side {
        Some(_) => format!("{} {}", side_name(position, side), label(field)),
        None => label(field).to_owned(),
    }));
    parts.extend(position.is_hole(square).then(|| position.rules().hole_name().to_owned()));
    parts.extend(position.is_unseen(square).then(|| "out of sight".to_owned()));
    let at = position.board().coord(square);
    if parts.is_empty() { at.to_string() } else { format!("{at}: {}", parts.join(", ")) }
}
