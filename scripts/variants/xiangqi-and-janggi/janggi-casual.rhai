//! Casual Janggi: janggi with no points, in which the generals may face each other.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
game.extend("janggi");
game.remove("bikjang");
game.remove("tie-break");
