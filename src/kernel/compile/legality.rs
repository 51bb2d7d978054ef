//! What is known about a move before any position is looked at.

use super::rulebook::Rules;
use crate::kernel::board::Board;
use crate::kernel::rules::Condition;
use crate::kernel::state::Action;

/// How much is left to check about a move that a table has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legality {
    /// There is no such move.
    None,
    /// All its rules have to be asked, and another line may lead to the same move.
    MayRepeat,
    /// All its rules have to be asked.
    Candidate,
    /// Only a rule that forbids could object.
    PseudoLegal,
    /// It is legal, unless it leaves or enters a square that matters to a royal piece or is watched.
    Legal,
}

impl Legality {
    /// How much the rules have to say about a move of the shared table.
    pub(super) fn of(rules: &Rules, board: &Board, action: Action) -> Self {
        let (compiled, plan) = (rules.compiled(action), rules.plan(action));
        let decide = |when: &Condition| when.decide(board, action.side, action.from, action.to);
        let never = |when: &Condition| decide(when) == Some(false);
        let is_complete = compiled.action_rule.lands_plainly()
            && compiled.action_rule.also_takes.is_none()
            && !(compiled.action_rule.chain.is_some() && action.is_capture())
            && !compiled.aims_per_piece
            && decide(&compiled.action_condition) == Some(true)
            && plan.transforms.iter().all(|(_, it)| never(&it.may) && never(&it.must))
            && plan.variations.iter().all(|variation| never(&variation.when));
        let is_unopposed =
            plan.forbids_if_clear.iter().all(never) && (plan.is_simple || plan.forbids.is_empty());
        match (is_complete, is_unopposed) {
            (true, true) => Self::Legal,
            (true, false) => Self::PseudoLegal,
            (false, _) => Self::Candidate,
        }
    }
}
