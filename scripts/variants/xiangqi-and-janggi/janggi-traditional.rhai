//! Traditional Janggi: janggi in which a draw stays a draw.
//!
//! No points are counted.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
game.extend("janggi");
game.remove("tie-break");
