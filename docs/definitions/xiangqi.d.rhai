module "lib/xiangqi";

/// The rule `perpetual chase`, after the Asian rules: a side loses if a position comes to stand so many times, and each of
/// its moves in between made a new threat against one and the same piece. Declare it before `repetition`.
///
/// ```rhai
/// xiangqi::perpetual_chase_loses(game, 3);
/// ```
fn perpetual_chase_loses(game, times);

/// Reads actions in ICCS (`H2-E2`) and in WXF (`C2.5`), and `r` for Red in FEN.
///
/// ```rhai
/// xiangqi::notations(game);
/// ```
fn notations(game);

/// The group `shuttling`, as in Janggi: a side loses if it moves one of these pieces back and forth until it has made the
/// same move three times, with no capture or check.
///
/// ```rhai
/// xiangqi::shuttling_loses(game, "RNB");
/// ```
fn shuttling_loses(game, letters);
