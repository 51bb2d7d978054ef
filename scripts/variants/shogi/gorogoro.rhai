//! Gorogoro: shogi on 5x6 with only generals and pawns.
//!
//! Pieces promote on the far two ranks. Drops are as in shogi, but a pawn may be dropped to give mate, and that loses.
//! A position that stands four times is a draw, unless through perpetual check, which loses.
//!
//! @by Inventor unknown; the rules are those of Fairy-Stockfish
import "lib/draws" as draws;
import "lib/placing" as placing;
import "lib/promotion" as promotion;

game.extend("minishogi");
game.remove_piece("B");
game.remove_piece("+B");
game.remove_piece("R");
game.remove_piece("+R");
game.remove("promotion");
game.remove("drop");
game.remove("pawn-drop mate");

game.board(5, 6);
game.armies(["SGKGS", "", ".PPP."]);

promotion::turn_over(game, #{ pieces: "SP", zone: ranks(-2, -1) });
game.forbid("dead end: P", moving("P") & !becoming() & to(rank(-1)));
game.drop("drop");

placing::mate_loses(game, "P");
draws::repetition(game, 4);
