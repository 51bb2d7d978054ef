//! An ending, with what is needed to judge it for each side.

use crate::kernel::referee::rules::{Condition, Ending, Part, Reads};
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
            ending: Ending { when: ending.when.as_ending(), ..ending },
        }
    }
}

impl Condition {
    /// An ending is judged for each side, but what it says of the last action is true only of the side
    /// that made it. A part such as `stuck() & dropping()` names its side already, and stays as it is.
    pub fn as_ending(&self) -> Self {
        let reads = Part::Condition(self).reads();
        match self {
            _ if !reads.intersects(Reads::ACTION | Reads::LAST_ACTION) || self.names_side() => {
                self.clone()
            }
            Self::All(parts) => Self::all(parts.iter().map(Self::as_ending)),
            Self::Either(parts) => Self::either(parts.iter().map(Self::as_ending)),
            Self::Opponent(inner) => Self::Opponent(inner.as_ending().into()),
            Self::Script(hook) => Self::Script(hook.clone().for_ending()),
            _ => Self::Acted.and(self.clone()),
        }
    }
}
