module "lib/placing";

/// The rule `supply`: each side always has one more piece of this kind in hand.
///
/// ```rhai
/// placing::endless(game, "P");
/// ```
fn endless(game, letter);

/// The squares on which a piece comes to rest if it falls down its file toward White's edge.
///
/// ```rhai
/// game.hands("hand"); game.drop("drop", #{ to: placing::falling() });
/// ```
fn falling();

/// The squares on which a piece comes to rest if it is pushed in from an edge. One from the first rank or file stops at
/// an obstacle. One from the last goes to the farthest empty square.
///
/// ```rhai
/// game.hands("hand"); game.drop("drop", #{ to: placing::sliding_in() });
/// ```
fn sliding_in();

/// The rule `opposite colours`: drops in a region must leave these pieces evenly shared between light and dark squares.
///
/// ```rhai
/// game.hands("hand"); game.drop("drop"); placing::opposite_colours(game, "B", rank(1));
/// ```
fn opposite_colours(game, letter, zone);

/// The group `castling after drops`: a king that is dropped on this square and a rook that is dropped in a corner may castle.
///
/// ```rhai
/// placing::may_castle(game, "K", "R", file("e") & rank(1));
/// ```
fn may_castle(game, king, rook, throne);

/// The group `mate by a drop`: a side loses if it mates with a piece of this kind that it has just dropped.
///
/// ```rhai
/// placing::mate_loses(game, "P");
/// ```
fn mate_loses(game, letter);
