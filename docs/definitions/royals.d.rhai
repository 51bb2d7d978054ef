module "lib/royals";

/// As `orthodox::check`, but each of the `kinds`, a list in which "" is all pieces, is royal only while its side has `most` (1) or
/// fewer. The letters in `always` are royal too. With `together`, it is also check when all of them are attacked at once. With
/// `lasting`, those that were royal before a move stay so until it is over, and so is one that is dropped.
///
/// ```rhai
/// royals::while_few(game, #{ kinds: ["K", "Q"], together: true });
/// ```
fn while_few(game, given);

/// The group `facing kings`: two pieces of this kind may not see each other along a rank or a file.
///
/// ```rhai
/// royals::may_not_face(game, "K");
/// ```
fn may_not_face(game, king);

/// The rule `no flight`, as in Makpong: a king in check may move only to capture its one attacker.
///
/// ```rhai
/// royals::may_not_flee(game, "K");
/// ```
fn may_not_flee(game, king);

/// The group `shak`, as in Shatar: mate is only a draw unless one of the `strong` pieces gave one of the unbroken checks that led
/// to it, and a side loses if it mates with the `barred` piece alone.
///
/// ```rhai
/// royals::mate_needs(game, "QRN", "N");
/// ```
fn mate_needs(game, strong, barred);

/// The group `opposite wings`: a side may not castle on the wing that its opponent has chosen.
///
/// ```rhai
/// royals::castle_apart(game);
/// ```
fn castle_apart(game);
