//! The position editor. The page keeps the changes, so the game is untouched until it begins anew.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::Table;
use crate::kernel::{Fault, Kind, Node, Phase, Piece, Position, Result};
use crate::session::clear_board;
use crate::view::svg;
use crate::web::message::{Arrangement, Seat, explain};

impl Table {
    pub(super) fn arrange(&mut self, arrangement: Arrangement) -> Result<Value> {
        let mut position = self.session.draft()?;
        if arrangement.cleared {
            clear_board(&mut position)?;
        }
        for (name, piece) in &arrangement.changes {
            let at = position.board().parse(name);
            let at = at.ok_or_else(|| Fault::new(format!("`{name}` is not a square")))?;
            let square = position.board().locate(at)?;
            position.clear(square);
            if let Some((Seat(side), kind)) = piece {
                position.put(square, Piece::new(Some(*side), Kind::parse(kind)?))?;
            }
        }
        if let Some(Seat(side)) = arrangement.turn {
            position.set_turn(side, Phase::MAIN)?;
        }
        if arrangement.begin {
            self.begin(|session| session.set_up(position.clone()))?;
            (self.is_used, self.has_changes) = (true, true);
        }
        let style = svg::Style { interactive: true, bare: true, ..svg::Style::default() };
        Ok(json!({
            "svg": svg::position(&position, &style),
            "turn": position.flow().side.name(),
            "lines": lines(&position),
            "problem": Node::new(position).err().as_ref().map(explain),
        }))
    }
}

/// The lines of script that have a game start with the pieces of this position.
fn lines(position: &Position) -> String {
    let (board, mut placed) = (position.board(), BTreeMap::<_, Vec<String>>::new());
    for square in board.squares() {
        if let Some(Piece { side: Some(side), kind, .. }) = position.piece(square) {
            placed.entry((side, kind)).or_default().push(board.coord(square).to_string());
        }
    }
    let puts = placed.iter().map(|((side, kind), squares)| {
        format!("\ngame.put(\"{kind}\", \"{}\", \"{}\");", squares.join(" "), side.name())
    });
    ["game.armies([]);".to_owned()].into_iter().chain(puts).collect()
}
