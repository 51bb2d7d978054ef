//! Sho Shogi: the shogi of the sixteenth century, with a drunk elephant and no drops.
//!
//! The elephant steps any way but straight back, and promotes to a prince, which is a second king. While a side has
//! both, either may be captured.
//!
//! @by Traditional; the rules are those of Fairy-Stockfish
import "lib/promotion" as promotion;
import "lib/royals" as royals;

game.extend("shogi");
game.remove("promotion");
game.remove("drop");
game.remove("to hand");
game.remove("two pawns on a file");
game.remove("pawn-drop mate");
game.remove("perpetual check");

game.piece("E", "drunk elephant", "FsfW", #{ glyph: "wedge:象" });
game.piece("+E", "prince", "K", #{ glyph: "wedge:太", other_letters: "K" });
game.army("white", ["LNSGKGSNL", ".B..E..R.", "PPPPPPPPP"]);
game.army("black", ["LNSGKGSNL", ".R..E..B.", "PPPPPPPPP"]);

promotion::turn_over(game, #{ pieces: "BRSPLNE", zone: ranks(-3, -1) });
game.forbid("dead end: PL", moving("PL") & !becoming() & to(rank(-1)));
game.forbid("dead end: N", moving("N") & !becoming() & to(ranks(-2, -1)));

royals::while_few(game, #{ kinds: ["K+E"], lasting: true });

game.lose("stalemate", stuck());
