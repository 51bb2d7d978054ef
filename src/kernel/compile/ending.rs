//! An ending, with what is needed to judge it for each side.

use super::bind::Binder;
use super::vocabulary::Vocabulary;
use crate::kernel::board::Shape;
use crate::kernel::fault::Result;
use crate::kernel::rules::{Condition, Ending, Number, Reads, Region};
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
    pub fn new(
        rule: RuleId,
        ending: &Ending,
        reads: Reads,
        vocabulary: &Vocabulary,
    ) -> Result<Self> {
        let when = of_the_mover(&ending.when, &mut Binder::new(vocabulary))?;
        Ok(Self {
            rule,
            is_impartial: is_impartial(&when),
            ending: Ending { when, ..ending.clone() },
            needs_stuck: ending.when.parts().iter().any(|part| matches!(part, Condition::Stuck)),
            reads_action: reads.has(Reads::ACTION | Reads::LAST_ACTION),
        })
    }
}

/// An ending is judged for each side, but what it says of the last action is true only of the side
/// that made it. A part such as `stuck() & dropping()` names its side already, and stays as it is.
pub fn of_the_mover(condition: &Condition, binder: &mut Binder<'_>) -> Result<Condition> {
    use Condition::*;
    let reads = binder.condition(&mut condition.clone())?;
    if !reads.has(Reads::ACTION | Reads::LAST_ACTION) || condition.names_side() {
        return Ok(condition.clone());
    }
    let mut each = |parts: &[Condition]| -> Result<Vec<_>> {
        parts.iter().map(|part| of_the_mover(part, binder)).collect()
    };
    Ok(match condition {
        All(parts) => Condition::all(each(parts)?),
        Either(parts) => Condition::either(each(parts)?),
        Opponent(inner) => Opponent(of_the_mover(inner, binder)?.into()),
        Script(hook) => {
            let mut hook = hook.clone();
            hook.closure = hook.in_ending.take().unwrap_or(hook.closure);
            Script(hook)
        }
        Constant(_) | Any(_) | Compare(..) | IsSide(_) | ToAct | Acted | During(_) | InCheck
        | Stuck | Can(_) | Moving(_) | Capturing(_) | Becoming(_) | Dropping | Ordinary
        | Using(_) | At(..) | Repeats | After(..) | Exposes(_) | Not(_) | Varied(_) => {
            Acted.and(condition.clone())
        }
    })
}

/// Whether a condition is plainly the same for every side. It knows the words that draws are made of.
fn is_impartial(condition: &Condition) -> bool {
    let is_shared = |number: &Number| {
        matches!(number, Number::Constant(_) | Number::Repetitions)
            || matches!(number, Number::Variable(variable) if !variable.get().is_per_side())
            || matches!(number, Number::Count(region) if is_common(region))
    };
    matches!(condition, Condition::Any(region) if is_common(region))
        || matches!(condition, Condition::Compare(pair, _) if pair.iter().all(is_shared))
        || matches!(condition, Condition::Not(inner) if is_impartial(inner))
        || matches!(condition, Condition::All(parts) | Condition::Either(parts) if parts.iter().all(is_impartial))
}

fn is_common(region: &Region) -> bool {
    matches!(region, Region::Occupied | Region::Kinds(_) | Region::Shape(Shape::Light, _))
        || matches!(region, Region::Not(inner) if is_common(inner))
        || matches!(region, Region::And(pair) | Region::Or(pair) if pair.iter().all(is_common))
}
