//! Check Shogi: shogi in which the first check wins.
//!
//! @by Inventor unknown; the rules are those of Fairy-Stockfish
import "lib/goals" as goals;
import "lib/placing" as placing;

game.extend("shogi");
game.remove("pawn-drop mate");
goals::checks(game, "first check", 1);
placing::mate_loses(game, "P");
