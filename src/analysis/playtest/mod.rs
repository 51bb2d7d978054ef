//! Self-play: a [`Plan`] decides every game, and [`Results`] sums up any part of them.

mod balance;
mod compare;
mod facts;
mod journal;
mod odds;
mod plan;
mod play;
mod proof;
mod results;
mod run;
mod scores;
mod summary;
mod tally;
mod values;
mod verdict;
mod versions;

pub use balance::{Balance, Balanced, Trial};
pub use compare::{Difference, Figure};
pub use journal::{Journal, Record, merge};
pub use plan::{Arm, Fixture, Plan, Purpose, Shard};
pub use play::Playtest;
pub use proof::Proof;
pub use results::{Report, Results};
pub use run::Event;
pub use summary::{Army, Ending, Pace, Piece, RuleUse, SeatResults, Summary};
pub use tally::{Heat, Tally};
pub use values::Values;
pub use verdict::{Finding, Verdict};
pub use versions::{Version, versions};
