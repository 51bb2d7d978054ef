//! Hoppel-Poppel: chess in which knights capture as bishops, and bishops as knights.
//!
//! @by Inventor unknown; the rules are those of Fairy-Stockfish
game.extend("chess");
game.piece("N", "knibis", "mNcB");
game.piece("B", "biskni", "mBcN");
