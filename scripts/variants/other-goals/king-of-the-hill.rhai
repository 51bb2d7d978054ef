//! King of the Hill: orthodox chess, but a king that reaches the centre wins.
//!
//! @by Traditional; the rules are those of Lichess
//! @alias KOTH
game.extend("chess");
game.win("king in the centre", reaches("K", "d4 d5 e4 e5"));
