module "lib/gating";

/// The group `gate`, and the mark of that name, which the pieces that start in this region have until they move. FEN lists
/// their files among the castling rights.
///
/// ```rhai
/// gating::gates(game, rank(1));
/// ```
fn gates(game, start);

/// The group `gating`, as in Seirawan chess: when a piece leaves its gate, one of these kinds may come from the hand to the
/// square that it left. The action's id gets that kind's letter, as in `b1c3:h`, and `rook` as well if it takes the place of a castling rook.
///
/// ```rhai
/// game.hands("hand"); gating::gates(game, rank(1)); gating::enter(game, "QN");
/// ```
fn enter(game, letters);
