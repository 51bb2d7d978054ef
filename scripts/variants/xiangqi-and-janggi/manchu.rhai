//! Manchu: xiangqi in which Red has one banner in place of all chariots, horses and cannons.
//!
//! The banner moves as any of the three. Chasing is free.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
game.extend("xiangqi");
game.remove("perpetual chase");
game.piece("M", "banner", "RcpRnN", #{ glyph: "旗" });
game.army("white", ["M.BAKAB..", "", "", "P.P.P.P.P"]);
game.army("black", ["RNBAKABNR", "", ".C.....C.", "P.P.P.P.P"]);
