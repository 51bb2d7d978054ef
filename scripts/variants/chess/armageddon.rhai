//! Armageddon: chess in which a draw is a win for Black.
//!
//! Tournaments use it to break a tie, and give White more time.
//!
//! @by Traditional
game.extend("chess");
game.tie_break("tie-break", when(side_is("black"), 1));
