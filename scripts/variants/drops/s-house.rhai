//! S-House: Seirawan chess with the drops of crazyhouse.
//!
//! Any piece in hand but a pawn may also follow a piece that first leaves the back rank.
//!
//! @by Inventor unknown; the rules are those of Fairy-Stockfish
import "lib/draws" as draws;
import "lib/drops" as drops;
import "lib/gating" as gating;

game.extend("seirawan");
game.remove("h");
game.remove("h-rook");
game.remove("e");
game.remove("e-rook");
game.remove("gating");

drops::captures_return_as(game, "P", becoming());
game.drop("drop");
game.forbid("drop: pawn on an end rank", using("drop") & moving("P") & to(rank(1) | rank(-1)));
gating::enter(game, "NBRQHE");

draws::progress(game, capturing() | dropping() | moving("P"));
