//! Text forms of gaits, positions, actions and games.

pub mod betza;
pub mod convert;
pub mod declared;
pub mod fairy;
pub mod fen;
pub mod ini;
mod letters;
pub mod obstacle;
pub mod pgn;
pub mod san;
mod scores;
pub mod text;
pub mod uci;
pub mod values;
