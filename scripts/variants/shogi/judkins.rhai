//! Judkins: shogi on 6x6, with one of each piece but the lance.
//!
//! Pieces promote on the far two ranks. Drops are as in shogi, but a pawn may be dropped to give mate, and that loses.
//! A position that stands four times is a draw, unless through perpetual check, which loses.
//!
//! @by Paul Judkins
import "lib/draws" as draws;
import "lib/placing" as placing;
import "lib/promotion" as promotion;

game.extend("minishogi");
game.remove("promotion");
game.remove("drop");
game.remove("pawn-drop mate");

game.board(6, 6);
game.piece("N", "knight", "fN", #{ glyph: "wedge:桂" });
game.piece("+N", "promoted knight", "WfF", #{ glyph: "wedge:圭", other_letters: "G" });
game.army("white", ["KGSNBR", "P....."]);
game.army("black", ["RBNSGK", ".....P"]);

promotion::turn_over(game, #{ pieces: "BRSPN", zone: ranks(-2, -1) });
game.forbid("dead end: P", moving("P") & !becoming() & to(rank(-1)));
game.forbid("dead end: N", moving("N") & !becoming() & to(ranks(-2, -1)));
game.drop("drop");

placing::mate_loses(game, "P");
draws::repetition(game, 4);
