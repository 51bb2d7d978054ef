//! Makruk: the chess of Thailand, with short-range pieces and pawns on the third rank.
//!
//! The met steps diagonally, and the khon diagonally or straight ahead. A pawn has no long step, and becomes a met on
//! its sixth rank. Once the pawns are gone, mate must come within 64 moves. Against a bare king the limit is 8 to 64,
//! by the attacker's pieces, less the number on the board.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
//! @alias Thai Chess
import "lib/counting" as counting;

game.extend("chess", #{ quiet_moves: 0 });
game.remove_piece("B");
game.remove_piece("Q");
game.remove("long step");
game.remove("en passant");
game.remove("castling");

game.piece("M", "met", "F", #{ glyph: "queen" });
game.piece("S", "khon", "FfW", #{ glyph: "bishop" });
game.army("white", ["RNSKMSNR", "", "PPPPPPPP"]);
game.army("black", ["RNSMKSNR", "", "PPPPPPPP"]);

game.transform("promotion", #{ piece: "P", into: "M", must: to(ranks(-3, -1)) });

counting::makruk(game, #{});
