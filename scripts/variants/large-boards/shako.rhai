//! Shako: chess on 10x10, with cannons and elephants.
//!
//! The cannon moves as a rook and captures over a screen. The elephant leaps one or two squares diagonally.
//!
//! @by Jean-Louis Cazaux
import "lib/orthodox" as orthodox;

game.extend("chess", #{ quiet_moves: 50 });
game.board(10, 10);
game.piece("E", "modern elephant", "FA");
game.piece("C", "cannon", "mRcpR");
game.armies(["C........C", "ERNBQKBNRE", "PPPPPPPPPP"]);
game.action("long step", #{ piece: "P", gait: "fmW2-2", from: rank(3) });
game.transform("promotion", #{ piece: "P", into: "QCERBN", must: to(rank(-1)) });
orthodox::castling_to(game, #{ short: "h", long: "d", rank: 2, corners: rank(2) & (file("b") | file("i")) });
