//! Pocket Knight: chess with a spare knight each, to drop in place of a move.
//!
//! @by Traditional
import "lib/draws" as draws;

game.extend("chess");
game.hands("hand");
game.on("ready", "reserve", add_to_hand("N"));
game.drop("drop");
draws::progress(game, capturing() | dropping() | moving("P"));
