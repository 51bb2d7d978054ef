//! Turns the declarations into [`Rules`], from which the legal actions can be found quickly.
//!
//! Compiling binds every name, [folds](fold) what the board alone decides, and sorts the rules by the
//! moment at which they apply. Each sort of action gets a [`Plan`] with only the rules that could apply
//! to it, and each kind of piece an [`Offer`] that says which of its moves need no rule at all. The
//! [`Tables`] are filled as play first needs them. Start with `rulebook.rs`, and then `move_table.rs`.

mod action;
mod attack_table;
mod bounds;
mod ending;
mod fold;
mod lines;
mod move_table;
mod offer;
mod plan;
mod program;
mod relation;
mod rulebook;
mod schedule;
mod side_effects;
mod sorting;
mod tables;
mod vocabulary;

pub use action::CompiledAction;
pub use attack_table::{Attack, AttackTable};
pub use ending::CompiledEnding;
pub use lines::{Gate, Line, Tracer};
pub use move_table::{Landing, Moves, Reach};
pub use offer::Offer;
pub use plan::Plan;
pub use rulebook::{Rules, too_many_parts};
pub use schedule::{Doubts, PieceTable, Shift};
pub use side_effects::{SideEffects, exposed_kinds};
pub use sorting::Clause;
pub use tables::Tables;
pub use vocabulary::Vocabulary;
