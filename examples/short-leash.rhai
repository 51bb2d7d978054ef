//! Short Leash: a die is rolled before each turn, and says how far queens, rooks and bishops may go.
//!
//! They move and capture up to that many squares. They still give check from any distance, so no roll lets a king
//! stand where it could not in chess. A roll that leaves you no way out of check is checkmate.

// Teaches chance in play: a roll is an action (`roll:4`) that the side "chance" takes in a phase of its own.
game.extend("chess");
game.variable("die", #{ label: "die" });

game.phase("roll", #{ timing: "before", by: "chance" });
game.action("roll", #{
    phase: "roll",
    choices: [1, 2, 3, 4, 5, 6],
    effect: |pos, roll| pos.set("die", parse_int(roll.choice)),
});
game.except("roll: also in check", "check", during("roll"));
game.on("turn end", "roll: forgotten", set("die", 0));

let distance = count(between(origin(), target())) + 1;
game.forbid("leash", moving("QRB") & distance > variable("die"));
game.describe("roll", "a die is rolled before each move");
game.describe("leash", "a queen, rook or bishop may go no more squares than the die shows");
