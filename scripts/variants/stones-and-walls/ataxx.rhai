//! Ataxx: grow or jump, and win over the stones that you land beside.
//!
//! You add a stone next to one of your own, or move one by two squares. If you can do neither, you pass. When the board
//! is full, or nobody can move, the side with more stones wins.
//!
//! @by Dave Crummack and Craig Galley
import "lib/draws" as draws;
import "lib/flipping" as flipping;
import "lib/passing" as passing;
import "lib/placing" as placing;

game.board(7, 7);
game.piece("P", "stone", "mDmNmA");
game.armies(["......P", "", "", "", "", "", "P......"]);
game.hands("hand");

placing::endless(game, "P");
game.drop("drop", #{ to: own().around() });

flipping::flip(game, target().around());

passing::allow(game, any(own()));
passing::last_resort(game, true);
game.draw("full board", none(empty()));
game.draw("stalemate", stuck() & count(own()) == count(enemy()));
game.win("stalemate: with more pieces", stuck() & count(own()) > count(enemy()));
game.lose("stalemate: with fewer pieces", stuck() & count(own()) < count(enemy()));
draws::repetition(game, 3);
game.tie_break("tie-break", count(own()));
game.describe("flip", "each enemy stone next to the one that has just arrived changes sides");
