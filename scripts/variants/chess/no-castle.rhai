//! No Castling: chess in which nobody castles.
//!
//! @by Vladimir Kramnik
game.extend("chess");
game.remove("castling");
