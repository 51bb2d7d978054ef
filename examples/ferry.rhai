//! Ferry: a rook can take a pawn aboard, and set it down somewhere else.
//!
//! As a turn, a rook picks up a pawn of its own from a square beside it (`a1a2:board`), or sets its passenger down
//! on an empty one (`a4b4:land`), though not on a first or last rank. A passenger is lost with its rook.

// Teaches actions with effects of their own, written as closures, and pieces inside pieces.
game.extend("chess");

game.action("board", #{
    piece: "R",
    from: !carrying(1),
    gait: "W",
    onto: own("P"),
    tag: "board",
    effect: |pos, rook, pawn| pos.load(pos.lift(pawn), rook),
});
game.action("land", #{
    piece: "R",
    from: carrying(1),
    gait: "mW",
    to: ranks(2, -2),
    tag: "land",
    effect: |pos, rook, shore| pos.place(pos.unload(rook), shore),
});
game.describe("board", "a rook with no passenger may take aboard a friendly pawn that stands orthogonally next to it");
game.describe("land", "a rook may set its passenger down on an empty square orthogonally next to it, but not on a first or last rank");
