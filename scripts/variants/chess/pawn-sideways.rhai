//! Pawn Sideways: chess in which a pawn may also step sideways.
//!
//! It does not capture so, and a sideways step is no progress toward the fifty moves.
//!
//! @by Vladimir Kramnik, with Nenad Tomašev, Ulrich Paquet and Demis Hassabis
import "lib/draws" as draws;

game.extend("chess");
game.piece("P", "pawn", "fsmWfcF", #{ unlettered: true });
game.action("long step", #{ piece: "P", gait: "fmnD", from: rank(2) });
draws::progress(game, capturing() | moving("P") & none(target().reach(game.gait_of("P")) & origin()) | becoming());
game.describe("quiet moves: restart", "there is progress when a side captures or promotes, or a pawn moves forward");
