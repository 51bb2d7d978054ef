//! Ai-Wok: makruk with one strong piece, which moves as a rook, a knight or a met.
//!
//! Pawns promote to it.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
game.extend("makruk");
game.remove_piece("M");
game.piece("A", "ai-wok", "RNF");
game.army("white", ["RNSKASNR", "", "PPPPPPPP"]);
game.army("black", ["RNSAKSNR", "", "PPPPPPPP"]);
game.transform("promotion", #{ piece: "P", into: "A", must: to(ranks(-3, -1)) });
