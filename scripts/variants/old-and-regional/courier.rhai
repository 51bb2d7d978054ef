//! Courier: a medieval German game on 12x8, where the modern bishop first appeared.
//!
//! Beside it stand the alfil, the ferz, the wazir and the man, who moves as a king. Pawns have no long step and become
//! a ferz. As in shatranj, stalemate and baring the king win.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
import "lib/goals" as goals;

game.extend("chess", #{ quiet_moves: 50 });
game.remove_piece("Q");
game.remove("long step");
game.remove("en passant");
game.remove("castling");

game.board(12, 8);
game.piece("F", "ferz", "F");
game.piece("E", "alfil", "A");
game.piece("W", "wazir", "W");
game.piece("M", "man", "K");
game.armies(["RNEBMK.WBENR", ".PPPPP.PPPP.", "......F.....", "P.....P....P"]);

game.transform("promotion", #{ piece: "P", into: "F", must: to(rank(-1)) });

goals::extinction(game, "bare king", #{ left: 1, against: 2, last_move: true });
game.lose("stalemate", stuck());
