//! Chu shogi: medieval Japanese chess on 12x12, with no drops, and a lion that can take twice in a move.
//!
//! The lion leaps to any square within two king's steps. Or it takes an enemy next to it and steps again, even back to
//! where it stood. With an empty square next to it, it may pass. The horned falcon has that power straight ahead, and
//! the soaring eagle along its forward diagonals.
//!
//! A lion may not take a protected lion two squares away, unless it takes more than a pawn or a go-between on the way.
//! Right after another piece has taken a lion, no piece but a lion may take one, except on that same square.
//!
//! A piece may promote as it enters the far four ranks, or as it captures with either end of its move inside them. A
//! pawn or a lance also may on reaching the last rank.
//!
//! There is no check. You lose when you have neither king nor prince, or no move. You also lose with a bare king
//! against a king and a piece that is more than a pawn or a go-between, unless you attack that king or that only piece.
//! Two bare kings draw, and so does a position that stands four times. These rules and the letters are those of
//! Lishogi. Sente, who moves first, is `white` in scripts and in FEN.
//!
//! @by Traditional
//! @alias Chushogi, Middle Shogi
import "lib/draws" as draws;
import "lib/fairy" as fairy;
import "lib/shogi" as shogi;

// Each piece's letter, its name in the catalogue and its character, and then those of what it promotes to.
let pieces = [
    ["K", "king", "王/玉"], ["Q", "queen", "奔"], ["N", "lion", "獅"],
    ["P", "shogi pawn", "歩", "gold general", "と"], ["I", "go-between", "仲", "drunk elephant", "象"],
    ["C", "copper general", "銅", "side mover", "横"], ["S", "silver general", "銀", "vertical mover", "竪"],
    ["G", "gold general", "金", "rook", "飛"], ["F", "ferocious leopard", "豹", "bishop", "角"],
    ["T", "blind tiger", "虎", "flying stag", "鹿"], ["E", "drunk elephant", "象", "prince", "太"],
    ["L", "lance", "香", "white horse", "駒"], ["A", "reverse chariot", "反", "whale", "鯨"],
    ["M", "side mover", "横", "free boar", "猪"], ["V", "vertical mover", "竪", "flying ox", "牛"],
    ["B", "bishop", "角", "dragon horse", "馬"], ["R", "rook", "飛", "dragon king", "龍"],
    ["H", "dragon horse", "馬", "horned falcon", "鷹"], ["D", "dragon king", "龍", "soaring eagle", "鷲"],
    ["O", "kirin", "麒", "lion", "獅"], ["X", "phoenix", "鳳", "queen", "奔"],
];
let zone = ranks(-4, -1);
let may_promote = to(zone) & !from(zone) | capturing() & (from(zone) | to(zone)) | moving("PL") & to(rank(-1));

game.board(12, 12);
for row in pieces {
    let name = row[1] - "shogi ";
    game.piece(row[0], name, fairy::gait(row[1]), #{ glyph: `wedge:${row[2]}` });
    if row.len() == 3 { continue; }
    let is_new = pieces.all(|other| other[1] != row[3]);
    let promoted_name = if is_new { row[3] } else { `promoted ${name}` };
    game.piece(`+${row[0]}`, promoted_name, fairy::gait(row[3]), #{ glyph: `wedge:${row[4]}` });
    game.transform(`promotion: ${name}`, #{ piece: row[0], into: `+${row[0]}`, may: may_promote });
}
game.describe(
    "promotion",
    "a piece may promote as it enters the far four ranks or captures with either end of its move there, "
        + "and a pawn or a lance on the last rank",
);
game.army("white", ["LFCSGKEGSCFL", "A.B.TOXT.B.A", "MVRHDNQDHRVM", "PPPPPPPPPPPP", "...I....I..."]);
game.army("black", ["LFCSGEKGSCFL", "A.B.TXOT.B.A", "MVRHDQNDHRVM", "PPPPPPPPPPPP", "...I....I..."]);
game.side("white", #{ name: "sente" });
game.side("black", #{ name: "gote" });

let lions = "N+O";
let takes_far_lion = moving(lions) & capturing(lions) & to(kind(lions) - origin().around() - origin());
let other_takes_lion = !moving(lions) & capturing(lions);
// A pawn that is taken on the way protects, and so does a piece that it stood in front of.
let is_protected = to(attacked()) | after("move", to(attacked()));
game.forbid("protected lion", takes_far_lion & none(victim() - target() - kind("PI")) & is_protected);
game.describe(
    "protected lion",
    "a lion may not take a protected lion two squares away, "
        + "unless it takes more than a pawn or a go-between on the way",
);
game.square_mark("lion_taken", #{ label: "a lion was just taken" });
game.on("before", "lion for lion: over", any(marked("lion_taken")), unmark("lion_taken", everywhere()));
game.on("before", "lion for lion: taken", other_takes_lion, mark("lion_taken", victim() & kind(lions)));
let strikes_back = any(marked("lion_taken")) & any(victim() & kind(lions) - marked("lion_taken"));
game.forbid("lion for lion", other_takes_lion & strikes_back);
game.describe(
    "lion for lion",
    "right after another piece has taken a lion, no piece but a lion may take one, except on that same square",
);

let kings = own("K+E");
let alive = own() - (kind("PL") & rank(-1));
let is_bare = none(own() - kind("K+EPL")) & count(alive) == 1 & any(kings);
let is_safe = none(kings & attacked());
let officers = alive - kind("PI") - kings;
game.lose("king lost", none(kings));
game.lose("no move", stuck());
let keeps_an_officer = count(officers) > when(any(officers & attacked()), 1);
game.lose("bare king", is_bare & opponent(count(kings) == 1 & is_safe & keeps_an_officer));
game.describe(
    "bare king",
    "a bare king loses against a king and a piece that is more than a pawn or a go-between, "
        + "unless it attacks that king or that only piece",
);
game.draw("bare kings", to_act() & is_bare & is_safe & opponent(is_bare));
game.describe("bare kings", "the game is drawn when only the kings can move, and they are not next to each other");
draws::repetition(game, 4);
shogi::usi(game, #{ mark: "lion_taken" });
