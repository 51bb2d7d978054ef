//! What one square shows.

use super::inline;
use crate::game::Field;
use crate::kernel::{Board, Piece, Position, Side, Slot, Square};

/// Stands before a piece that is buried.
pub const BURIED: char = '#';
/// Stands before a piece that is carried.
pub const CARRIED: char = '&';

pub struct Cell {
    pub piece: Option<Piece>,
    /// How the piece is written.
    pub letter: String,
    pub is_hole: bool,
    is_unseen: bool,
    /// The first piece carried and the highest piece buried, each after its sign.
    pub stowed: String,
    pub marks: Vec<Mark>,
}

pub struct Mark {
    pub symbol: String,
    /// Whose it is, for a square mark of which each side has its own.
    pub side: Option<Side>,
    pub is_on_piece: bool,
    /// Its place among the marks that are drawn.
    pub order: usize,
}

impl Cell {
    pub fn new(position: &Position, square: Square) -> Self {
        let piece = position.piece(square);
        let carried = piece.as_ref().and_then(|piece| piece.load.first());
        let stowed = [(CARRIED, carried), (BURIED, position.buried(square).last())];
        let stowed = stowed.iter().filter_map(|&(sign, piece)| {
            Some(format!("{sign}{}", piece?.letter(position.board())))
        });
        let mut marks = Vec::new();
        let fields = position.schema().fields();
        let drawn = fields.filter_map(|(field, slot)| Some((field, slot, symbol(field)?)));
        for (order, (field, slot, symbol)) in drawn.enumerate() {
            let mut add = |side, is_on_piece| {
                marks.push(Mark { symbol: symbol.clone(), side, is_on_piece, order });
            };
            match slot {
                Slot::PieceMark(bits)
                    if piece.as_ref().is_some_and(|it| bits.get(it.marks) > 0) =>
                {
                    add(None, true)
                }
                Slot::SquareMark(mark) => owners(position.board(), field)
                    .filter(|&(_, side)| position.members(mark.index(side)).any(|it| it == square))
                    .for_each(|(owner, _)| add(owner, false)),
                Slot::Link(kind) if position.links(kind).any(|link| link.from == square) => {
                    add(None, false)
                }
                _ => {}
            }
        }
        // Several marks may share a symbol, and the legend tells them apart.
        marks.dedup_by(|one, other| one.symbol == other.symbol);
        Self {
            stowed: stowed.collect(),
            letter: piece.iter().map(|it| it.letter(position.board())).collect(),
            piece,
            is_hole: position.is_hole(square),
            is_unseen: position.is_unseen(square),
            marks,
        }
    }

    /// Its pieces and marks, which is nothing for a bare square.
    pub fn contents(&self) -> String {
        let marks: String = self.marks.iter().map(|mark| mark.symbol.as_str()).collect();
        format!("{}{}{marks}", self.letter, self.stowed)
    }

    pub fn text(&self) -> String {
        match self.contents() {
            contents if !contents.is_empty() => contents,
            _ if self.is_hole => " ".into(),
            _ if self.is_unseen => "?".into(),
            _ => ".".into(),
        }
    }
}

pub fn symbol(field: &Field) -> Option<String> {
    field.symbol.map(|symbol| inline(&symbol.to_string()).into())
}

/// Each copy of a field: whose it is, and the side to ask for it by.
pub fn owners(board: &Board, field: &Field) -> impl Iterator<Item = (Option<Side>, Side)> {
    board.owners(field.per_side).iter().map(|side| (field.per_side.then_some(side), side))
}
