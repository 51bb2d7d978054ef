//! Okisaki Shogi: shogi on 10x10, with a queen, the knights of chess, and lances that also run back.
//!
//! Drops are as in shogi, but a pawn may be dropped to give mate, and that loses. A position that stands four times is
//! a draw, unless through perpetual check, which loses.
//!
//! @by Masayuki Nakayachi
import "lib/draws" as draws;
import "lib/placing" as placing;
import "lib/promotion" as promotion;

game.extend("minishogi");
game.remove("promotion");
game.remove("drop");
game.remove("pawn-drop mate");

game.board(10, 10);
game.piece("N", "knight", "N", #{ glyph: "wedge:桂" });
game.piece("+N", "promoted knight", "WfF", #{ glyph: "wedge:圭", other_letters: "G" });
game.piece("Q", "queen", "Q", #{ glyph: "wedge:妃" });
game.piece("L", "lance", "vR", #{ glyph: "wedge:香" });
game.piece("+L", "promoted lance", "WfF", #{ glyph: "wedge:杏", other_letters: "G" });
game.army("white", ["LNSGQKGSNL", ".B......R.", "PPPPPPPPPP"]);
game.army("black", ["LNSGKQGSNL", ".R......B.", "PPPPPPPPPP"]);

promotion::turn_over(game, #{ pieces: "NBRSPL", zone: ranks(-3, -1) });
game.forbid("dead end: P", moving("P") & !becoming() & to(rank(-1)));
game.drop("drop");

placing::mate_loses(game, "P");
draws::repetition(game, 4);
