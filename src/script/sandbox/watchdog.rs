//! The last resort, for a script stuck in native code where no limit is checked.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use super::{interrupt, limits, output};
use crate::host::thread::{self, Task};
use crate::kernel::{Fault, Result};

/// Time is counted in ticks so that a suspended process is not taken for a stuck one.
const TICK: Duration = Duration::from_millis(250);
const PATIENCE: u128 = limits::LAST_RESORT.as_millis() / TICK.as_millis();

/// Counts a thread's entries to and exits from scripts, so it is odd while one runs.
#[derive(Default)]
#[repr(align(128))]
struct Pulse(AtomicU64);

struct Watched {
    pulse: Weak<Pulse>,
    seen: u64,
    ticks: u128,
}

static WATCHED: Mutex<Vec<Watched>> = Mutex::new(Vec::new());

thread_local! {
    static PULSE: Arc<Pulse> = {
        let pulse = Arc::default();
        if !thread::is_named(EXPENDABLE) {
            let mut watched = WATCHED.lock().unwrap_or_else(PoisonError::into_inner);
            watched.retain(|thread| thread.pulse.strong_count() > 0);
            watched.push(Watched { pulse: Arc::downgrade(&pulse), seen: 0, ticks: 0 });
        }
        pulse
    };
}

/// The name of threads that can be left behind, and so need no watching.
const EXPENDABLE: &str = "loader";

#[inline]
pub(super) fn beat() {
    PULSE.with(|pulse| {
        let beats = pulse.0.load(Ordering::Relaxed);
        pulse.0.store(beats + 1, Ordering::Relaxed);
    });
}

/// Calls `give_up`, from a new thread, if a closure is ever stuck where it cannot be stopped.
///
/// No such hole is known. The stuck thread is lost, so `give_up` should say so and exit.
pub fn watch(give_up: impl FnOnce(Fault) + Send + 'static) -> Result<()> {
    let watching = thread::spawn("watchdog", move || {
        while !tick(&mut WATCHED.lock().unwrap_or_else(PoisonError::into_inner)) {
            thread::pause(TICK);
        }
        give_up(stuck());
    });
    watching.map(drop)
}

/// Whether some thread has now been in one call for too long.
fn tick(watched: &mut [Watched]) -> bool {
    watched.iter_mut().any(|thread| {
        let pulse = thread.pulse.upgrade();
        let beats = pulse.map_or(0, |pulse| pulse.0.load(Ordering::Relaxed));
        let same_call = beats % 2 == 1 && beats == thread.seen;
        thread.ticks = if same_call { thread.ticks + 1 } else { 0 };
        thread.seen = beats;
        thread.ticks >= PATIENCE
    })
}

/// Runs `work` on a thread of its own, which is left behind if it gets stuck.
pub fn supervised<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let (value, printed) = supervised_for(PATIENCE, || output::capture(work))?;
    printed.iter().for_each(|line| output::print(line));
    Ok(value)
}

fn supervised_for<T: Send + 'static>(
    ticks: u128,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    let task = Task::start(EXPENDABLE, work)?;
    for _ in 0..ticks {
        match task.wait(TICK) {
            Ok(value) => return Ok(value),
            Err(RecvTimeoutError::Timeout) => interrupt::check()?,
            Err(RecvTimeoutError::Disconnected) => return Err(crashed()),
        }
    }
    Err(stuck())
}

const REPORT: &str = "this is a bug in Heterodox: please report it, with the script";

pub(super) fn crashed() -> Fault {
    Fault::new("Heterodox failed while running the script").with_help(REPORT)
}

fn stuck() -> Fault {
    Fault::new("the script is stuck and cannot be stopped").with_help(REPORT)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::allocator;

    #[test]
    fn stuck_work_is_left_behind() {
        let (_never, wait) = mpsc::channel::<()>();
        assert_eq!(supervised_for(1, move || wait.recv()), Err(stuck()));
        assert_eq!(supervised(|| 7), Ok(7));
    }

    #[test]
    fn a_thread_is_refused_memory_past_its_cap_and_goes_on() {
        let greedy = || {
            allocator::set_cap(allocator::held() + (1 << 20));
            [2 << 20, 1 << 10].map(|bytes| {
                let mut room = Vec::<u8>::new();
                let granted = room.try_reserve(bytes).is_ok();
                std::hint::black_box(room);
                granted
            })
        };
        assert_eq!(supervised(greedy), Ok([false, true]));
    }

    #[test]
    fn only_one_long_call_counts_as_stuck() {
        let ticks_until_stuck = |first: u64, beats_per_tick: u64| {
            let pulse = Arc::new(Pulse(first.into()));
            let mut watched = [Watched { pulse: Arc::downgrade(&pulse), seen: 0, ticks: 0 }];
            (0..2 * PATIENCE).find(|_| {
                pulse.0.fetch_add(beats_per_tick, Ordering::Relaxed);
                tick(&mut watched)
            })
        };
        assert_eq!(ticks_until_stuck(1, 0), Some(PATIENCE));
        assert_eq!(ticks_until_stuck(2, 0), None, "an idle thread");
        assert_eq!(ticks_until_stuck(1, 2), None, "many short calls");
    }
}
