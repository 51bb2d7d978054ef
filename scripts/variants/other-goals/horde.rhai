//! Horde: thirty-six white pawns and no king, against the orthodox army.
//!
//! White wins by checkmate, and Black by capturing everything. A pawn on White's first rank may also
//! step two squares, and cannot then be taken en passant.
//!
//! @by After Lord Dunsany's game; the rules are those of Lichess
game.extend("chess");
game.army("white", ["PPPPPPPP", "PPPPPPPP", "PPPPPPPP", "PPPPPPPP", ".PP..PP."]);
game.action("first-rank step", #{ piece: "P", gait: "fmW2-2", from: rank(1) });
game.lose("wiped out", none(own()));
