//! Ctrl-C: one flag for the whole process, which stops running scripts and long native loops.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::kernel::{Fault, Result};

static RAISED: AtomicBool = AtomicBool::new(false);

/// Asks all running work to stop. Safe to call from a signal handler.
pub fn raise() {
    RAISED.store(true, Ordering::Relaxed);
}

/// Lets work run again.
pub fn clear() {
    RAISED.store(false, Ordering::Relaxed);
}

pub fn is_raised() -> bool {
    RAISED.load(Ordering::Relaxed)
}

/// Fails if the flag is raised. Cheap enough for an inner loop.
#[inline]
pub fn check() -> Result<()> {
    if is_raised() { Err(fault()) } else { Ok(()) }
}

#[cold]
pub(super) fn fault() -> Fault {
    Fault::new("interrupted")
}
