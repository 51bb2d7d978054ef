//! Micro Shogi: shogi on 4x5 in which a piece turns over with every capture.
//!
//! The pairs are lance and silver, bishop and tokin, rook and gold, and pawn and knight. Drops are as in Kyoto shogi.
//!
//! @by Attributed to Ōyama Yasuharu
import "lib/promotion" as promotion;

game.extend("kyoto-shogi");
game.remove_piece("S");
game.remove_piece("+S");
game.remove_piece("+P");
game.remove_piece("+L");
game.remove_piece("N");
game.remove_piece("+N");
game.remove("turning over");

game.board(4, 5);
game.piece("B", "bishop", "B", #{ glyph: "wedge:角" });
game.piece("+B", "tokin", "WfF", #{ glyph: "wedge:と", other_letters: "G" });
game.piece("R", "rook", "R", #{ glyph: "wedge:飛" });
game.piece("+R", "gold general", "WfF", #{ glyph: "wedge:金", other_letters: "G" });
game.piece("+P", "knight", "fN", #{ glyph: "wedge:桂", other_letters: "N" });
game.piece("+L", "silver general", "FfW", #{ glyph: "wedge:銀", other_letters: "S" });
game.army("white", ["+L+RBK", "...P"]);
game.army("black", ["KB+R+L", "P..."]);

promotion::turn_over(game, #{ pieces: "BRPL", zone: everywhere(), must: true, on_capture: true, back: true, drops: true });
