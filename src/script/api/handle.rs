//! The `pos` of a script.

use std::cell::RefCell;
use std::sync::{Arc, RwLock};

use rhai::Dynamic;

use super::hooks;
use super::inquiry::Inquiry;
use crate::kernel::{Action, Context, Details, Effects, Fault, Position, Result, Side};
use crate::script::sandbox;

/// What a call on a position counts for among a script's steps.
const STEPS: u64 = 4;

/// A position, seen on behalf of one side.
#[derive(Clone)]
pub struct PositionHandle {
    held: Arc<RwLock<Held>>,
    side: Side,
    /// Hears the questions of a closure in an ending.
    pub(super) inquiry: Option<Arc<Inquiry>>,
}

struct Held {
    position: Position,
    /// An action that is being considered, with its details.
    pending: Option<(Action, Option<Details>)>,
    /// Whether any action is in question: that one, or else the one that led to the position.
    has_action: bool,
    writable: bool,
    changed: bool,
}

thread_local! {
    /// Positions whose memory the next calls can use.
    static SPARE: RefCell<Vec<Arc<RwLock<Held>>>> = const { RefCell::new(Vec::new()) };
}

fn busy<E>(_: E) -> Fault {
    Fault::new("this position is in use by the call that is running")
        .with_help("use the closure's own `pos`")
}

impl PositionHandle {
    pub(super) fn writable(position: &Position) -> Self {
        Self::new(position.clone(), position.flow().side)
    }

    /// A position that is the script's own to change.
    pub(super) fn new(position: Position, side: Side) -> Self {
        Self {
            held: Arc::new(RwLock::new(Held {
                position,
                pending: None,
                has_action: true,
                writable: true,
                changed: false,
            })),
            side,
            inquiry: None,
        }
    }

    /// Runs `work` with a handle that `fill` has readied, and `drain` then empties.
    fn pooled<C, T>(
        like: &mut C,
        position: impl Fn(&C) -> &Position,
        side: Side,
        exchange: impl Fn(&mut C, &mut Held, bool),
        work: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<T> {
        let held =
            SPARE.with_borrow_mut(Vec::pop).unwrap_or_else(|| Self::writable(position(like)).held);
        let handle = Self { held, side, inquiry: None };
        exchange(like, &mut *handle.held.try_write().map_err(busy)?, true);
        let result = work(&handle);
        exchange(like, &mut *handle.held.try_write().map_err(busy)?, false);
        if Arc::strong_count(&handle.held) == 1 {
            SPARE.with_borrow_mut(|spare| spare.push(handle.held));
        }
        result
    }

    /// Lends a script a context to read.
    pub(super) fn showing<T>(
        context: &Context<'_>,
        work: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<T> {
        let copy = |context: &mut Context<'_>, held: &mut Held, lending: bool| {
            if lending {
                held.position.copy_state(context.position);
                held.position.effects_mut().copy_from(context.position.effects());
                held.pending = context
                    .action
                    .filter(|_| context.is_pending())
                    .map(|action| (action, context.details.cloned()));
                (held.has_action, held.writable) = (context.action.is_some(), false);
            }
        };
        Self::pooled(&mut { *context }, |context| context.position, context.side, copy, work)
    }

    /// Lends a script a position to change.
    pub(super) fn changing<T>(
        position: &mut Position,
        side: Side,
        work: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<T> {
        let swap = |position: &mut Position, held: &mut Held, lending: bool| {
            std::mem::swap(position, &mut held.position);
            (held.pending, held.has_action, held.writable) = (None, true, lending);
        };
        Self::pooled(position, |position| position, side, swap, work)
    }

    pub(super) fn on_behalf_of(&self, side: Side) -> Self {
        Self { side, ..self.clone() }
    }

    pub(super) fn read<T>(&self, look: impl FnOnce(&Context<'_>) -> Result<T>) -> Result<T> {
        sandbox::charge(STEPS)?;
        let held = self.held.try_read().map_err(busy)?;
        let context = Context::new(&held.position, self.side);
        match &held.pending {
            Some((action, details)) => look(&context.considering(*action, details.as_ref())),
            None if held.has_action => look(&context),
            None => look(&context.without_action()),
        }
    }

    /// Whether a value that stands for a condition holds.
    pub(super) fn holds(&self, value: Dynamic) -> Result<bool> {
        self.read(|context| hooks::truth(value, context, self.inquiry.as_deref()))
    }

    /// What a value that stands for a number comes to.
    pub(super) fn number(&self, value: Dynamic) -> Result<i64> {
        self.read(|context| hooks::number(value, context, self.inquiry.as_deref()))
    }

    pub(super) fn write<T>(
        &self,
        change: impl FnOnce(&mut Position, Side) -> Result<T>,
    ) -> Result<T> {
        sandbox::charge(STEPS)?;
        if !self.held.try_read().map_err(busy)?.writable {
            return Err(Fault::new(
                "this closure answers a question, so it cannot change the position",
            )
            .with_help("make changes in an action's `effect`, or in `game.on`"));
        }
        let mut held = self.held.try_write().map_err(busy)?;
        held.changed = true;
        change(&mut held.position, self.side)
    }

    /// Ends the loan, and gives the position if the script has changed it.
    pub fn changed(&self) -> Option<Position> {
        let mut held = self.held.try_write().ok()?;
        held.writable = false;
        held.changed.then(|| held.position.clone())
    }

    /// A copy of the position, for the prompt to draw.
    pub fn position(&self) -> Option<Position> {
        Some(self.held.try_read().ok()?.position.clone())
    }
}

impl Effects {
    /// Becomes a copy of `other`, in the memory that it already has.
    fn copy_from(&mut self, other: &Self) {
        fn refilled<T: Clone>(mine: &mut Vec<T>, theirs: &Vec<T>) -> Vec<T> {
            mine.clone_from(theirs);
            std::mem::take(mine)
        }
        *self = Self {
            victims: refilled(&mut self.victims, &other.victims),
            moved: refilled(&mut self.moved, &other.moved),
            taken: refilled(&mut self.taken, &other.taken),
            fired: refilled(&mut self.fired, &other.fired),
            details: other.details.clone(),
            messages: other.messages.clone(),
            refused: other.refused.clone(),
            ..*other
        };
    }
}

impl From<PositionHandle> for Dynamic {
    fn from(handle: PositionHandle) -> Self {
        Self::from(handle)
    }
}
