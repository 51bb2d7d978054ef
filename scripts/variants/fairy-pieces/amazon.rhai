//! Amazon Chess: chess in which the queen also leaps as a knight.
//!
//! @by Traditional
game.extend("chess");
game.remove_piece("Q");
game.piece("A", "amazon", "QN");
game.armies(["RNBAKBNR", "PPPPPPPP"]);
game.transform("promotion", #{ piece: "P", into: "ARBN", must: to(rank(-1)) });
