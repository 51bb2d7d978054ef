//! All that needs an operating system: files, the environment, the clock and threads.
//!
//! Apart from `cli` and `web`, no other folder asks the system for anything. So this is the one place
//! that knows what a browser lacks: there, no file exists and all work runs on the caller's thread.
//!
//! Start with [`file`] for reading, and with [`Output`] for whatever is written for the user.

#[cfg(studio)]
#[expect(unsafe_code, reason = "only so can WebAssembly import a function")]
pub mod browser;
pub mod file;
mod kind;
#[cfg(studio)]
pub mod memory;
mod output;
mod replace;
pub mod state;
pub mod thread;

pub use std::env::var_os as variable;

#[cfg(studio)]
pub use browser::{Instant, entropy};
pub use kind::FileKind;
pub use output::Output;
/// This is the standard library's, except in a browser, where that one panics.
#[cfg(not(studio))]
pub use web_time::Instant;

/// A number that differs from call to call and from run to run.
#[cfg(not(studio))]
pub fn entropy() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    // In a browser the hasher's keys are the same in every run.
    RandomState::new().hash_one(web_time::SystemTime::now())
}
