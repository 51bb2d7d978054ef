module "lib/counting";

/// The group `counting`. Once `limit`, a number of moves, is above 0 for a side, that side counts them, and the game is drawn when
/// they run out. The count begins again when a side is left with one piece, and then starts from the number `head_start`.
///
/// ```rhai
/// counting::up_to(game, when(total() == 1, 20), 0);
/// ```
fn up_to(game, limit, head_start);

/// Thai counting: 64 moves once the pawns are gone, and for a bare king 8 to 64 less the pieces on the board, by what it faces.
/// Settings: the letters `pawn` ("P"), `rook` ("R"), `khon` ("S") and `knight` ("N").
///
/// ```rhai
/// counting::makruk(game, #{ khon: "B" });
/// ```
fn makruk(game, given);

/// Cambodian counting: as `makruk` with one move less, but a side with three pieces or fewer may count though there are pawns.
///
/// ```rhai
/// counting::cambodian(game, #{ khon: "B" });
/// ```
fn cambodian(game, given);

/// ASEAN counting: once the pawns are gone, a bare king must be mated in 16 moves by a rook, 44 by a khon or 64 by a knight.
///
/// ```rhai
/// counting::asean(game, #{ khon: "B" });
/// ```
fn asean(game, given);
