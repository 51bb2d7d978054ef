//! Coregal: chess in which queens are as royal as kings.
//!
//! No queen may be left attacked, and mating any one of them wins.
//!
//! @by Vernon R. Parton
import "lib/orthodox" as orthodox;

game.extend("chess");
orthodox::check(game, kind("KQ"));
