//! Extinction: you lose with your last piece of any one kind.
//!
//! There is no check, castling ignores attacks, and a pawn may become a king. Promoting your last pawn
//! loses, even if the move takes the opponent's last piece of a kind.
//!
//! @by R. Wayne Schmittberger; the rules are those of Fairy-Stockfish
//! @alias Extinction Chess
import "lib/orthodox" as orthodox;

game.extend("chess");
orthodox::no_check(game);
orthodox::pawns(game, #{ promote_to: "QRBNK" });

let has_lost_a_kind = game.pieces.reduce(|lost, letter| total(letter) == 0 | lost, false);
game.lose("extinction: last pawn promoted", !to_act() & total("P") == 0 & taken("P") == 0);
game.lose("extinction", has_lost_a_kind);
game.describe("extinction", "a side loses if it has no piece left of any one kind");
game.describe("extinction: last pawn promoted", "a side loses if it promotes its last pawn");
