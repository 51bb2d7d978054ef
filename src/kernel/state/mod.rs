//! All that changes during a game, as plain data: pieces, marks, hands and variables.
//!
//! A [`State`] can be read and changed, but it knows no rules and so cannot tell what is legal. Scripts
//! declare their own marks and variables, and the [`Schema`] says where a state keeps them. Start with
//! `data.rs` for reading a state, and `change.rs` for changing one.

mod action;
mod change;
mod contents;
mod data;
mod effects;
mod flow;
mod kind;
mod links;
mod outcome;
mod piece;
mod schema;

pub use action::{Action, Details};
pub use contents::{Contents, Occupancy};
pub use data::{State, mix, share};
pub use effects::{Effects, Message};
pub use flow::Flow;
pub use kind::{Kind, Kinds};
pub use links::Link;
pub use outcome::{Outcome, RuleId, Scores};
pub use piece::{Occupant, Piece};
pub use schema::{Bits, LinkKind, Opaque, Schema, Sided, Slot, plane};
