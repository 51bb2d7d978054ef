//! Three-check: orthodox chess, but your third check wins too.
//!
//! A double check counts once. Two bare kings are a draw.
//!
//! @by Traditional; the rules are those of Lichess
//! @alias 3check
import "lib/draws" as draws;

game.extend("chess");
game.variable("checks", #{ per_side: true, start: 3, label: "checks to give" });
game.on("turn end", "count checks", opponent(in_check()), add("checks", -1));
game.win("third check", variable("checks") <= 0);
draws::bare_kings(game);

// FEN has either the checks still to give, as `1+3`, or those given, as `+2+0`.
game.fen_field("checks in FEN", "extra", |pos| `${pos.value("checks")}+${pos.opponent.value("checks")}`, |pos, text| {
    let parts = text.split("+").map(|part| ["0", "1", "2", "3"].index_of(part));
    let counts = if text.starts_with("+") { parts.extract(1).map(|given| 3 - given) } else { parts };
    if counts.len() != 2 || counts.some(|count| count !in 0..=3) { return false; }
    pos.set("checks", counts[0]);
    pos.opponent.set("checks", counts[1]);
    true
});

game.finally(|| game.needs("check", "there is no check to count"));
