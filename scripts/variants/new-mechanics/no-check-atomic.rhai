//! No-check Atomic: atomic chess in which you win only by blowing up the king.
//!
//! A capture destroys the victim, the capturer, and all around the capturer but pawns. If both kings go, the capturer
//! loses.
//!
//! @by Traditional; the rules are those of the Internet Chess Club
import "lib/blasts" as blasts;
import "lib/goals" as goals;
import "lib/orthodox" as orthodox;

game.extend("chess");
orthodox::no_check(game);
blasts::explode(game, blasts::area(kind("P")));
goals::extinction(game, "king lost", #{ kinds: ["K"] });
