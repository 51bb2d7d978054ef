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

mod analysis;
mod cli;
mod embed;
mod engine;
mod host;
mod kernel;
mod notation;
mod record;
mod script;
mod session;
#[cfg(test)]
mod tests;
mod view;
mod web;

#[doc(hidden)]
pub use cli::main;
pub use embed::Game;
pub use kernel::{Fault, Side, Turn};
pub use script::sandbox::{CountingAllocator, with_big_stack};
pub use session::scenario::Transcript;
