//! Capablanca: chess on 10x8, with an archbishop (bishop and knight) and a chancellor (rook and knight).
//!
//! The king castles by three squares, and a pawn may become either new piece. Fifty quiet moves each are a draw, and
//! so is too little material to mate.
//!
//! @by José Raúl Capablanca
//! @alias Capablanca Chess
import "lib/draws" as draws;
import "lib/orthodox" as orthodox;
import "lib/pieces" as pieces;

game.extend("chess", #{ quiet_moves: 50 });
game.board(10, 8);
pieces::add(game, "CA");
game.armies(["RNABQKBCNR", "PPPPPPPPPP"]);
orthodox::pawns(game, #{ promote_to: "QCARBN" });
orthodox::castling(game, #{ king_steps: 3 });
draws::insufficient_material(game, draws::no_mating_force());
