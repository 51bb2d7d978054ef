//! Almost Chess: chess with a chancellor (rook and knight) in place of each queen.
//!
//! @by Ralph Betza
game.extend("chess");
game.remove_piece("Q");
game.piece("C", "chancellor", "RN");
game.armies(["RNBCKBNR", "PPPPPPPP"]);
game.transform("promotion", #{ piece: "P", into: "CRBN", must: to(rank(-1)) });
