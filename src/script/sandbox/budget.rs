//! Meters a running script: its steps, memory, stack and time.
//!
//! The meter belongs to the thread. The outermost load or closure call starts it, and whatever that
//! sets off draws on the same budget.

use std::cell::Cell;
use std::time::Duration;

use super::limits::{self, Budget};
use super::{interrupt, watchdog};
use crate::allocator;
use crate::host::{Instant, thread};
use crate::kernel::effort::stack_address;
use crate::kernel::{Fault, Result};

/// Steps between looks at the clock. Most closures end before the first.
const STRETCH: u64 = 256;
/// Copying is slow, so allocating this many bytes ends a stretch too.
const STRETCH_BYTES: isize = 1 << 20;

/// Why a script was stopped.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    Steps(u64),
    Memory(usize),
    Time,
    Stack,
    Depth,
    Interrupt,
}

struct Meter {
    depth: Cell<u32>,
    allowed: Cell<Budget>,
    spent: Cell<u64>,
    next_check: Cell<u64>,
    allocated_at_check: Cell<isize>,
    memory_ceiling: Cell<isize>,
    /// The lowest address that the stack may grow down to.
    stack_floor: Cell<usize>,
    clock: Cell<Option<Clock>>,
    /// Stays set to the end of the outermost call, in case the error is swallowed on the way.
    stop: Cell<Option<Stop>>,
}

#[derive(Clone, Copy)]
struct Clock {
    started: Instant,
    last_read: Instant,
    /// Not counted: the process may have been suspended.
    longest_gap: Duration,
}

thread_local! {
    static METER: Meter = const {
        Meter {
            depth: Cell::new(0),
            allowed: Cell::new(limits::CALL),
            spent: Cell::new(0),
            next_check: Cell::new(u64::MAX),
            allocated_at_check: Cell::new(0),
            memory_ceiling: Cell::new(isize::MAX),
            stack_floor: Cell::new(0),
            clock: Cell::new(None),
            stop: Cell::new(None),
        }
    };
}

/// Runs script code, within `budget` unless it is part of a call that has one already.
#[inline]
pub fn metered<T>(budget: Budget, run: impl FnOnce() -> Result<T>) -> Result<T> {
    let _entry = Entry::new(budget);
    METER.with(Meter::check_depth)?;
    // A bug in a function that the script calls should cost no more than this call.
    let value = thread::catch_panic(run).ok_or_else(watchdog::crashed)??;
    match METER.with(|meter| meter.stop.get()) {
        None => Ok(value),
        Some(stop) => Err(stop.into()),
    }
}

/// How many loads and closure calls this thread is inside.
pub fn depth() -> u32 {
    METER.with(|meter| meter.depth.get())
}

/// Counts native work against the budget of the script that asked for it, if any did.
pub fn charge(steps: u64) -> Result<()> {
    let running = METER.with(|meter| meter.depth.get() > 0);
    let stop = running.then(|| spend(steps)).flatten();
    stop.map_or(Ok(()), |stop| Err(stop.into()))
}

#[inline]
pub(super) fn spend(steps: u64) -> Option<Stop> {
    METER.with(|meter| {
        let spent = meter.spent.get().saturating_add(steps);
        meter.spent.set(spent);
        let allocated = allocator::allocated().wrapping_sub(meter.allocated_at_check.get());
        let fine = spent < meter.next_check.get()
            && allocated < STRETCH_BYTES
            && stack_address() >= meter.stack_floor.get();
        if fine { None } else { meter.check() }
    })
}

/// Gives back the steps of a check that the linker put in, which are not the script's own.
#[inline]
pub fn refund(steps: u64) {
    METER.with(|meter| {
        meter.spent.set(meter.spent.get().saturating_sub(steps));
        // The clock is still read as often as before.
        meter.next_check.set(meter.next_check.get().saturating_sub(steps));
    });
}

/// One level of [`Meter::depth`], which is given back even on a panic.
struct Entry;

impl Entry {
    #[inline]
    fn new(budget: Budget) -> Self {
        METER.with(|meter| {
            if meter.depth.replace(meter.depth.get() + 1) == 0 {
                meter.allowed.set(budget);
                meter.spent.set(0);
                meter.next_check.set(STRETCH);
                let ceiling = allocator::held().saturating_add_unsigned(budget.bytes);
                meter.memory_ceiling.set(ceiling);
                meter.allocated_at_check.set(allocator::allocated());
                allocator::set_cap(
                    allocator::held().saturating_add_unsigned(limits::LAST_RESORT_BYTES),
                );
                meter.stack_floor.set(stack_address().saturating_sub(limits::STACK_BYTES));
                meter.clock.set(None);
                meter.stop.set(None);
                watchdog::beat();
            }
        });
        Self
    }
}

impl Drop for Entry {
    #[inline]
    fn drop(&mut self) {
        if METER.with(|meter| meter.depth.replace(meter.depth.get() - 1)) == 1 {
            METER.with(|meter| meter.stack_floor.set(0));
            allocator::set_cap(isize::MAX);
            watchdog::beat();
        }
    }
}

impl Meter {
    #[inline]
    fn check_depth(&self) -> Result<()> {
        if self.depth.get() <= limits::CLOSURE_DEPTH {
            return Ok(());
        }
        self.stop.set(Some(Stop::Depth));
        self.next_check.set(0);
        Err(Stop::Depth.into())
    }

    #[cold]
    fn check(&self) -> Option<Stop> {
        let stop = self.stop.get().or_else(|| {
            if interrupt::is_raised() {
                Some(Stop::Interrupt)
            } else if stack_address() < self.stack_floor.get() {
                Some(Stop::Stack)
            } else if allocator::held() > self.memory_ceiling.get() {
                Some(Stop::Memory(self.allowed.get().bytes))
            } else if self.spent.get() > self.allowed.get().steps {
                Some(Stop::Steps(self.allowed.get().steps))
            } else {
                (self.elapsed() > limits::TIME).then_some(Stop::Time)
            }
        });
        self.stop.set(stop);
        self.allocated_at_check.set(allocator::allocated());
        self.next_check.set(match stop {
            Some(_) => 0,
            None => self.spent.get() + STRETCH,
        });
        stop
    }

    fn elapsed(&self) -> Duration {
        let now = Instant::now();
        let clock = self.clock.get().unwrap_or(Clock {
            started: now,
            last_read: now,
            longest_gap: Duration::ZERO,
        });
        let longest_gap = clock.longest_gap.max(now - clock.last_read);
        self.clock.set(Some(Clock { last_read: now, longest_gap, ..clock }));
        (now - clock.started).saturating_sub(longest_gap)
    }
}

impl From<Stop> for Fault {
    #[cold]
    fn from(stop: Stop) -> Self {
        let (cause, help) = match stop {
            Stop::Interrupt => return interrupt::fault(),
            Stop::Steps(steps) => (
                format!("the script is still running after {} million steps", steps / 1_000_000),
                "look for a loop that never ends",
            ),
            Stop::Time => (
                format!("the script is still running after {} seconds", limits::TIME.as_secs()),
                "look for a loop that never ends, or one that copies a large array or map",
            ),
            Stop::Memory(bytes) => (
                format!("the script needs more than {} MiB of memory", bytes >> 20),
                "look for an array, a map or a string that keeps growing",
            ),
            Stop::Stack => (
                "the script's calls and brackets together are nested too deeply".into(),
                "look for a function that calls itself from inside a long expression",
            ),
            Stop::Depth => (
                format!("rules set each other off more than {} deep", limits::CLOSURE_DEPTH),
                "a rule that looks ahead may be meeting itself in the position that it looks at",
            ),
        };
        Fault::new(cause).with_help(help)
    }
}
