//! Holds a game at hand and the commands on it, for the REPL, `.test` files and the browser alike.
//!
//! Start with [`Session`] in `state.rs`. It is a variant and a game of it, which can be stepped
//! through, saved, and replayed under changed rules. A [`Prompt`] runs lines of the REPL's language
//! against a session, `scenario.rs` runs a whole `.test` file, and `why` explains what the rules
//! have decided.

mod concession;
mod convert;
mod find;
mod gather;
mod line;
mod opening;
mod prompt;
mod reload;
mod replaced;
mod resume;
mod save;
pub mod scenario;
pub mod search;
mod state;
mod target;
#[cfg(test)]
mod tests;
mod turns;
mod watch;
mod why;

pub use concession::Concession;
pub use gather::Gatherer;
pub use line::Replayed;
pub use opening::{Opening, clear_board, fresh_seed, play_word, situate_within};
pub use prompt::{ExternalCommand, Mode, Prompt};
pub use resume::Bookmark;
pub use state::Session;
pub use target::record_named;
pub use watch::Watcher;
