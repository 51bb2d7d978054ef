//! Gustav III: chess with an amazon (queen and knight) on an extra square beside each corner.
//!
//! @by Gustav Johan Billberg
import "lib/orthodox" as orthodox;

game.extend("chess", #{ quiet_moves: 50 });
game.board(10, 8);
game.piece("A", "amazon", "QN");
game.armies(["ARNBQKBNRA", ".PPPPPPPP."]);
game.on("setup", "holes", make_holes(squares("a2 j2 a3 j3 a4 j4 a5 j5 a6 j6 a7 j7")));
game.transform("promotion", #{ piece: "P", into: "QARBN", must: to(rank(-1)) });
orthodox::castling(game, #{ corners: rank(1) & (file("b") | file("i")) });
