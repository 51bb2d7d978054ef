module "lib/goals";

/// Declares an ending whose `result` for the side concerned is the word "win", "loss" or "draw".
///
/// ```rhai
/// goals::ending(game, "stalemate", "loss", stuck());
/// ```
fn ending(game, name, result, condition);

/// An ending for a side that is down to `left` (0) pieces of any one of the `kinds`, a list in which "" (the default) is all pieces.
/// Its `result` is a "loss" unless you say otherwise. The opponent must still have `against` (0) of them, and with
/// `last_move` (false), a side that could level the count gets a move to do so.
///
/// ```rhai
/// goals::extinction(game, "bare king", #{ left: 1, against: 2, last_move: true });
/// ```
fn extinction(game, name, given);

/// The rule `goal`: a side wins with `number` (1) of its `pieces` (any) in the region `to`. With `blocked`, one is enough if the
/// region is full. With `safe`, they may not be attacked. With `reply`, the opponent first gets a move, unless they are safe.
///
/// ```rhai
/// goals::arrive(game, #{ pieces: own("R"), to: rank(-1), safe: true });
/// ```
fn arrive(game, given);

/// The group `goal`: the first side to bring this piece to the region wins, but if Black can follow White at once, it is a draw.
///
/// ```rhai
/// goals::race(game, "K", rank(5));
/// ```
fn race(game, letter, goal);

/// A rule of this name by which a side wins with so many checks, and the rules `count checks` and `checks in FEN`.
///
/// ```rhai
/// goals::checks(game, "fifth check", 5);
/// ```
fn checks(game, name, number);

/// The group `castle`: a side wins by castling in one of these ways, which are letters as in FEN, and loses with its last right to.
///
/// ```rhai
/// goals::castle(game, "Qq");
/// ```
fn castle(game, rights);
