//! Turns Rhai scripts into a game's rules.
//!
//! Each part uses only those before it:
//!
//! | Part | What it does |
//! |---|---|
//! | `sandbox` | makes a Rhai engine that cannot run away, and holds the limits |
//! | `source` | finds a script's text, and reads its header and options |
//! | `language` | holds the native functions with their documentation, and a script's own functions |
//! | `explain` | puts Rhai's errors in a designer's words |
//! | `link` | parses a script, binds its names and keeps its closures |
//! | `load` | runs a base and its modifiers, which gives a [`Variant`] |
//! | `api` | offers the kernel to scripts |
//! | `inventory` | tells which pieces and rules can come into a game |
//! | `lint` | warns of rules that are probably not meant |
//! | `driver` | puts these together, for a load or for a line at the prompt |
//! | `reference` | writes out the API's documentation |
//!
//! Start with [`Variant::load`] in `driver/mod.rs`, or with `api` to add a function.

pub mod api;
mod driver;
mod explain;
pub mod inventory;
mod language;
mod link;
mod lint;
mod load;
pub mod reference;
pub mod sandbox;
mod source;
#[cfg(test)]
mod tests;

pub use driver::{Console, Evaluated, Literal, Statement, quote, statements};
pub use language::Document;
pub use link::{Closure, Mention, caller_of, place};
pub use lint::{redeclared, unguarded};
pub use load::{GameHandle, LoadError, Variant};
pub use sandbox::{interrupt, raise};
pub use source::{
    API_VERSION, About, GameOption, Spec, Value, catalog, file_of, is_path, packed, unwrapped,
};
#[cfg(test)]
pub use tests::samples;
