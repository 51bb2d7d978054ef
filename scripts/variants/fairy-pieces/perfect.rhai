//! Perfect Chess: one of each way to combine rook, bishop and knight.
//!
//! The king castles long with the chancellor.
//!
//! @by Köksal Karakuş
import "lib/orthodox" as orthodox;

game.extend("chess");
game.piece("M", "archbishop", "BN");
game.piece("C", "chancellor", "RN");
game.piece("G", "amazon", "QN");
game.armies(["CMQGKBNR", "PPPPPPPP"]);
game.transform("promotion", #{ piece: "P", into: "QCGMRBN", must: to(rank(-1)) });
orthodox::castling(game, #{ rook: "RC" });
