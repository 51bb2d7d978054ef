//! Placement: the players take turns to set up their first ranks, and then play chess.
//!
//! Bishops go on opposite colours. A king on the e-file may castle with a rook in a corner.
//!
//! @by Pal Benko, after David Bronstein
//! @alias Pre-Chess
import "lib/draws" as draws;
import "lib/placing" as placing;

game.extend("chess");
game.armies(["", "PPPPPPPP"]);
game.hands("hand");
game.on("ready", "reserve", [add_to_hand("K"), add_to_hand("N", 2), add_to_hand("B", 2), add_to_hand("R", 2), add_to_hand("Q")]);

placing::may_castle(game, "K", "R", file("e") & rank(1));
game.drop("drop", #{ to: rank(1) });
placing::opposite_colours(game, "B", rank(1));
game.compel("forced drop", dropping());

draws::progress(game, capturing() | dropping() | moving("P"));
