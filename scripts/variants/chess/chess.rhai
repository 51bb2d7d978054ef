//! Chess: the orthodox game, by the laws of FIDE.
//!
//! You win by checkmate. Stalemate is a draw, and so, with no claim needed, are a position that
//! stands three times and fifty moves each with no capture or pawn move (a hundred on a larger board).
//! Too little material to mate is a draw in plain chess. A game built on it has that draw only if it says so.
//!
//! @by Traditional
//! @alias Standard, Orthodox, Normal, From Position
import "lib/draws" as draws;
import "lib/orthodox" as orthodox;
import "lib/pieces" as pieces;

game.board(8, 8);
pieces::add(game, "KQRBN");
orthodox::pawns(game, #{});
game.armies(["RNBQKBNR", "PPPPPPPP"]);
orthodox::castling(game, #{});
orthodox::check(game, kind("K"));

draws::repetition(game, 3);
draws::quiet_moves(game, -1, capturing() | dropping() | moving("P"));
draws::insufficient_material(game, draws::no_mating_force());
