//! Legan: chess played from corner to corner.
//!
//! A pawn steps diagonally toward the enemy's corner, and captures one square forward or to its left. It promotes on
//! the seven edge squares nearest that corner. There is no castling and no long step.
//!
//! @by L. Legan
game.extend("chess");
let promotion_zone = when(side_is("white"), squares("a5 a6 a7 a8 b8 c8 d8"))
    | when(side_is("black"), squares("e1 f1 g1 h1 h2 h3 h4"));
game.remove("long step");
game.remove("en passant");
game.remove("pawn on the first rank");
game.remove("castling");
game.piece("P", "pawn", "flmFflcW", #{ unlettered: true });
game.army("white", ["...PRBNK", "....PPQB", ".....PPN", "....P.PR", ".......P"]);
game.army("black", ["KNBRP...", "BQPP....", "NPP.....", "RP.P....", "P......."]);
game.transform("promotion", #{ piece: "P", into: "QRBN", must: to(promotion_zone) });
