//! Capahouse: Capablanca chess with the drops of crazyhouse.
//!
//! @by Inventor unknown; the rules are those of Fairy-Stockfish
import "lib/draws" as draws;
import "lib/drops" as drops;

game.extend("capablanca");
drops::captures_return_as(game, "P", becoming());
game.drop("drop");
game.forbid("drop: pawn on an end rank", using("drop") & moving("P") & to(rank(1) | rank(-1)));
draws::progress(game, capturing() | dropping() | moving("P"));
