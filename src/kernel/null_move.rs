//! The null move of analysis, in which a side lets its decision go by. No game offers it.

use super::action::Action;
use super::action_rule::{ActionRule, Mover};
use super::board::Square;
use super::flow::Turn;
use super::piece::{Kind, Kinds};
use super::position::Position;
use super::rule::{Body, Rule};

/// The id of the null move.
pub const NULL_MOVE: &str = "--";

/// The last rule of every game. It is for no kind of piece, so it never offers an action.
pub(super) fn rule() -> Rule {
    let action_rule =
        ActionRule { tag: Some(NULL_MOVE.into()), ..ActionRule::new(Mover::Own, Kinds::NONE) };
    Rule {
        name: "null move".into(),
        place: None,
        caller: None,
        generation: 0,
        modifier: None,
        words: None,
        body: Body::Action(action_rule.into()),
    }
}

impl Position {
    /// The null move, if it is one side's turn to move.
    pub fn null_move(&self) -> Option<Action> {
        let Turn::Side(side) = self.turn() else { return None };
        let action_rule = self.rules.book.routes.len() - 1;
        (self.flow.phase == self.rules.main_phase)
            .then(|| Action::new(action_rule, side, Kind::NONE, Square::NONE))
    }
}
