//! Gothic: Capablanca's game, from an array in which every pawn is guarded.
//!
//! @by Ed Trice
//! @alias Gothic Chess
import "lib/draws" as draws;

game.extend("capablanca");
game.armies(["RNBQCKABNR", "PPPPPPPPPP"]);
draws::insufficient_material(game, draws::no_mating_force());
