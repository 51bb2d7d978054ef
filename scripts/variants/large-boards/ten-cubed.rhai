//! TenCubed: chess on 10x10 with ten kinds of piece.
//!
//! The champion steps straight or leaps two squares in any line, and the wizard steps diagonally or leaps as a camel. A
//! pawn becomes a queen, an archbishop or a chancellor. There is no castling.
//!
//! @by David Paulowich
game.extend("chess", #{ quiet_moves: 50 });
game.remove("castling");

game.board(10, 10);
game.piece("A", "archbishop", "BN");
game.piece("M", "chancellor", "RN");
game.piece("C", "champion", "DAW");
game.piece("W", "wizard", "CF");
game.armies(["..CWAMWC..", ".RNBQKBNR.", "PPPPPPPPPP"]);

game.action("long step", #{ piece: "P", gait: "fmW2-2", from: rank(3) });
game.transform("promotion", #{ piece: "P", into: "QAM", must: to(rank(-1)) });
