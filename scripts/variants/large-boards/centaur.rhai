//! Centaur Chess: chess on 10x8, with two centaurs (king and knight) each.
//!
//! The king castles by three squares.
//!
//! @by Inventor unknown; the rules are those of Fairy-Stockfish
import "lib/orthodox" as orthodox;

game.extend("chess", #{ quiet_moves: 50 });
game.board(10, 8);
game.piece("C", "centaur", "KN");
game.armies(["RCNBQKBNCR", "PPPPPPPPPP"]);
game.transform("promotion", #{ piece: "P", into: "QCRBN", must: to(rank(-1)) });
orthodox::castling(game, #{ king_steps: 3 });
