//! Crazyhouse: a piece that you capture is yours, to drop on an empty square in place of a move.
//!
//! A pawn may not be dropped on a first or last rank. A promoted piece is captured as a pawn. Quiet moves never draw.
//!
//! @by Traditional; the rules are those of Lichess
//! @alias ZH
import "lib/draws" as draws;
import "lib/drops" as drops;

game.extend("chess", #{ quiet_moves: 0 });
drops::crazyhouse(game);
draws::progress(game, capturing() | moving("P"));
