//! Jeson Mor: nine knights each race to hold the centre of 9x9.
//!
//! You win if a knight of yours stands on e5 as your turn begins, or if the opponent cannot move.
//!
//! @by Traditional, from Mongolia; the rules are those of Fairy-Stockfish
import "lib/draws" as draws;
import "lib/goals" as goals;

game.board(9, 9);
game.piece("N", "knight", "N");
game.armies(["NNNNNNNNN"]);
goals::arrive(game, #{ pieces: own("N"), to: squares("e5"), reply: true });
game.lose("stalemate", stuck());
draws::repetition(game, 3);
draws::quiet_moves(game, 50, capturing());
game.describe("goal", "a side wins if it has a knight on e5 as its turn begins");
