//! Finds the text of a game's scripts, and reads what can be read without running them.
//!
//! A [`Spec`] is what the user asked for: a base, its modifiers and the settings of their options.
//! [`Files`] turns each name in it into a [`Script`], from the [`catalog`] of built-in ones, from a
//! folder or from a packed file. Start with `spec.rs`, and then `files/mod.rs`.

pub mod catalog;
mod files;
pub mod header;
mod options;
pub mod packed;
mod spec;

pub use files::{Files, Script, UserFile, file_of, is_path};
pub use header::{API_VERSION, About};
pub use options::{GameOption, Options, Value};
pub use packed::unwrapped;
pub use spec::Spec;
