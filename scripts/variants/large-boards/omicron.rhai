//! Omicron: Omega chess on a board that is two ranks shorter.
//!
//! The champion steps straight or leaps two squares in any line. The wizard steps diagonally or leaps as a camel, and
//! starts on an extra square off each corner.
//!
//! @by After Daniel MacDonald's Omega Chess; the rules are those of Fairy-Stockfish
import "lib/orthodox" as orthodox;

game.extend("chess", #{ quiet_moves: 50 });
let walls = squares("b1 c1 d1 e1 f1 g1 h1 i1 j1 k1 a2 l2 a3 l3 a4 l4 a5 l5 a6 l6 a7 l7 a8 l8 a9 l9 b10 c10 d10 e10 f10 g10 h10 i10 j10 k10");
game.board(12, 10);
game.piece("C", "champion", "DAW");
game.piece("W", "wizard", "CF");
game.armies(["W..........W", ".CRNBQKBNRC.", ".PPPPPPPPPP."]);
game.on("setup", "holes", make_holes(walls));

game.action("long step", #{ piece: "P", gait: "fmW2-2", from: rank(3) });
game.transform("promotion", #{ piece: "P", into: "QCWRBN", must: to(ranks(-2, -1)) });
orthodox::castling_to(game, #{ short: "i", long: "e", rank: 2, corners: rank(2) & (file("c") | file("j")) });
