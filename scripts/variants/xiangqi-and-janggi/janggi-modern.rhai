//! Modern Janggi: janggi as it is played online, where the generals may face each other.
//!
//! You lose by moving a piece back and forth until you have made the same move three times. A game ends on points after
//! a hundred quiet moves each.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
import "lib/draws" as draws;
import "lib/xiangqi" as xiangqi;

game.extend("janggi", #{ quiet_moves: 100 });
game.remove("bikjang");
xiangqi::shuttling_loses(game, "RCPNB");
game.remove("perpetual check");
draws::perpetual_check_loses(game, 4);
game.remove("repetition");
draws::repetition(game, 4);
