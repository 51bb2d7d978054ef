//! Finds the legal actions of a [`Position`], and works out regions and conditions in it.
//!
//! Start with `generate.rs`. A rule always reads a position through a [`Context`].

mod attack;
mod candidates;
mod check;
mod context;
mod generate;
mod geometry;
mod list;
mod lookahead;
mod position;
mod regions;
mod safety;
mod sieve;

pub use candidates::Candidates;
pub use context::Context;
pub use geometry::flood;
pub use list::{ActionList, Group, MAX_ACTIONS, too_many_actions};
pub use position::Position;
pub use sieve::Wanted;
