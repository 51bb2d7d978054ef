//! Chessgi: loop chess in which a pawn may be dropped on its first rank.
//!
//! @by Ralph Betza
game.extend("loop");
game.remove("pawn on the first rank");
game.remove("drop: pawn on an end rank");
game.forbid("drop: pawn out of bounds", using("drop") & moving("P") & to(rank(-1)));
