//! Circe: a captured piece is reborn at once on its starting square, if that is empty.
//!
//! A rook, bishop or knight returns to the starting square that has the colour of the square where it was taken, and a
//! pawn to the file where it was taken. A promoted piece returns as what it has become. A reborn rook may castle, if
//! its king has not moved. A capture is illegal if the reborn piece would attack the capturer's king.
//!
//! @by Pierre Monréal
game.extend("chess");

// These regions are seen from the side of the victim's owner.
let same_colour = when(any(victim() & light()), light()) | when(none(victim() & light()), !light());
let homes = #{
    Q: rank(1) & file("d"),
    R: rank(1) & (file("a") | file("h")) & same_colour,
    N: rank(1) & (file("b") | file("g")) & same_colour,
    B: rank(1) & (file("c") | file("f")) & same_colour,
    P: rank(2) & same_file(victim()),
};

game.variable("king_moved", #{ per_side: true });
game.on("after", "king moved", moving("K"), set("king_moved", 1));
let may_castle = variable("king_moved") == 0 & any(own("K") & rank(1) & file("e"));

for letter in homes.keys() {
    let home = homes[letter];
    let rights = when(may_castle & (letter == "R"), link("castling", own("K"), home));
    game.on("aftermath", `rebirth: ${game.name_of(letter)}`, capturing(letter), opponent(when(any(home & empty()), [put(letter, home), rights])));
}
game.describe("king moved", "");
game.describe("rebirth", "a captured piece is reborn on its starting square, if that is empty");
