//! Kyoto Shogi: shogi on 5x5 in which a piece turns over with every move.
//!
//! The pairs are lance and tokin, silver and bishop, knight and gold, and pawn and rook. A piece is dropped with either
//! face up, on any empty square, and may go where it can never move again. A position that stands four times is a draw,
//! but perpetual check loses.
//!
//! @by Tamiya Katsuya
import "lib/draws" as draws;
import "lib/promotion" as promotion;

game.extend("minishogi");
game.remove_piece("B");
game.remove_piece("+B");
game.remove_piece("R");
game.remove_piece("+R");
game.remove_piece("+P");
game.remove_piece("G");
game.remove("promotion");
game.remove("drop");
game.remove("two pawns on a file");
game.remove("pawn-drop mate");

game.piece("+S", "bishop", "B", #{ glyph: "wedge:角", other_letters: "B" });
game.piece("+P", "rook", "R", #{ glyph: "wedge:飛", other_letters: "R" });
game.piece("L", "lance", "fR", #{ glyph: "wedge:香" });
game.piece("+L", "tokin", "WfF", #{ glyph: "wedge:と", other_letters: "G" });
game.piece("N", "knight", "fN", #{ glyph: "wedge:桂" });
game.piece("+N", "gold general", "WfF", #{ glyph: "wedge:金", other_letters: "G" });
game.army("white", ["+LSK+NP"]);
game.army("black", ["P+NKS+L"]);

promotion::turn_over(game, #{ pieces: "SPLN", zone: everywhere(), must: true, back: true, drops: true });
game.drop("drop");

draws::repetition(game, 4);
