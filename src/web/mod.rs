//! The page, and its two back ends: `server` for `heterodox serve`, and `studio` for WebAssembly.
//!
//! Both hold each game at a [`table`], and both speak the [`message`]s of `page/protocol.js`.

mod designer;
mod kept;
mod library;
mod menu;
mod message;
mod scripts;
#[cfg(feature = "web")]
mod server;
mod sheet;
#[cfg(studio)]
mod studio;
mod table;
mod upload;
mod view;

#[cfg(feature = "web")]
pub use server::Server;
pub use table::Origin;
