//! Four in a Row: you also win with four of your pieces side by side in the enemy half.
//!
//! The line may run along a rank, a file or a diagonal, and pawns count.

// Teaches a new way to win, and how shifting a region finds a pattern.
game.extend("chess");
let length = game.option("length", 4, 2..=8, "How many pieces make a line");

let invaders = own() - own_half();

for line in [["rank", 1, 0], ["file", 0, 1], ["rising diagonal", 1, 1], ["falling diagonal", 1, -1]] {
    // Each round keeps the pieces that have one more behind them.
    let ends = invaders;
    for round in 1..length {
        ends = invaders & ends.shifted(line[1], line[2]);
    }
    game.win(`line: ${line[0]}`, any(ends));
}
game.describe("line", `a side wins with ${length} of its pieces side by side in a line, all in the enemy half`);
