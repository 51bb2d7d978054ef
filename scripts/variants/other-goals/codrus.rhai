//! Codrus: you must capture if you can, and you win by losing your king.
//!
//! Having no move wins too. A pawn may not become a king.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
import "lib/goals" as goals;

game.extend("giveaway");
game.remove("nothing left");
game.transform("promotion", #{ piece: "P", into: "QRBN", must: to(rank(-1)) });
goals::extinction(game, "king lost", #{ kinds: ["K"], result: "win" });
