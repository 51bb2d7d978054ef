module "lib/connect";

/// The condition that so many of the pieces stand side by side along one of the `lines`: "ranks files diagonals", or some of those words.
///
/// ```rhai
/// game.win("three pawns abreast", connect::row(own("P") - own_half(), 3, "ranks"));
/// ```
fn row(pieces, number, lines);

/// As `row`, with any gaps between the pieces.
///
/// ```rhai
/// game.win("alignment", connect::in_line(own("KQN"), 3, "files diagonals"));
/// ```
fn in_line(pieces, number, lines);

/// The condition that the pieces fill a square with sides of this size.
///
/// ```rhai
/// game.win("phalanx", connect::block(own("P"), 2));
/// ```
fn block(pieces, size);

/// The condition that a chain of the pieces, each a step of the gait from the last, leads from one region to another.
///
/// ```rhai
/// game.win("bridge", connect::chain(own(), "K", rank(1), rank(-1)));
/// ```
fn chain(pieces, gait, start, end);
