//! Super Knights 8x8: orthodox chess with a chancellor (C) and an archbishop (A) for the knights.
//!
//! A pawn promotes to Q, M (queen and knight), C, A or B.
//!
//! This is a reconstruction: the inventor mentions the game and gives no array, so the back rank is a ruling. So are
//! the draws: a position that stands three times, fifty moves each with no capture or pawn move, and two bare kings.
//!
//! @by Charles Daniel
import "lib/draws" as draws;
import "lib/orthodox" as orthodox;
import "lib/pieces" as pieces;

game.extend("chess");
let back_rank = game.option("back_rank", "RCBQKBAR", "The first rank, from the a-file") - " ";

game.remove_piece("N");
pieces::add(game, "CAM" + back_rank);
game.armies([back_rank, "PPPPPPPP"]);
orthodox::pawns(game, #{ promote_to: "QMCAB" });
draws::bare_kings(game);
