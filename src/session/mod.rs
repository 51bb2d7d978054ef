//! Holds a game at hand and the commands on it, for the REPL, `.test` files and the browser alike.
//!
//! Start with [`Session`] in `state.rs`. It is a variant, a game of it and its players, and it can be
//! stepped through, saved, and replayed under changed rules. `seats.rs` says what each [`Viewer`] may
//! do and see. A [`Prompt`] runs a viewer's lines against a session, [`Live`] lets the game go on
//! between lines, and the [`Store`] keeps it. `scenario.rs` runs a whole `.test` file, and `why`
//! explains what the rules have decided.

#[cfg_attr(studio, path = "background_in_worker.rs")]
pub mod background;
mod clock;
mod concession;
mod correspondence;
pub mod endgames;
mod find;
mod gather;
mod history;
mod kept;
mod line;
mod live;
mod messages;
mod opening;
mod opponent;
#[cfg(test)]
mod players_tests;
mod prompt;
mod proposal;
mod puzzle;
mod reload;
mod replaced;
mod resume;
mod save;
pub mod scenario;
pub mod search;
mod seats;
mod state;
mod store;
mod target;
#[cfg(test)]
mod tests;
pub mod ticks;
mod turns;
mod undo;
mod watch;
mod why;

pub use clock::{TimeControl, clock_face};
pub use concession::Concession;
pub use correspondence::Comparison;
pub use gather::Gatherer;
pub use history::{History, Played};
pub use kept::{Kept, Summary};
pub use line::Replayed;
pub use live::Live;
pub use opening::{Opening, clear_board, fresh_seed, play_word, situate_within};
pub use opponent::Opponent;
#[cfg(test)]
pub use prompt::word_usages;
pub use prompt::{ExternalCommand, Mode, Prompt, unlisted};
pub use proposal::Proposed;
pub use resume::Bookmark;
pub use seats::{Seat, Sight, Viewer};
pub use state::Session;
pub use store::{Slot, Store};
pub use target::record_named;
pub use watch::Watcher;
