//! Grand: chess on 10x10, with a marshal (C: rook and knight) and a cardinal (A: bishop and knight).
//!
//! Pawns start on the third rank, and there is no castling. A pawn may promote on its eighth and ninth
//! ranks and must on its tenth, but only to a piece that its side has lost. One that cannot go on still gives check.
//! Fifty quiet moves each are a draw, and so is too little material to mate.
//!
//! @by Christian Freeling
//! @alias Grand Chess
import "lib/draws" as draws;
import "lib/orthodox" as orthodox;
import "lib/pieces" as pieces;

game.extend("chess", #{ quiet_moves: 50 });
game.board(10, 10);
pieces::add(game, "CA");
game.armies(["R........R", ".NBQKCABN.", "PPPPPPPPPP"]);
game.remove("castling");
orthodox::pawns(game, #{ from: rank(3) });
game.transform("promotion", #{ piece: "P", into: "QCARBN", may: to(ranks(-3, -2)), must: to(rank(-1)) });
orthodox::promote_only_to_lost(game, "QCARBN");
draws::insufficient_material(game, draws::no_mating_force());
