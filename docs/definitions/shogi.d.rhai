module "lib/shogi";

/// Declares those of shogi's pieces that are among the letters, which promote on the far `zone` ranks.
///
/// ```rhai
/// game.remove("promotion"); shogi::pieces(game, "SL", 3);
/// ```
fn pieces(game, letters, zone);

/// Check, captures that go to the hand, the limits on dropping a pawn, the endings, and the notations SFEN and USI.
///
/// ```rhai
/// shogi::rules(game);
/// ```
fn rules(game);

/// The rule `USI`, which reads actions such as `7g7f` and positions in SFEN. In a game with no hands, the setting `mark` names
/// the mark for the square that SFEN has in their place.
///
/// ```rhai
/// shogi::usi(game, #{});
/// ```
fn usi(game, given);
