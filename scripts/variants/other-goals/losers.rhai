//! Losers: you must capture if you can, and you win by being mated, stalemated or left with a bare king.
//!
//! Check still has to be answered.
//!
//! @by Traditional; the rules are those of the Internet Chess Club
import "lib/goals" as goals;

game.extend("chess");
game.compel("forced capture", capturing());
goals::extinction(game, "bare king", #{ left: 1, result: "win" });
game.win("checkmate", stuck() & in_check());
game.win("stalemate", stuck());
