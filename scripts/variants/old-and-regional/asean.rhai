//! ASEAN: makruk with the array and the promotion of chess.
//!
//! The queen steps diagonally, and the bishop diagonally or straight ahead. Once the pawns are gone, a bare king must
//! be mated in 16 moves by a rook, 44 by a bishop or 64 by a knight.
//!
//! @by The ASEAN Chess Council, after makruk
import "lib/counting" as counting;

game.extend("chess");
game.remove("long step");
game.remove("en passant");
game.remove("castling");
game.piece("Q", "met", "F", #{ glyph: "queen" });
game.piece("B", "khon", "FfW", #{ glyph: "bishop" });
game.armies(["RNBQKBNR", "", "PPPPPPPP"]);
counting::asean(game, #{ khon: "B" });
