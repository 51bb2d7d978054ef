//! A sandbox for inventing chess variants, in which every game is a Rhai script.
//!
//! A [`Game`] loads a built-in variant or a script, and plays it by the same action ids as the
//! command line.
//!
//! ```
//! let mut game = heterodox::Game::load("chess+atomic", &[("pawns_immune", "false")], 0)?;
//! for action in ["Nf3", "a6", "Ne5", "a5", "e5f7"] {
//!     game.play(action)?;
//! }
//! assert_eq!(game.result(), "1-0");
//! # Ok::<(), heterodox::Fault>(())
//! ```
//!
//! To contain a script that you do not trust, install [`CountingAllocator`] as the global allocator
//! and use its games inside [`with_big_stack`].
//!
//! The features `cli` and `web` hold the `heterodox` program and its server. Without them the library
//! also builds for `wasm32-unknown-unknown`.

// `forbid` would allow no exceptions. `tests/it/layers.rs` lists them.
#![deny(unsafe_code)]
// Much of the crate is reached only through the program's commands.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[expect(unsafe_code, reason = "`GlobalAlloc` is an unsafe trait")]
mod allocator;
mod analysis;
#[cfg(feature = "cli")]
mod cli;
mod controls;
mod embed;
mod engine;
mod fault;
mod game;
mod geometry;
mod host;
mod kernel;
mod notation;
mod record;
mod script;
mod session;
#[cfg(test)]
mod tests;
mod view;
#[cfg(any(feature = "web", studio))]
mod web;

pub use allocator::CountingAllocator;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use embed::Game;
pub use game::Turn;
pub use host::thread::with_big_stack;
pub use kernel::{Fault, Side};
pub use session::scenario::Transcript;
