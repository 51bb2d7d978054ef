//! Threads that may run scripts. A browser has none to give, so there the caller does the work.

use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// Rayon itself falls back on the caller's thread where it can start no other.
pub use rayon::{broadcast, prelude as parallel};

use crate::kernel::{Fault, Result};

const HAS_THREADS: bool = cfg!(not(target_family = "wasm"));

/// The stack that a thread needs to run any script. For WebAssembly, the linker has to be told.
///
/// It has room for the stack that the sandbox allows a script, for declared rules that evaluate one
/// another, and for one recursive pass over the deepest value or expression on top of both.
pub const STACK_SIZE: usize = 16 << 20;

/// Starts a thread with a stack that is large enough for scripts. In a browser this fails.
pub fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<JoinHandle<T>> {
    let thread = thread::Builder::new().name(name.into()).stack_size(STACK_SIZE);
    thread.spawn(work).map_err(|error| Fault::new(format!("cannot start a thread: {error}")))
}

/// Runs `work` on a stack that is large enough for any script, and waits for it.
pub fn with_big_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if !HAS_THREADS {
        return work();
    }
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_SIZE);
        let running = thread.spawn_scoped(scope, work).expect("the system can start a thread");
        running.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    })
}

/// Runs `work` in a pool that [`parallel`] and [`broadcast`] draw on. By default it has every core.
pub fn in_pool<T: Send>(
    threads: Option<NonZeroUsize>,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    if !HAS_THREADS {
        return work();
    }
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_SIZE);
    let pool = pool.num_threads(threads.map_or(0, NonZeroUsize::get)).build();
    pool.map_err(|error| Fault::new(format!("cannot start the threads: {error}")))?.install(work)
}

/// Runs `work` while so many helpers, numbered from 1, run beside it. Those that cannot be started,
/// as in a browser, are left out.
pub fn with_helpers<T>(count: usize, help: impl Fn(usize) + Sync, work: impl FnOnce() -> T) -> T {
    if !HAS_THREADS || count == 0 {
        return work();
    }
    thread::scope(|scope| {
        for (number, help) in (1..=count).zip(std::iter::repeat(&help)) {
            let thread = thread::Builder::new().stack_size(STACK_SIZE);
            if thread.spawn_scoped(scope, move || help(number)).is_err() {
                break;
            }
        }
        work()
    })
}

/// Work on a thread of its own, which is left behind if this is dropped.
pub struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    pub fn start(name: &str, work: impl FnOnce() -> T + Send + 'static) -> Result<Self> {
        let (sender, receiver) = mpsc::channel();
        let work = move || drop(sender.send(work()));
        match HAS_THREADS {
            true => drop(spawn(name, work)?),
            false => work(),
        }
        Ok(Self(receiver))
    }

    /// The task's value, if it comes in time. A task that has panicked is disconnected.
    pub fn wait(&self, time: Duration) -> Result<T, RecvTimeoutError> {
        // In a browser the value is there already, and the standard clock must not be read.
        self.0.try_recv().or_else(|_| self.0.recv_timeout(time))
    }
}

/// Whether this thread was started under that name.
pub fn is_named(name: &str) -> bool {
    thread::current().name() == Some(name)
}

/// Gives other threads and programs time to get on. In a browser there is none to wait for.
pub fn pause(time: Duration) {
    if HAS_THREADS {
        thread::sleep(time);
    }
}

/// The value of `work`, or `None` if it panics. In a browser a panic ends the program.
#[inline]
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}
