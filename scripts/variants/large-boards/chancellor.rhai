//! Chancellor Chess: chess on 9x9, with a chancellor (rook and knight).
//!
//! @by Ben R. Foster
game.extend("chess", #{ quiet_moves: 50 });
game.board(9, 9);
game.piece("C", "chancellor", "RN");
game.armies(["RNBQKCNBR", "PPPPPPPPP"]);
game.transform("promotion", #{ piece: "P", into: "QCRBN", must: to(rank(-1)) });
