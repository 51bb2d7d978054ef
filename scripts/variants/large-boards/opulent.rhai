//! Opulent: Grand chess with wizards, lions, and knights that also step straight.
//!
//! The wizard steps diagonally or leaps as a camel. The lion steps diagonally, or leaps two or three squares straight.
//! A pawn becomes only a piece that its side has lost.
//!
//! @by Greg Strong
game.extend("grand");
game.remove("promotion");

game.piece("N", "knight", "NW");
game.piece("W", "wizard", "CF");
game.piece("L", "lion", "FDH");
game.armies(["RW......WR", "CLBNQKNBLA", "PPPPPPPPPP"]);

game.transform("promotion", #{ piece: "P", into: "QACLWRBN", may: to(ranks(-3, -1)) });
game.forbid("promotion limit: B", becoming("B") & count(own("B")) >= 2);
game.forbid("promotion limit: R", becoming("R") & count(own("R")) >= 2);
game.forbid("promotion limit: Q", becoming("Q") & count(own("Q")) >= 1);
game.forbid("promotion limit: A", becoming("A") & count(own("A")) >= 1);
game.forbid("promotion limit: C", becoming("C") & count(own("C")) >= 1);
game.forbid("promotion limit: N", becoming("N") & count(own("N")) >= 2);
game.forbid("promotion limit: W", becoming("W") & count(own("W")) >= 2);
game.forbid("promotion limit: L", becoming("L") & count(own("L")) >= 2);
game.forbid("dead end: P", moving("P") & !becoming() & to(rank(-1)));
