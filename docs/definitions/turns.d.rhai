module "lib/turns";

/// Gives a side so many more moves in its turn, under a rule of this name. Giving check ends the turn.
///
/// ```rhai
/// turns::more_moves(game, "double move", 1);
/// ```
fn more_moves(game, name, number);

/// Refuses a game in real time, for a rule that counts turns.
///
/// ```rhai
/// turns::need_turns(game);
/// ```
fn need_turns(game);

/// Refuses a game of three or four sides.
///
/// ```rhai
/// turns::need_two_sides(game);
/// ```
fn need_two_sides(game);
