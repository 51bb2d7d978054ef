//! Raazuvaa: the chess of the Maldives, with no long step and no castling.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
game.extend("chess");
game.remove("long step");
game.remove("en passant");
game.remove("castling");
