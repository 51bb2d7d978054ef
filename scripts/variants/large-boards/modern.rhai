//! Modern Chess: chess on 9x9, with a minister (bishop and knight).
//!
//! @by Gabriel Vicente Maura
game.extend("chess", #{ quiet_moves: 50 });
game.board(9, 9);
game.piece("M", "minister", "BN", #{ glyph: "archbishop" });
game.army("white", ["RNBMKQBNR", "PPPPPPPPP"]);
game.army("black", ["RNBQKMBNR", "PPPPPPPPP"]);
game.transform("promotion", #{ piece: "P", into: "QMRBN", must: to(rank(-1)) });
