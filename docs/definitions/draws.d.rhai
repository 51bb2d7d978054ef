module "lib/draws";

/// The rule `repetition`: a position that stands so many times is a draw.
///
/// ```rhai
/// draws::repetition(game, 5);
/// ```
fn repetition(game, times);

/// The rule and the option `quiet_moves`: so many turns each with no progress are a draw. The variable
/// `quiet` counts them.
///
/// ```rhai
/// draws::quiet_moves(game, 30, capturing());
/// ```
fn quiet_moves(game, usual, is_progress);

/// Says which actions restart the count of quiet moves.
///
/// ```rhai
/// draws::progress(game, capturing() | moving("PK"));
/// ```
fn progress(game, is_progress);

/// The rule `insufficient material`, which is left out of a game that has a modifier or is another's parent, as those may
/// have other ways to win.
///
/// ```rhai
/// draws::insufficient_material(game, draws::no_mating_force());
/// ```
fn insufficient_material(game, is_dead);

/// As `insufficient_material`, for when each side has nothing but its king.
///
/// ```rhai
/// draws::bare_kings(game);
/// ```
fn bare_kings(game);

/// The condition that each pawn has a pawn in front of it, and nothing to capture.
///
/// ```rhai
/// game.draw("deadlock", draws::pawns_are_locked() & none(occupied() - kind("KP")));
/// ```
fn pawns_are_locked();

/// The condition that only kings are left, with one knight or with bishops that are all on one colour.
///
/// ```rhai
/// game.draw("dead position", draws::no_mating_force());
/// ```
fn no_mating_force();

/// The rule `perpetual check`: a side loses if it gave check with every turn while a position came to stand so many
/// times. Declare it before `repetition`.
///
/// ```rhai
/// draws::perpetual_check_loses(game, 3);
/// ```
fn perpetual_check_loses(game, times);
