//! Ultima: nearly every piece moves like a queen, and each captures in a way of its own.
//!
//! You win by capturing the king, or when your opponent has no move. Only the king captures by stepping onto its victim.
//!
//! - A pincer (P) moves like a rook, and takes each enemy that it thereby traps against a friend, along a rank or file.
//! - The withdrawer (W) takes a neighbour by moving straight away from it.
//! - A long leaper (L) jumps enemies in a straight line, one at a time, and takes them all.
//! - The coordinator (C) takes what stands on the other two corners of the rectangle that it makes with its king.
//! - The immobiliser (I) takes nothing, but enemies beside it cannot move. One that is no king may give itself up.
//! - A chameleon (X) takes each piece in that piece's own way, and immobilises the immobiliser.
//!
//! @by Robert Abbott
import "lib/draws" as draws;

game.piece("K", "king", "K");
game.piece("P", "pincer", "mR");
for piece in [["W", "withdrawer"], ["L", "long leaper"], ["C", "coordinator"], ["I", "immobiliser"], ["X", "chameleon"]] {
    game.piece(piece[0], piece[1], "mQ", #{ glyph: piece[0] });
}
game.army("white", ["ILXKWXLC", "PPPPPPPP"]);
game.army("black", ["CLXWKXLI", "PPPPPPPP"]);

// Each way to capture is a region: those of `prey` that the move takes.
fn pinched(prey) {
    let trapped = squares("");
    for way in [[1, 0], [-1, 0], [0, 1], [0, -1]] {
        trapped |= target().shifted(way[0], way[1]) & own().shifted(-way[0], -way[1]);
    }
    when(from(same_file(target()) | same_rank(target())), trapped & prey)
}
fn left_behind(prey) { beyond(target(), origin()) & prey }
fn leapt(prey) { between(origin(), target()) & prey }
fn cornered(prey) {
    (same_file(target()) & same_rank(own("K")) | same_rank(target()) & same_file(own("K"))) & prey
}

// Where a piece can land after jumping some of `prey`. A line of eight squares has room for three jumps.
fn landings(prey) {
    let all = squares("");
    for way in [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]] {
        let start = origin();
        for jump in 0..3 {
            start = (start.ray(way[0], way[1]) & prey).shifted(way[0], way[1]) & empty();
            all |= start | start.ray(way[0], way[1]) & empty();
        }
    }
    all
}

game.action("jump: long leaper", #{ piece: "L", to: landings(enemy()) });
game.action("jump: chameleon", #{ piece: "X", to: landings(enemy("L")) });
game.action("chameleon: takes the king", #{ piece: "X", gait: "cK", to: enemy("K") });

let imitated = pinched(enemy("P")) | left_behind(enemy("W")) | leapt(enemy("L")) | cornered(enemy("C"));
let victims = #{ P: pinched(enemy()), W: left_behind(enemy()), L: leapt(enemy()), C: cornered(enemy()), X: imitated };
for letter in victims.keys() {
    game.on("aftermath", `capture: by the ${game.name_of(letter)}`, moving(letter) & ordinary(), remove(victims[letter]));
}

let frozen = enemy("I").around() | own("I") & enemy("X").around();
game.forbid("immobilised", from(frozen) & !using("give up"));
game.action("give up", #{ from: frozen - kind("K"), tag: "off", effect: remove(origin()) });

game.lose("king lost", none(own("K")));
game.lose("no move", stuck());
draws::repetition(game, 3);
draws::quiet_moves(game, 50, taken() > 0);
game.describe("jump: long leaper", "a long leaper may jump enemies in a straight line, one at a time");
game.describe("jump: chameleon", "a chameleon may jump enemy long leapers in the same way");
game.describe("capture", "each piece captures in its own way, as listed above");
game.describe("immobilised", "a piece beside an enemy immobiliser may not move, nor may an immobiliser beside an enemy chameleon");
game.describe("give up", "an immobilised piece other than a king may leave the board");
