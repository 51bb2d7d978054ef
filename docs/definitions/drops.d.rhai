module "lib/drops";

/// The group `to hand`: a captured piece goes to the capturer's hand, and a `+` kind goes without its `+`.
///
/// ```rhai
/// drops::captures_go_to_hand(game, true);
/// ```
fn captures_go_to_hand(game, applies);

/// As `captures_go_to_hand`, but a piece that has made such a `promotion` is marked, and goes to the hand as a `pawn`.
///
/// ```rhai
/// drops::captures_return_as(game, "P", becoming());
/// ```
fn captures_return_as(game, pawn, promotion);

/// Drops as in Crazyhouse: no pawn goes to a first or last rank, and a promoted piece returns as a pawn.
///
/// ```rhai
/// drops::crazyhouse(game);
/// ```
fn crazyhouse(game);
