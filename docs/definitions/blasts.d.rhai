module "lib/blasts";

/// The squares that a capture blows up: its own, and those around it but for the `spared` pieces.
///
/// ```rhai
/// game.forbid("no blast at home", capturing() & any(blasts::area(kind("P")) & own("Q")));
/// ```
fn area(spared);

/// The rule `blast`: a capture destroys all in this region.
///
/// ```rhai
/// blasts::explode(game, blasts::area(kind("P")) - kind("K"));
/// ```
fn explode(game, blown_up);

/// Fits check to blasts. A side may not blow up its last piece of these kinds, and may ignore check to blow up the
/// enemy's. Two that touch are not in check.
///
/// ```rhai
/// blasts::explode(game, blasts::area(kind("P"))); blasts::guard(game, "K");
/// ```
fn guard(game, kings);

/// The group `salvage`: each piece that is `blown_up` goes to the hand of its owner's opponent. One in `promoted` goes as a `pawn`.
///
/// ```rhai
/// game.hands("hand"); blasts::salvage(game, blasts::area(kind("P")), squares(""), "P");
/// ```
fn salvage(game, blown_up, promoted, pawn);

/// The group `petrify`: after a capture of this `sort`, the capturer turns to stone, and so do the pieces in `others`. Stone is a hole.
///
/// ```rhai
/// blasts::petrify(game, moving("QRBN"), target().around() & enemy("P"));
/// ```
fn petrify(game, sort, others);
