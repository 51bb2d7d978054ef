//! Embassy: Capablanca chess with the array of Grand chess.
//!
//! @by Kevin Hill
game.extend("capablanca");
game.armies(["RNBQKCABNR", "PPPPPPPPPP"]);
