//! Los Alamos: chess on 6x6, the first that a computer played.
//!
//! There are no bishops, no long step and no castling.
//!
//! @by Paul Stein and Mark Wells
game.extend("chess");
game.remove_piece("B");
game.remove("long step");
game.remove("en passant");
game.remove("castling");
game.board(6, 6);
game.armies(["RNQKNR", "PPPPPP"]);
game.transform("promotion", #{ piece: "P", into: "QRN", must: to(rank(-1)) });
