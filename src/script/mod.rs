//! The Rhai API, loading, options and the sandbox.

pub mod api;
pub mod catalog;
mod closure;
mod console;
mod explain;
mod files;
mod header;
pub mod interrupt;
pub mod inventory;
mod link;
mod lint;
mod load;
mod options;
mod pack;
pub mod reference;
pub mod sandbox;
mod scan;
mod spec;
#[cfg(test)]
mod tests;
mod variant;

pub use closure::Closure;
pub use console::{Console, Evaluated};
pub use explain::{Raised, raise};
pub use files::is_path;
pub use header::{API_VERSION, About};
pub use link::{caller_of, place};
pub use lint::unguarded;
pub use load::GameHandle;
pub use options::{GameOption, Value};
pub use reference::Document;
pub use scan::Literal;
pub use spec::Spec;
pub use variant::{LoadError, Variant};
