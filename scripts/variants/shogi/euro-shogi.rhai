//! EuroShogi: shogi on 8x8, with no silvers or lances, and knights that also step sideways.
//!
//! Promotion on the far three ranks is compulsory. Drops are as in shogi, but a pawn may be dropped to give mate, and
//! that loses. A position that stands four times is a draw, unless through perpetual check, which loses.
//!
//! @by Vladimír Pribylinec
import "lib/draws" as draws;
import "lib/placing" as placing;
import "lib/promotion" as promotion;

game.extend("minishogi");
game.remove_piece("S");
game.remove_piece("+S");
game.remove("promotion");
game.remove("drop");
game.remove("pawn-drop mate");

game.board(8, 8);
game.piece("N", "knight", "fNsW", #{ glyph: "wedge:桂" });
game.piece("+N", "promoted knight", "WfF", #{ glyph: "wedge:圭", other_letters: "G" });
game.army("white", [".NGKGBN.", ".B....R.", "PPPPPPPP"]);
game.army("black", [".NBGKGN.", ".R....B.", "PPPPPPPP"]);

promotion::turn_over(game, #{ pieces: "BRPN", zone: ranks(-3, -1), must: true });
game.forbid("dead end: P", moving("P") & !becoming() & to(rank(-1)));
game.drop("drop");

placing::mate_loses(game, "P");
draws::repetition(game, 4);
