//! Dragon Chess: chess with a dragon (bishop and knight) each, to drop on the first rank.
//!
//! @by Miguel Illescas
import "lib/draws" as draws;

game.extend("chess");
game.piece("D", "dragon", "BN", #{ glyph: "archbishop" });
game.hands("hand");
game.on("ready", "reserve", add_to_hand("D"));
game.transform("promotion", #{ piece: "P", into: "QDRBN", must: to(rank(-1)) });
game.drop("drop", #{ to: rank(1) });
draws::progress(game, capturing() | dropping() | moving("P"));
