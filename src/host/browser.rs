//! What the studio's worker lends to WebAssembly: a clock, a calendar, chance, the count of cores, and a way to send a message.

use std::ops::{Add, AddAssign, Sub};
use std::time::Duration;

// SAFETY: `web/studio/worker.js` supplies these with the same signatures. `post` only reads.
#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    /// As in `20241231`.
    safe fn date() -> u32;
    safe fn random() -> f64;
    /// How many workers the pool has.
    pub safe fn cores() -> usize;
    safe fn post(text: *const u8, length: usize);
}

/// Hands a message to the page at once, even in the middle of long work.
pub fn send(message: &str) {
    post(message.as_ptr(), message.len());
}

pub fn today() -> Option<String> {
    let date = date();
    Some(format!("{}.{:02}.{:02}", date / 10_000, date / 100 % 100, date % 100))
}

pub fn entropy() -> u64 {
    (random() * (1_u64 << f64::MANTISSA_DIGITS) as f64) as u64
}

/// The time since the worker began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(Duration::from_secs_f64(milliseconds() / 1e3))
    }

    pub fn elapsed(&self) -> Duration {
        Self::now() - *self
    }

    pub fn checked_add(&self, time: Duration) -> Option<Self> {
        self.0.checked_add(time).map(Self)
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0 + time)
    }
}

impl AddAssign<Duration> for Instant {
    fn add_assign(&mut self, time: Duration) {
        self.0 += time;
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}
