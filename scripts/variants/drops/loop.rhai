//! Loop: crazyhouse in which a promoted piece is captured as what it has become.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
import "lib/draws" as draws;
import "lib/drops" as drops;

game.extend("crazyhouse", #{ quiet_moves: 50 });
game.remove("to hand");
game.remove("promoted pieces");
drops::captures_go_to_hand(game, true);
draws::progress(game, capturing() | dropping() | moving("P"));
