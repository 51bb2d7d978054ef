//! Hecatomb: each side's half of the board is full of queens, but for its king.
//!
//! All other rules are orthodox. The rest of the Zanzibar family fills the board with rooks, pawns or
//! dragons: bishops that may also step one square orthogonally.
//!
//! Rulings: with rooks, the king may castle with a corner rook. With pawns, only one on its own second rank may
//! double-step. Two bare kings are a draw.
//!
//! @by Kevin Maroney (womzilla)
//! @alias Zanzibar
import "lib/draws" as draws;

game.extend("chess");
let piece = game.option("piece", ["queen", "rook", "dragon", "pawn"], "What fills the board");

if piece == "dragon" { game.piece("D", "dragon", "BW"); }
let letter = piece[0].to_upper();
let row = "";
row.pad(8, letter);
game.armies([row[..4] + "K" + row[..3], row, row, row]);
draws::bare_kings(game);
