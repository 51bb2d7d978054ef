//! The user's files and folders. Whatever is written for the user goes through [`Output`].

pub mod file;
mod kind;
mod output;
pub mod state;

pub use kind::FileKind;
pub use output::Output;
