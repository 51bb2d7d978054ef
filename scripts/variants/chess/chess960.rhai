//! Chess960: chess from one of 960 shuffled back ranks.
//!
//! The bishops stand on opposite colours and the king between the rooks; Black mirrors White.
//! After castling, king and rook stand where they would in chess. Its id is the king's move onto the rook.
//! Too little material to mate is a draw.
//!
//! @by Bobby Fischer
//! @alias Fischer Random, Fischerandom, Fischer Random Chess, 960, FRC
import "lib/draws" as draws;
import "lib/orthodox" as orthodox;

game.extend("chess");
let chosen = game.option("number", -1, -1..=959, "The array, in Scharnagl's numbering; with -1 the seed picks it");

// Each digit of the number, in a mixed base, picks a place among the squares that are still empty.
game.on("setup", "shuffle", |pos| {
    let number = if chosen < 0 { pos.random(960) } else { chosen };
    let knights = [[0, 0], [0, 1], [0, 2], [0, 3], [1, 1], [1, 2], [1, 3], [2, 2], [2, 3], [3, 3]][number / 96];
    let picks = [["B", number % 4 * 2 + 1], ["B", number / 4 % 4 * 2]];
    for side in [pos, pos.opponent] {
        let free = rank(1) & layer(1) & empty();
        side.remove(rank(1));
        for pick in picks { side.put(pick[0], free & file(pick[1] + 1)); }
        for pick in [["Q", number / 16 % 6], ["N", knights[0]], ["N", knights[1]], ["R", 0], ["K", 0], ["R", 0]] {
            side.put(pick[0], side.squares(free)[pick[1]]);
        }
    }
});
game.describe("shuffle", "the back rank is one of the 960, and the same for both sides");
orthodox::free_castling(game);

// In other programs, a game with no FEN starts from the orthodox array.
let usual = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
game.notation("usual start", #{ position: |pos, text| if text == "startpos" && chosen < 0 { usual } });
draws::insufficient_material(game, draws::no_mating_force());
