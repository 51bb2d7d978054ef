//! Flipersi: Reversi, in which you win over each line of stones that you enclose.
//!
//! The first four stones fill the centre. After that, each must enclose something. When a side cannot play, the game
//! ends, and the one with more stones wins.
//!
//! @by Lewis Waterman and John W. Mollett each claimed it
//! @alias Reversi
import "lib/draws" as draws;
import "lib/flipping" as flipping;

game.board(8, 8);
game.piece("P", "stone", "");
game.armies([]);
game.hands("hand");
game.on("ready", "reserve", add_to_hand("P", 32));

game.drop("drop", #{ to: squares("d4 e4 d5 e5") | when(none(squares("d4 e4 d5 e5") & empty()), flipping::enclosing()) });

flipping::flip(game, flipping::enclosed());

game.draw("full board", none(empty()));
game.draw("stalemate", stuck() & count(own()) == count(enemy()));
game.win("stalemate: with more pieces", stuck() & count(own()) > count(enemy()));
game.lose("stalemate: with fewer pieces", stuck() & count(own()) < count(enemy()));
draws::repetition(game, 3);
draws::quiet_moves(game, 50, capturing() | dropping());
game.tie_break("tie-break", count(own()));
game.describe("drop", "a stone is dropped on one of the four middle squares while any is empty, and then only where it encloses enemy stones");
game.describe("flip", "the enemy stones in each unbroken line between the new stone and another of its colour change sides");
