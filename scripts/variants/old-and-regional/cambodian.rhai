//! Ouk Chaktrang: Cambodian chess, in which the king and the met each have a first leap.
//!
//! It is makruk, but an unmoved king that is not in check may leap as a knight to its second rank, until an enemy rook
//! moves to its file or rank. An unmoved met may leap two squares ahead. Neither captures so. A side that is down to
//! three pieces may start the count.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
//! @alias Ouk, Cambodian Chess
import "lib/counting" as counting;
import "lib/gating" as gating;

game.extend("makruk");
gating::gates(game, files("d", "e") & rank(1));
game.action("first leap: king", #{ piece: "K", gait: "fsmN", from: marked("gate"), when: !in_check() });
game.on("after", "first leap: lost", moving("R"), unmark("gate", enemy("K") & (same_file(target()) | same_rank(target()))));
game.action("first leap: ferz", #{ piece: "M", gait: "fmD", from: marked("gate") });
counting::cambodian(game, #{});
game.describe("first leap: king", "as its first move, a king that is not in check may leap like a knight to its second rank");
game.describe("first leap: lost", "a king loses its leap once an enemy rook has moved to its rank or file");
game.describe("first leap: ferz", "as its first move, a met may leap 2 squares forward, but not to capture");
