//! Troitzky: chess on a round board of 68 squares.
//!
//! A pawn promotes at the far end of its file, and there is no castling.
//!
//! @by After a board by Alexey Troitzky; the rules are those of Fairy-Stockfish
game.extend("chess", #{ quiet_moves: 50 });
let promotion_zone = when(side_is("white"), squares("a6 j6 b8 i8 c9 d9 g9 h9 e10 f10"))
    | when(side_is("black"), squares("e1 f1 c2 d2 g2 h2 b3 i3 a5 j5"));
let walls = squares("a1 b1 c1 d1 g1 h1 i1 j1 a2 b2 i2 j2 a3 j3 a4 j4 a7 j7 a8 j8 a9 b9 i9 j9 a10 b10 c10 d10 g10 h10 i10 j10");
game.remove("castling");
game.board(10, 10);
game.armies(["....QK....", "..RNBBNR..", ".PPPPPPPP."]);
game.on("setup", "holes", make_holes(walls));
game.action("long step", #{ piece: "P", gait: "fmW2-2", from: rank(3) });
game.transform("promotion", #{ piece: "P", into: "QRBN", must: to(promotion_zone) });
