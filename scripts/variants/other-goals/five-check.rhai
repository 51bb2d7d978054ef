//! Five-check: orthodox chess, but your fifth check wins too.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
//! @alias 5check
import "lib/goals" as goals;

game.extend("three-check");
game.remove("third check");
game.remove("count checks");
game.remove("checks in FEN");
goals::checks(game, "fifth check", 5);
