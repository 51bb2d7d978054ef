//! Three-check: orthodox chess, but your third check wins too.
//!
//! A double check counts once. Two bare kings are a draw.
//!
//! @by Traditional; the rules are those of Lichess
//! @alias 3check
import "lib/draws" as draws;
import "lib/goals" as goals;

game.extend("chess");
goals::checks(game, "third check", 3);
draws::bare_kings(game);
game.finally(|| game.needs("check", "there is no check to count"));
