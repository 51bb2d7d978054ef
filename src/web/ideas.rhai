// What the editor offers under "Add a rule". Each block opens with a line that says what it does.

// A king that reaches the centre wins.
game.win("king in the centre", reaches("K", "d4 d5 e4 e5"));

// A pawn that reaches the seventh rank wins.
game.win("pawn race", reaches("P", rank(7)));

// A knight's capture blows up its neighbours.
game.on("aftermath", "eruption", moving("N") & capturing(), remove(target().around() - kind("K")));

// The queen may not return to the first rank.
game.forbid("no retreat", moving("Q") & to(rank(1)));

// Bishops may not capture.
game.forbid("peaceful bishops", moving("B") & capturing());

// A rook that captures is lost too.
game.on("aftermath", "ram", moving("R") & capturing(), remove(target()));

// The pawns start one rank further up.
game.armies(["RNBQKBNR", "", "PPPPPPPP"]);
