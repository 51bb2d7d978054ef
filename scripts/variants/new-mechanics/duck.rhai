//! Duck Chess: after each move, you put the duck on another empty square.
//!
//! Nothing may land on the duck or slide through it. There is no check: you win by capturing the king, or by having no
//! move.
//!
//! @by Tim Paulden
import "lib/goals" as goals;
import "lib/orthodox" as orthodox;
import "lib/walls" as walls;

game.extend("chess");
orthodox::no_check(game);
walls::duck(game, everywhere());
goals::extinction(game, "king lost", #{ kinds: ["K"] });
game.win("stalemate", stuck());
