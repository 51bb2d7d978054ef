//! Janus: chess on 10x8, with two januses (bishop and knight) each.
//!
//! The king castles to the b-file or the i-file.
//!
//! @by Werner Schöndorf
import "lib/orthodox" as orthodox;

game.extend("chess", #{ quiet_moves: 50 });
game.board(10, 8);
game.piece("J", "janus", "BN", #{ glyph: "archbishop" });
game.armies(["RJNBKQBNJR", "PPPPPPPPPP"]);
game.transform("promotion", #{ piece: "P", into: "QJRBN", must: to(rank(-1)) });
orthodox::castling_to(game, #{ short: "i", long: "b" });
