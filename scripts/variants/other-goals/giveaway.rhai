//! Giveaway: antichess with castling.
//!
//! You must capture if you can, and you win by running out of pieces or of moves. The king is an ordinary piece, and a
//! pawn may become one.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
import "lib/goals" as goals;
import "lib/orthodox" as orthodox;

game.extend("chess");
orthodox::no_check(game);
game.transform("promotion", #{ piece: "P", into: "QRBNK", must: to(rank(-1)) });
game.compel("forced capture", capturing());
goals::extinction(game, "nothing left", #{ result: "win" });
game.win("stalemate", stuck());
