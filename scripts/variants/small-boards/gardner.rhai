//! Gardner: chess on 5x5, with one of each piece.
//!
//! There is no long step and no castling.
//!
//! @by Martin Gardner
game.extend("chess");
game.remove("long step");
game.remove("en passant");
game.remove("castling");
game.board(5, 5);
game.armies(["RNBQK", "PPPPP"]);
