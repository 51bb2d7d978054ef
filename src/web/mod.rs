//! The page, and its two back ends: `server` for `heterodox serve`, and `studio` for WebAssembly.
//!
//! Both pass the page's [`message`]s to a [`table`], which shows one game, and to the [`lobby`],
//! which knows them all. They differ only in how they carry messages and run these two.

mod buttons;
mod library;
mod lobby;
mod menu;
mod message;
mod notice;
#[cfg(test)]
mod protocol;
mod scripts;
#[cfg(feature = "web")]
mod server;
mod sheet;
#[cfg(studio)]
mod studio;
mod table;
mod tools;
mod view;

#[cfg(feature = "web")]
pub use server::{FirstGame, Guests, PublicAddress, Server};
