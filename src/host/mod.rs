//! The user's files and folders.

pub mod state;
