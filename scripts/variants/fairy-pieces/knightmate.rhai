//! Knightmate: chess in which the king leaps as a knight, and the knights step as kings.
//!
//! The royal knight castles as a king does.
//!
//! @by Bruce Zimov
game.extend("chess");
game.remove_piece("N");
game.piece("K", "royal knight", "N", #{ glyph: "knight" });
game.piece("M", "man", "K");
game.armies(["RMBQKBMR", "PPPPPPPP"]);
game.transform("promotion", #{ piece: "P", into: "QMRB", must: to(rank(-1)) });
