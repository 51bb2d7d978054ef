//! Chigorin: four knights and a chancellor against four bishops and a queen.
//!
//! Pawns promote to their own side's pieces.
//!
//! @by Ralph Betza
game.extend("chess");
game.remove("promotion");
game.piece("C", "chancellor", "RN");
game.army("white", ["RNNCKNNR", "PPPPPPPP"]);
game.army("black", ["RBBQKBBR", "PPPPPPPP"]);
game.transform("promotion: white", #{ piece: "P", into: "CRN", must: to(when(side_is("white"), rank(-1))) });
game.transform("promotion: black", #{ piece: "P", into: "QRB", must: to(when(side_is("black"), rank(-1))) });
