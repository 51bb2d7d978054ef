module "lib/passing";

/// The group `pass`: a side may pass where the condition holds. Two passes in a row are a draw.
///
/// ```rhai
/// passing::allow(game, !in_check());
/// ```
fn allow(game, condition);

/// The rule `last resort`: where the condition holds, a side may pass only if it can do nothing else.
///
/// ```rhai
/// passing::allow(game, true); passing::last_resort(game, true);
/// ```
fn last_resort(game, condition);

/// The group `bikjang`, as in Janggi: when two pieces of this kind face each other on an open line, the side to move must
/// part them, or else pass and so draw the game.
///
/// ```rhai
/// passing::allow(game, true); passing::bikjang(game, "K");
/// ```
fn bikjang(game, king);
