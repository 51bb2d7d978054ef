//! Shogi: Japanese chess, in which a captured piece changes sides and can be dropped.
//!
//! A piece may promote on a move that starts or ends in the far three ranks, and must if it could never move
//! again. Nothing is dropped where it could never move. A pawn is not dropped on a file that has an unpromoted pawn
//! of its side, nor to give mate.
//!
//! You lose if you have no move. A position that stands four times is a draw, but perpetual check loses. Impasse is
//! left out. Sente, who moves first, is `white` in scripts and in FEN.
//!
//! @by Traditional
//! @alias Japanese Chess
import "lib/shogi" as shogi;

game.board(9, 9);
shogi::pieces(game, "KRBGSNLP", 3);
game.army("white", ["LNSGKGSNL", ".B.....R.", "PPPPPPPPP"]);
game.army("black", ["LNSGKGSNL", ".R.....B.", "PPPPPPPPP"]);
shogi::rules(game);
