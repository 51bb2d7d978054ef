//! Finds the legal actions of a [`Position`], and works out regions and conditions in it.
//!
//! Start with `generate.rs`, the fast generator. `reference.rs` finds the same actions without any table,
//! and the tests compare the two. A rule always reads a position through a [`Context`].

mod attack;
mod candidates;
mod check;
mod context;
mod exchange;
mod generate;
mod geometry;
mod list;
mod lookahead;
mod position;
mod reference;
mod regions;
mod safety;
mod sieve;
mod walk;

pub use context::Context;
pub use exchange::Attacks;
#[cfg(test)]
pub use list::MAX_ACTIONS;
pub use list::{ActionList, Group};
pub use position::Position;
pub use sieve::Refusal;
