//! Limits the work that declared rules can cause. The sandbox does the same for closures.

use std::cell::Cell;

use crate::fault::{Fault, Result};

/// The most rules that may be waiting for the answer of another at one time.
const MAX_DEPTH: u32 = 100;
/// The stack that they may use meanwhile, since each can be thousands of parts deep.
const MAX_STACK: usize = 4 << 20;
/// The most squares that may be looked at on the way to one decision. That takes a few seconds.
const MAX_EFFORT: usize = 200_000_000;
/// The number of squares that asking another rule counts for.
const QUESTION: usize = 200;

/// Is told when a rule begins its work, and the rule's index when it is done. Rules nest.
pub struct Stopwatch {
    pub start: fn(),
    pub stop: fn(usize),
}

thread_local! {
    pub static STOPWATCH: Cell<Option<&'static Stopwatch>> = const { Cell::new(None) };
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    /// The lowest address that the stack may grow down to.
    static STACK_FLOOR: Cell<usize> = const { Cell::new(0) };
    static SPENT: Cell<usize> = const { Cell::new(0) };
}

/// Starts the count afresh.
#[inline]
pub fn reset() {
    SPENT.set(0);
}

#[inline]
pub(super) fn spend(effort: usize) -> Result<()> {
    let spent = SPENT.get() + effort;
    SPENT.set(spent);
    if spent > MAX_EFFORT { Err(exhausted()) } else { Ok(()) }
}

#[cold]
fn exhausted() -> Fault {
    reset();
    Fault::new("this rule takes too long to work out")
        .with_help("look fewer actions ahead, and put the cheapest condition first")
}

/// How far the stack has grown, which is downwards.
#[inline]
pub fn stack_address() -> usize {
    let local = 0u8;
    std::ptr::from_ref(&local).addr()
}

/// Held while one rule waits for the answer of others, which bounds rules that ask in a circle.
pub(super) struct Nested(());

impl Nested {
    #[inline]
    pub fn enter() -> Result<Self> {
        spend(QUESTION)?;
        let depth = DEPTH.get();
        if depth == 0 {
            STACK_FLOOR.set(stack_address().saturating_sub(MAX_STACK));
        } else if depth == MAX_DEPTH || stack_address() < STACK_FLOOR.get() {
            return Err(Self::circular());
        }
        DEPTH.set(depth + 1);
        Ok(Self(()))
    }

    #[cold]
    fn circular() -> Fault {
        Fault::new("this rule depends on its own answer").with_help(
            "a rule that decides what is legal, royal or attacked cannot itself ask for that",
        )
    }
}

impl Drop for Nested {
    fn drop(&mut self) {
        DEPTH.set(DEPTH.get() - 1);
    }
}
