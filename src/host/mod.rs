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
#[cfg_attr(studio, path = "learnt_in_browser.rs")]
pub mod learnt;
#[cfg(studio)]
pub mod memory;
mod output;
mod replace;
#[cfg_attr(studio, path = "shelf_in_browser.rs")]
pub mod shelf;
pub mod state;
pub mod thread;

pub use std::env::var_os as variable;

#[cfg(studio)]
pub use browser::{Instant, entropy, today};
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

/// The date where the user is, as PGN writes it: `2024.12.31`. Bare WebAssembly has no calendar.
#[cfg(not(studio))]
pub fn today() -> Option<String> {
    #[cfg(not(target_family = "wasm"))]
    return Some(jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string());
    #[cfg(target_family = "wasm")]
    None
}

/// A word that nobody can guess.
pub fn secret() -> crate::kernel::Result<String> {
    #[cfg(feature = "web")]
    let words = getrandom::u64().and_then(|high| Ok((high, getrandom::u64()?)));
    #[cfg(not(feature = "web"))]
    let words = Err::<(u64, u64), _>("only `heterodox serve` takes guests");
    let failure = |error| crate::kernel::Fault::new(format!("cannot make a secret: {error}"));
    words.map(|(high, low)| format!("{high:016x}{low:016x}")).map_err(failure)
}
