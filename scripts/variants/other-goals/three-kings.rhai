//! Three Kings: kings stand in place of the rooks, and you lose with any one of the three.
//!
//! There is no check and no castling.
//!
//! @by Inventor unknown; the rules are those of Fairy-Stockfish
import "lib/goals" as goals;
import "lib/orthodox" as orthodox;

game.extend("chess");
game.remove("castling");
orthodox::no_check(game);
game.armies(["KNBQKBNK", "PPPPPPPP"]);
goals::extinction(game, "last of a kind", #{ kinds: ["K"], left: 2 });
