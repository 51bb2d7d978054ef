//! Grasshopper Chess: chess with a rank of grasshoppers behind the pawns.
//!
//! A grasshopper goes along a queen's line to the square just behind the first piece that it meets. Pawns have no long
//! step, and may become grasshoppers.
//!
//! @by Joseph Boyer, with a piece by T. R. Dawson
game.extend("chess");
game.remove("long step");
game.remove("en passant");
game.piece("G", "grasshopper", "gQ");
game.armies(["RNBQKBNR", "GGGGGGGG", "PPPPPPPP"]);
game.transform("promotion", #{ piece: "P", into: "QGRBN", must: to(rank(-1)) });
