//! Wolf Chess: chess on 8x10, with a wolf, a fox, a nightrider and sergeants.
//!
//! The wolf is a rook and knight, and the fox a bishop and knight. A sergeant moves and captures on any of the three
//! squares ahead, and promotes as a pawn does. Only a pawn may become an elephant, which is a queen and nightrider.
//! There is no castling.
//!
//! @by Arno von Wilpert
import "lib/draws" as draws;

game.extend("chess", #{ quiet_moves: 50 });
let step_zone = rank(2) | rank(3) & (file("b") | file("c") | file("f") | file("g"));
game.remove("castling");

game.board(8, 10);
game.piece("+P", "elephant", "NNQ", #{ other_letters: "E" });
game.piece("F", "fox", "BN", #{ glyph: "archbishop" });
game.piece("W", "wolf", "RN", #{ glyph: "chancellor" });
game.piece("S", "sergeant", "fK");
game.piece("N", "nightrider", "NN");
game.army("white", ["KNBBRFWQ", "PSSPPSSP", ".PP..PP."]);
game.army("black", ["QWFRBBNK", "PSSPPSSP", ".PP..PP."]);

game.action("long step", #{ piece: "P", gait: "fmW2-2", from: step_zone });
game.action("long step: sergeant", #{ piece: "S", gait: "fmnD", from: step_zone });
game.transform("promotion", #{ piece: "PS", into: "QFWRB", must: to(rank(-1)) });
game.transform("pawn turns over", #{ piece: "P", into: "+P", must: to(rank(-1)) });

draws::progress(game, capturing() | moving("PS"));
