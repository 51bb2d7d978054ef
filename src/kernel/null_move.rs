//! The null move of analysis, in which a side lets its decision go by. No game offers it.

use super::action::Action;
use super::board::Square;
use super::flow::Turn;
use super::piece::{Kind, Kinds};
use super::position::Position;
use super::rule::{Body, Rule};
use super::way::{Mover, Way};

/// The id of the null move.
pub const NULL_MOVE: &str = "--";

/// The last rule of every game. It is for no kind of piece, so it never offers an action.
pub(super) fn rule() -> Rule {
    let way = Way { tag: Some(NULL_MOVE.into()), ..Way::new(Mover::Own, Kinds::NONE) };
    Rule {
        name: "null move".into(),
        place: None,
        caller: None,
        generation: 0,
        modifier: None,
        words: None,
        body: Body::Way(way.into()),
    }
}

impl Position {
    /// The null move, if it is one side's turn to move.
    pub fn null_move(&self) -> Option<Action> {
        let Turn::Side(side) = self.turn() else { return None };
        let way = self.rules.book.routes.len() - 1;
        (self.flow.phase == self.rules.main_phase)
            .then(|| Action::new(way, side, Kind::NONE, Square::NONE))
    }
}
