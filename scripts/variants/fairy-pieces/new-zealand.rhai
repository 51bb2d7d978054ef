//! New Zealand: chess in which knights capture as rooks, and rooks as knights.
//!
//! @by Inventor unknown; the rules are those of Fairy-Stockfish
game.extend("chess");
game.piece("N", "kniroo", "mNcR");
game.piece("R", "rookni", "mRcN");
