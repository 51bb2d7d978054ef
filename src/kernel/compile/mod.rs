//! Turns the declarations into [`Rules`], from which the legal actions can be found quickly.
//!
//! Compiling binds every name and sorts the rules by the moment at which they apply. The rest is done as
//! play first needs it: gaits are laid out as move tables and attack tables, and each sort of action gets
//! a [`Plan`] with only the rules that could apply to it. Start with `rulebook.rs`, and then `lines.rs`.

mod action;
mod armies;
mod attack_table;
mod bind;
mod detours;
mod ending;
mod exceptions;
mod legality;
mod lines;
mod move_table;
mod plan;
mod profiler;
mod rulebook;
mod side_effects;
mod sorting;
mod tables;
mod threat_zone;
mod vocabulary;
mod watch;

pub use action::CompiledAction;
pub use attack_table::{Attack, AttackTable};
pub use ending::CompiledEnding;
pub use legality::Legality;
pub use lines::{Gate, Line};
pub use move_table::Moves;
pub use plan::Plan;
pub use rulebook::Rules;
pub use side_effects::SideEffects;
pub use sorting::Clause;
pub use tables::Tables;
