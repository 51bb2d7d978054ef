//! The lines under a board: what its signs mean, and the state that is not on it.

use super::cell::{BURIED, CARRIED, owners, symbol};
use super::inline;
use crate::game::Field;
use crate::kernel::{Piece, Position, Side, Slot, Square};
use crate::notation::values::Variable;

/// A title, and what there is to list under it.
pub type Entry = (String, Vec<String>);

pub fn lines(position: &Position) -> Vec<String> {
    let entries = entries(position, false).into_iter().filter(|(_, items)| !items.is_empty());
    entries.map(|(title, items)| format!("{title}: {}", items.join(", "))).collect()
}

/// The same titles for every position of a game. With `all`, also of the state that is not drawn.
pub fn entries(position: &Position, all: bool) -> Vec<Entry> {
    let stowed = |pieces: &[Piece]| {
        let letters: String = pieces.iter().map(|it| it.letter(position.board())).collect();
        (!pieces.is_empty()).then(|| format!(" {letters}"))
    };
    let buried = by_square(position, |square| stowed(position.buried(square)));
    let carried = by_square(position, |square| stowed(&position.piece(square)?.load));
    let mut entries =
        vec![(format!("{BURIED} buried"), buried), (format!("{CARRIED} carried"), carried)];
    for (field, slot) in position.schema().fields() {
        let is_drawn = match slot {
            Slot::Variable(_) => field.label.is_some(),
            _ => field.symbol.is_some(),
        };
        if all || is_drawn {
            entries.extend(of_field(position, field, slot));
        }
    }
    let board = position.board();
    if board.sides().len() > 2 {
        let out = position.flow().out.iter().map(|side| board.side_id(side).into());
        entries.push(("out".into(), out.collect()));
    }
    if let Some(name) = position.rules().hands() {
        let title = |side| format!("{}'s {}", board.side_id(side), inline(name));
        entries.extend(board.sides().iter().map(|side| (title(side), hand(position, side))));
    }
    entries
}

/// Each square for which there is a `detail`, with that after its name.
fn by_square(position: &Position, detail: impl Fn(Square) -> Option<String>) -> Vec<String> {
    let board = position.board();
    let item = |square| Some(format!("{}{}", board.coord(square), detail(square)?));
    board.squares().filter_map(item).collect()
}

fn of_field(position: &Position, field: &Field, slot: Slot) -> Vec<Entry> {
    let label = inline(field.label.as_ref().unwrap_or(&field.name));
    let sign = symbol(field).map(|symbol| symbol + " ").unwrap_or_default();
    let name = |square| position.board().coord(square).to_string();
    match slot {
        Slot::Variable(slot) => {
            let item = |(owner, side): (Option<Side>, _)| {
                let value = Variable { field, slot }.shown(position, side);
                owner
                    .map_or(value.clone(), |it| format!("{} {value}", position.board().side_id(it)))
            };
            vec![(label.into(), owners(position.board(), field).map(item).collect())]
        }
        Slot::PieceMark(bits) => {
            let detail = |square| match bits.get(position.piece(square)?.marks) {
                0 => None,
                _ if bits.max == 1 => Some(String::new()),
                count => Some(format!(" ({count})")),
            };
            vec![(format!("{sign}{label}"), by_square(position, detail))]
        }
        Slot::SquareMark(mark) => {
            let entry = |(owner, side): (Option<Side>, _)| {
                let owner = owner
                    .map(|owner| format!("{}'s ", position.board().side_id(owner)))
                    .unwrap_or_default();
                let items = position.members(mark.index(side)).map(name).collect();
                (format!("{sign}{owner}{label}"), items)
            };
            owners(position.board(), field).map(entry).collect()
        }
        Slot::Link(kind) => {
            let links = position.links(kind).map(|it| format!("{}-{}", name(it.from), name(it.to)));
            vec![(format!("{sign}{label}"), links.collect())]
        }
    }
}

fn hand(position: &Position, side: Side) -> Vec<String> {
    let item = |(kind, count)| match (Piece::new(Some(side), kind).letter(position.board()), count)
    {
        (piece, 1) => piece,
        (piece, count) => format!("{piece} x{count}"),
    };
    position.hand(side).map(item).collect()
}
