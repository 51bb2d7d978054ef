//! Kinglet: you lose with your last pawn.
//!
//! There is no check, and a pawn has to become a king.
//!
//! @by Vernon R. Parton
import "lib/goals" as goals;

game.extend("extinction");
game.remove("extinction");
game.transform("promotion", #{ piece: "P", into: "K", must: to(rank(-1)) });
goals::extinction(game, "last of a kind", #{ kinds: ["P"] });
