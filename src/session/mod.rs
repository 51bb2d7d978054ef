//! A game at hand and the commands on it, for the REPL, `.test` files and the browser alike.

mod carry;
mod concession;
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
mod state;
mod target;
#[cfg(test)]
mod tests;
mod watch;
mod why;

pub use concession::Concession;
pub use gather::Gatherer;
pub use line::Replayed;
pub use opening::{Opening, fresh_seed, play_word, situate_within};
pub use prompt::{Errand, Mode, Prompt};
pub use resume::Bookmark;
pub use state::Session;
pub use target::record_named;
pub use watch::Watcher;
