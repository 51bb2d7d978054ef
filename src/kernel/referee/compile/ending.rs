//! An ending, with what is needed to judge it for each side.

use crate::kernel::referee::rules::{Condition, Ending, Reads};
use crate::kernel::state::RuleId;

#[derive(Clone)]
pub struct CompiledEnding {
    pub rule: RuleId,
    pub ending: Ending,
    /// It only holds for a side with no legal action, so it can mostly be skipped.
    pub needs_stuck: bool,
    /// It depends on the last action, so the position alone does not show that it has been reached.
    pub reads_action: bool,
    /// It holds for every side or for none, so one side's answer will do.
    pub is_impartial: bool,
}

impl CompiledEnding {
    pub fn new(rule: RuleId, ending: Ending, reads: Reads) -> Self {
        Self {
            rule,
            is_impartial: (Reads::STATE | Reads::PHASE | Reads::HISTORY).contains(reads),
            needs_stuck: ending.when.parts().iter().any(|part| matches!(part, Condition::Stuck)),
            reads_action: reads.intersects(Reads::ACTION | Reads::LAST_ACTION),
            ending,
        }
    }
}
