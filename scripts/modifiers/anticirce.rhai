//! Anticirce: a piece that captures is reborn at once on its starting square.
//!
//! That square must be empty, or there is no capture, and so no check: kings may touch. The square
//! that the piece leaves counts as empty, and so does the one on which it captures (Calvet's rule).
//! A rook, bishop or knight returns to the starting square with the colour of the capture's, and a
//! pawn to that file. A pawn promotes first, and gives check if any one new piece could be reborn.
//! A reborn piece counts as unmoved, for the long step and for castling.
//!
//! Ruling: a kind that no army starts with captures as usual.
//!
//! @by Fernand Calvet
import "lib/pieces" as pieces;
import "lib/rebirth" as rebirth;

rebirth::need_homes(game);
pieces::need_room(game);
game.needs("promotion", "it has no pawns as in chess");

game.finally(|| {
    let is_barred = #{};
    for letter in game.pieces {
        let name = game.name_of(letter);
        let home = game.home_of(letter, target());
        let ends_as_it = becoming(letter) | moving(letter) & !becoming();
        is_barred[letter] = any(home - empty() - origin() - target() - victim());
        game.forbid(`no way home: as ${name}`, capturing() & ends_as_it & is_barred[letter]);
        let goes_home = capturing() & ends_as_it & any(target() & own()) & any(home);
        game.on("aftermath", `homecoming: ${name}`, goes_home, move(target(), home));
    }

    // What is only forbidden would still give check.
    let promotions = game.pieces.filter(|letter| letter != "P" && letter !in game.royals);
    let all_barred = promotions.reduce(|all, letter| is_barred[letter] & all, true);
    for letter in game.pieces {
        let name = game.name_of(letter);
        let barred = is_barred[letter];
        if letter == "P" { barred = to(rank(-1)) & all_barred | !to(rank(-1)) & barred; }
        game.except(`no way home: ${name}`, name, any(victim()) & barred);
    }

    // A capture that goes on, as in Take and Make, may find a way home that its check has not.
    if game.has("check") {
        game.forbid("no way home: no check", capturing(game.royals) & any(victim() & opponent(royal())));
    }

    game.describe("homecoming", "a piece that captures is reborn on its starting square");
    game.describe("no way home", "a piece captures and gives check only if it can be reborn");
    if game.has("castling") { rebirth::castle_again(game, when(capturing(), moved()), "KR"); }
});
