//! A record of what the latest action has done.

use super::action::{Action, Details};
use super::outcome::{Outcome, RuleId};
use super::piece::Piece;
use crate::kernel::board::{Side, Square, Squares};

/// Something that a script tells the players.
#[derive(Clone)]
pub struct Message {
    pub text: String,
    /// The one side that hears it, unless all do.
    pub to: Option<Side>,
    /// The squares that it names.
    pub squares: Squares,
}

/// What the latest action has done so far. Rules can ask about it, but it does not tell positions apart.
#[derive(Clone, Default)]
pub struct Effects {
    pub action: Option<Action>,
    pub details: Option<Details>,
    /// The pieces that the action set out to capture, each with its square.
    pub victims: Vec<(Square, Piece)>,
    /// The squares to which it brought pieces.
    pub moved: Vec<Square>,
    /// The pieces that it took off the board.
    pub taken: Vec<Piece>,
    /// The rules that have had an effect, in order.
    pub fired: Vec<RuleId>,
    /// The outcome that triggers may still set aside.
    pub outcome: Option<Outcome>,
    /// An outcome that they did set aside.
    pub set_aside: Option<Outcome>,
    pub messages: Vec<Message>,
    /// The ids of the attempts that have been refused since the last legal action.
    pub refused: Vec<String>,
    /// Where play goes on, if a script has said so: a side, and a phase or else a whole turn.
    pub next: Option<(Side, Option<u8>)>,
    pub wants_checkpoint: bool,
    /// The state of the seeded generator, during set-up only.
    pub chance: Option<u64>,
}

impl Effects {
    #[inline(always)]
    pub fn clear(&mut self) {
        (self.action, self.outcome, self.next, self.chance) = (None, None, None, None);
        (self.details, self.set_aside, self.wants_checkpoint) = (None, None, false);
        self.moved.clear();
        self.fired.clear();
        self.victims.clear();
        self.taken.clear();
        self.messages.clear();
        self.refused.clear();
    }
}
