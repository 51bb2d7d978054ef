//! Sittuyin: the chess of Myanmar, in which the players set up their own pieces.
//!
//! They take turns to place them behind the pawns, with the rooks on the first rank. The general steps diagonally, and
//! the elephant diagonally or straight ahead. While its side has no general, a pawn on a long diagonal in the far half,
//! or a last pawn, may become one in place of a move. It may take a general's step as it does, but may not attack
//! anything. Counting is as in ASEAN chess.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
//! @alias Burmese Chess
import "lib/counting" as counting;
import "lib/draws" as draws;
import "lib/promotion" as promotion;

game.extend("makruk", #{ quiet_moves: 50 });
let promotion_zone = when(side_is("white"), squares("d5 e5 c6 f6 b7 g7 a8 h8"))
    | when(side_is("black"), squares("a1 h1 b2 g2 c3 f3 d4 e4"));
game.remove_piece("M");

game.piece("F", "general", "F", #{ glyph: "queen" });
game.piece("S", "elephant", "FfW", #{ glyph: "bishop" });
game.army("white", ["", "", "PPPP....", "....PPPP"]);
game.army("black", ["", "", "....PPPP", "PPPP...."]);
game.hands("hand");
game.on("ready", "reserve", [add_to_hand("K"), add_to_hand("N", 2), add_to_hand("R", 2), add_to_hand("F"), add_to_hand("S", 2)]);

promotion::in_place(game, #{ into: "F", zone: promotion_zone });
game.drop("drop", #{ to: ranks(1, 3) });
game.forbid("drop: rook out of bounds", using("drop") & moving("R") & to(ranks(2, -1)));
game.compel("forced drop", dropping());

draws::progress(game, capturing() | dropping() | moving("P"));
counting::asean(game, #{});
