//! Kar Ouk: Cambodian chess in which the first check wins.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
import "lib/goals" as goals;

game.extend("cambodian");
goals::checks(game, "first check", 1);
