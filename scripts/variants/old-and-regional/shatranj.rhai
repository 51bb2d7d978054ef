//! Shatranj: the chess of medieval Persia and the Arab world.
//!
//! The ferz steps diagonally, and the alfil leaps two squares diagonally. A pawn has no long step and becomes a ferz,
//! and there is no castling. You also win by stalemate, or by taking all but the king, unless the opponent can do the
//! same at once. Seventy quiet moves each are a draw.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
import "lib/goals" as goals;

game.extend("chess", #{ quiet_moves: 70 });
game.remove("long step");
game.remove("en passant");
game.remove("castling");

game.piece("Q", "ferz", "F");
game.piece("B", "alfil", "A");
game.armies(["RNBKQBNR", "PPPPPPPP"]);

game.transform("promotion", #{ piece: "P", into: "Q", must: to(rank(-1)) });

goals::extinction(game, "bare king", #{ left: 1, against: 2, last_move: true });
game.lose("stalemate", stuck());
