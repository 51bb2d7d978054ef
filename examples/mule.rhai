//! Mule: a mule that belongs to nobody stands on d4, in everyone's way.
//!
//! In place of a move, you may lead the mule one step to an empty square. It neither captures nor can be captured.
//! It is stubborn: once led, it stays put for the opponent's turn.

// Teaches a neutral piece, and a mark that runs out.
game.extend("chess");
game.piece("M", "mule", "");
game.action("lead the mule", #{ mover: "neutral", piece: "M", gait: "mK" });
game.on("setup", "tether", [put("M", "d4"), neutralise("d4")]);
game.describe("tether", "the mule starts on d4, and belongs to neither side");

// The mark goes down by one as each turn ends, the present one included.
game.piece_mark("stubborn", #{ max: 2, symbol: "z", label: "will not budge" });
game.on("after", "stubborn: digs in", moving("M"), mark("stubborn", target(), 2));
game.on("turn end", "stubborn: relents", count_down("stubborn", neutral()));
game.forbid("stubborn: stays put", from(marked("stubborn")));
