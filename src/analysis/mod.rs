//! Finding things out about a game by playing it.

pub mod check;
pub mod diff;
pub mod learn;
pub mod perft;
pub mod playout;
pub mod playtest;
pub mod pool;
pub mod profile;
pub mod puzzles;
pub mod review;
pub mod solve;
pub mod stats;
