//! Breakthrough: two ranks of pawns race for the far side.
//!
//! A pawn steps ahead or diagonally ahead, and captures only diagonally. The first to arrive wins.
//!
//! @by Dan Troyka
import "lib/draws" as draws;

game.board(8, 8);
game.piece("P", "pawn", "fmWfF");
game.armies(["PPPPPPPP", "PPPPPPPP"]);
game.win("goal", reaches("P", rank(-1)));
game.lose("stalemate", stuck());
draws::repetition(game, 3);
draws::quiet_moves(game, 50, capturing());
