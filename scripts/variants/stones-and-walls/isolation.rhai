//! Isolation: step to a neighbouring square, and then take a square out of the board.
//!
//! The two starting squares stay. You lose if you cannot move.
//!
//! @by Bernd Kienitz
//! @alias Isola
import "lib/draws" as draws;
import "lib/walls" as walls;

game.board(6, 8);
game.piece("P", "walker", "mK", #{ glyph: "king" });
game.army("white", ["..P..."]);
game.army("black", ["...P.."]);
walls::build(game, !squares("c1 d8"));
game.lose("stalemate", stuck());
draws::repetition(game, 3);
draws::quiet_moves(game, 50, capturing());
