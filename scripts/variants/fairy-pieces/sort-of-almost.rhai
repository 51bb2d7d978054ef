//! Sort of Almost Chess: White has a chancellor (rook and knight), and Black a queen.
//!
//! Pawns promote to their own side's pieces.
//!
//! @by Ralph Betza
game.extend("chess");
game.remove("promotion");
game.piece("C", "chancellor", "RN");
game.army("white", ["RNBCKBNR", "PPPPPPPP"]);
game.army("black", ["RNBQKBNR", "PPPPPPPP"]);
game.transform("promotion: white", #{ piece: "P", into: "CRBN", must: to(when(side_is("white"), rank(-1))) });
game.transform("promotion: black", #{ piece: "P", into: "QRBN", must: to(when(side_is("black"), rank(-1))) });
