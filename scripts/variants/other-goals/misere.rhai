//! Misère: chess in which you win by being checkmated.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
game.extend("chess");
game.win("checkmate", stuck() & in_check());
