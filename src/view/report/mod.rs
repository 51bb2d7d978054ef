//! What self-play has found, as tables for the terminal or as a page.

mod balance;
mod charts;
mod figures;
mod html;
pub mod puzzles;
mod sample;
mod sections;
mod table;
mod text;
mod verdict;

pub use balance::balance;
pub use html::html;
pub use text::text;
