module "lib/orthodox";

/// Declares the pawn, with the rules `long step`, `en passant` and `promotion`. Settings: `first_step` (2), how far it may
/// go `from` (its second rank) `to` (anywhere); `captures` ("fF"), its gait for capturing; `promote_to` ("QRBN"), which it
/// does in `zone` (its last rank); and `pawn` ("P"), its letter.
///
/// ```rhai
/// orthodox::pawns(game, #{ first_step: 3, promote_to: "QN" });
/// ```
fn pawns(game, given);

/// The group `en passant`, after any action of the group `long step`. Settings: `pawn` ("P"), the letters of the pieces that
/// capture so; `captures` ("fF"), their gait for it; and `to` (anywhere), where they may land.
///
/// ```rhai
/// orthodox::en_passant(game, #{ to: files("d", "e") });
/// ```
fn en_passant(game, given);

/// A pawn may become only a kind of which its owner has fewer on the board than at the start.
///
/// ```rhai
/// orthodox::promote_only_to_lost(game, "QRBN");
/// ```
fn promote_only_to_lost(game, letters);

/// Castling: the king goes `king_steps` (2) toward a rook, which lands on its other side. With a range, such as
/// "1-4", the player chooses, and the id is tagged. Other settings: `king` ("K") and `rook` ("R"), their letters,
/// and `corners` (the outer files), where the rooks start.
///
/// ```rhai
/// orthodox::castling(game, #{ king_steps: 3 });
/// ```
fn castling(game, given);

/// Castling from any array, as in Chess960: the king moves onto its rook, and both end where they would in chess.
///
/// ```rhai
/// orthodox::free_castling(game);
/// ```
fn free_castling(game);

/// Castling in which the king ends on the file `short` (-2) or `long` (3) of its `rank` (1), wherever it starts. With
/// `onto_rook` (false), its id is the king's move onto the rook. With `at_home` (false), a FEN can give rights only to pieces that
/// stand where they may have started. `king_file` (any) picks one of several kings. Other settings are as for `castling`.
///
/// ```rhai
/// orthodox::castling_to(game, #{ long: "b" });
/// ```
fn castling_to(game, given);

/// The rules `royalty`, `check`, `checkmate` and `stalemate`, for these pieces.
///
/// ```rhai
/// orthodox::check(game, kind("KQ"));
/// ```
fn check(game, royal_pieces);

/// Takes check out of the game: kings are ordinary pieces, and castling ignores attacks.
///
/// ```rhai
/// orthodox::no_check(game);
/// ```
fn no_check(game);

/// The rule `king lost`: a side that starts with pieces of these kinds loses with the last of them.
///
/// ```rhai
/// orthodox::king_capture(game, ["K"]);
/// ```
fn king_capture(game, kings);
