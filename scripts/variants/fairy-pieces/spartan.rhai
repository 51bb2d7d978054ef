//! Spartan: the orthodox army against two kings and five new kinds of piece.
//!
//! Black's hoplite steps diagonally, may leap two such squares at first, and captures straight ahead. The general is a
//! rook that also steps diagonally, and the warlord a bishop and knight. The captain leaps one or two squares straight,
//! and the lieutenant one or two diagonally, or steps sideways without capturing. While Black has both kings, one may
//! be captured, but Black may not leave both attacked. There is no capture en passant.
//!
//! @by Steven Streetman
import "lib/draws" as draws;
import "lib/orthodox" as orthodox;
import "lib/royals" as royals;

game.extend("three-kings");
game.remove("en passant");
game.remove("promotion");
game.remove("last of a kind");

game.piece("G", "general", "RF");
game.piece("W", "warlord", "BN", #{ glyph: "archbishop" });
game.piece("H", "hoplite", "fmFfcW");
game.piece("L", "lieutenant", "FAsmW");
game.piece("C", "captain", "WD");
game.army("white", ["RNBQKBNR", "PPPPPPPP"]);
game.army("black", ["LGKCCKWL", "HHHHHHHH"]);

game.action("long step: hoplite", #{ piece: "H", gait: "mA", from: rank(2) });
game.transform("promotion: white", #{ piece: "P", into: "QRBN", must: to(when(side_is("white"), rank(-1))) });
game.transform("promotion: black", #{ piece: "PH", into: "CGLWK", must: to(when(side_is("black"), rank(-1))) });
game.forbid("promotion limit: K", becoming("K") & count(own("K")) >= 2);
orthodox::castling(game, #{});

royals::while_few(game, #{ together: true });

game.remove("stalemate");
game.draw("stalemate", stuck());
draws::progress(game, capturing() | moving("PH"));
