//! Judges a closure in an ending as its declared form is judged.
//!
//! What an ending says of the last action is true only of the side that made it: for the other side,
//! neither `to("e4")` nor `!to("e4")` holds. A closure needs an answer to each question, so such a
//! question is left open, and the closure has to say yes whatever the answer. For the side that did
//! not move, `pos.holds(to("e4")) || pos.in_check()` then comes down to being in check.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use crate::kernel::{Condition, Context, Number, Reads, Region, Result, Uses};
use crate::script::sandbox;

/// Further open questions than this get their true answers.
const MOST_OPEN: u32 = 6;
/// A number that is open is tried as 0 and as this.
const MANY: i64 = 10_000;

/// One call of a closure, and what it has asked so far.
#[derive(Default)]
pub struct Inquiry {
    /// A bit for the answer to each open question. Without them, the answers are the true ones.
    guesses: Option<u32>,
    open: AtomicU32,
    /// It has asked something like `stuck()`, which says which side it means.
    names_side: AtomicBool,
    /// It has looked at the action's own squares or pieces, from which it may pick a side itself.
    picks_side: AtomicBool,
}

/// Whether an ending's closure holds for the context's side. `ask` calls it.
pub fn judge(
    context: &Context<'_>,
    takes_action: bool,
    ask: impl Fn(&Context<'_>, Option<Arc<Inquiry>>) -> Result<bool>,
) -> Result<bool> {
    if !ask(context, None)? {
        return Ok(false);
    }
    // What the closure prints has been shown once, and it may fail on an answer that is untrue.
    let holds =
        |context: &Context<'_>, inquiry| sandbox::capture(|| ask(context, inquiry)).0 == Ok(true);
    let real = Arc::new(Inquiry::default());
    holds(context, Some(real.clone()));
    let (names_side, picks_side) = (real.names_side.load(Relaxed), real.picks_side.load(Relaxed));
    let (mut guesses, mut open) = (0, real.open.load(Relaxed));
    while !(names_side || picks_side) && open > 0 && guesses < 1 << open.min(MOST_OPEN) {
        let trial = Arc::new(Inquiry { guesses: Some(guesses), ..Inquiry::default() });
        if !holds(context, Some(trial.clone())) {
            return Ok(false);
        }
        (guesses, open) = (guesses + 1, open.max(trial.open.load(Relaxed)));
    }
    // Where a closure could be choosing its own side, the mover only settles a tie.
    let may_tie = takes_action || picks_side;
    let is_mover = |it: &Context<'_>| it.action.is_some_and(|action| action.side() == it.side);
    Ok(!(may_tie && context.opposed().any(|it| is_mover(&it) && holds(&it, None))))
}

impl Inquiry {
    /// The answer to give, where a bound `condition` comes to `truth`.
    pub fn truth(&self, condition: Condition, truth: bool, context: &Context<'_>) -> Result<bool> {
        let fact = if truth { condition } else { condition.negated() };
        self.names_side.fetch_or(fact.names_side(), Relaxed);
        Ok(self.guess(&fact, context)?.unwrap_or(truth))
    }

    /// The answer to give, where a bound `number` comes to `value`.
    pub fn number(&self, number: Number, value: i64, context: &Context<'_>) -> Result<i64> {
        let fact = if value == 0 { number.equals_zero() } else { number.equals_zero().negated() };
        Ok(self.guess(&fact, context)?.map_or(value, |is_more| if is_more { MANY } else { 0 }))
    }

    pub fn note_region(&self, region: &Region) {
        let uses = Uses::of(&Condition::Any(region.clone()));
        self.picks_side.fetch_or(uses.reads.intersects(Reads::ACTION), Relaxed);
    }

    pub fn note_pick(&self) {
        self.picks_side.store(true, Relaxed);
    }

    /// The next guess, if an ending would not take a fact for true of this side.
    fn guess(&self, fact: &Condition, context: &Context<'_>) -> Result<Option<bool>> {
        if fact.as_ending().holds(context)? {
            return Ok(None);
        }
        let index = self.open.fetch_add(1, Relaxed);
        Ok(self.guesses.filter(|_| index < MOST_OPEN).map(|guesses| guesses >> index & 1 == 1))
    }
}
