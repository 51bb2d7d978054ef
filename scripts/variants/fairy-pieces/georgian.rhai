//! Georgian: amazon chess with no castling and no capture en passant.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
game.extend("amazon");
game.remove("en passant");
game.remove("castling");
