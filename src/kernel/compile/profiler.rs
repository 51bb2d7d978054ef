//! Counts the calls of each rule and the time that they take.

use std::cell::Cell;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use crate::kernel::state::RuleId;

thread_local! {
    /// The time that has been put down to other rules since the running one began.
    static NESTED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// Gives the time since some fixed moment. The kernel has no clock of its own.
pub type Clock = fn() -> Duration;

pub struct Profiler {
    running: AtomicBool,
    clock: OnceLock<Clock>,
    /// The calls and the nanoseconds of each rule.
    readings: Vec<[AtomicU64; 2]>,
}

pub struct Timer {
    start: Duration,
    outer: Duration,
}

impl Profiler {
    pub fn new(rules: usize) -> Self {
        let readings = (0..rules).map(|_| Default::default()).collect();
        Self { running: AtomicBool::new(false), clock: OnceLock::new(), readings }
    }

    /// Times every rule while `work` runs.
    pub fn during<T>(&self, clock: Clock, work: impl FnOnce() -> T) -> T {
        self.clock.get_or_init(|| clock);
        self.running.store(true, Ordering::Relaxed);
        let result = work();
        self.running.store(false, Ordering::Relaxed);
        result
    }

    /// How often a rule was asked, and the time that it took without the rules that it set off.
    pub fn reading(&self, rule: RuleId) -> (u64, Duration) {
        let [calls, nanos] =
            self.readings[rule.index()].each_ref().map(|it| it.load(Ordering::Relaxed));
        (calls, Duration::from_nanos(nanos))
    }

    #[cold]
    fn now(&self) -> Duration {
        self.clock.get().map_or(Duration::ZERO, |clock| clock())
    }

    #[inline]
    pub(super) fn start(&self) -> Option<Timer> {
        self.running
            .load(Ordering::Relaxed)
            .then(|| Timer { start: self.now(), outer: NESTED.take() })
    }

    #[cold]
    pub(super) fn stop(&self, rule: RuleId, timer: Timer) {
        let whole = self.now().saturating_sub(timer.start);
        let own = whole.saturating_sub(NESTED.replace(timer.outer + whole));
        let [calls, nanos] = &self.readings[rule.index()];
        calls.fetch_add(1, Ordering::Relaxed);
        nanos.fetch_add(own.as_nanos() as u64, Ordering::Relaxed);
    }
}
