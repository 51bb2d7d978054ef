//! Suicide: antichess in which stalemate goes to the side with fewer pieces.
//!
//! With equal numbers it is a draw.
//!
//! @by Traditional; the rules are those of the Free Internet Chess Server
game.extend("antichess");
game.draw("stalemate", stuck() & count(own()) == count(enemy()));
game.lose("stalemate: with more pieces", stuck() & count(own()) > count(enemy()));
game.win("stalemate: with fewer pieces", stuck() & count(own()) < count(enemy()));
