//! Chaturanga: the Indian ancestor of shatranj.
//!
//! It has the same pieces, with the kings on the e-file. Baring the king does not win.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
game.extend("shatranj");
game.remove("bare king");
game.armies(["RNBQKBNR", "PPPPPPPP"]);
