module "lib/promotion";

/// The group `turning over`: each of the `pieces` may become its `+` kind on a move from or to the `zone` (its last rank). Other
/// settings: `must` (false); `on_capture` (false), so that only a capture counts; `back` (false), so that a `+` kind turns back
/// in the same way; `drops` (false), so that either face may be dropped; and `limits`, a map from a letter to a condition for it.
///
/// ```rhai
/// game.piece("+N", "centaur"); promotion::turn_over(game, #{ pieces: "N", zone: !own_half() });
/// ```
fn turn_over(game, given);

/// The group `promotion`, as in Sittuyin. In place of a move, a `pawn` ("P") in the `zone`, or a side's last pawn, becomes the
/// kind `into`, where it stands or one of that kind's steps away. It may not attack anything from there, nor uncover a check. A side may have
/// `most` (1) of that kind, and one whose last pawn could only promote has a draw.
///
/// ```rhai
/// promotion::in_place(game, #{ into: "N", zone: rank(5), most: 2 });
/// ```
fn in_place(game, given);
