//! What beginners write when they guess, and what to write instead.
//!
//! The name that is nearest in spelling is often far in meaning, so these come first.

use crate::kernel::Fault;

/// Words, with spaces between, and the help for any of them.
type Guesses = &'static [(&'static str, &'static str)];

const PUT: &str = "to have a piece start on a square, write `game.put(\"Q\", \"d4\")`";
const GAIT: &str = "a gait says both how a piece moves and how it captures: `\"mNcB\"` moves as a knight and \
    captures as a bishop. It is the third part of `game.piece`, and the setting `gait` of an action";

const GAME_FUNCTIONS: Guesses = &[
    ("place place_piece put_piece set set_piece set_square square at spawn start_on", PUT),
    (
        "add add_piece new_piece create_piece define_piece",
        "declare a kind with `game.piece(\"A\", \"archer\", \"BN\")`, and have it start on a square with `game.put(\"A\", \"g1\")`",
    ),
    (
        "size board_size set_board resize width height",
        "write `game.board(10, 8)` for ten files and eight ranks",
    ),
    (
        "setup set_up start array layout position fen start_position",
        "give the starting ranks with `game.armies([\"RNBQKBNR\", \"PPPPPPPP\"])`, or single pieces with `game.put`",
    ),
    (
        "promote promotion promotions promote_to",
        "write `game.transform(\"promotion\", #{ piece: \"P\", into: \"QN\", must: to(rank(-1)) })`",
    ),
    (
        "castling no_castling en_passant no_en_passant disable delete without",
        "to do without a rule, write `game.remove(\"castling\")`",
    ),
    (
        "rule add_rule",
        "each sort of rule has its own function: `game.action`, `game.forbid`, `game.on`, `game.win`, `game.lose` or `game.draw`",
    ),
    (
        "move moves capture captures set_moves",
        "declare the piece again with its new gait, as in `game.piece(\"N\", \"knight\", \"NW\")`",
    ),
    ("ban prevent disallow deny illegal", "write `game.forbid(\"a name\", CONDITION)`"),
];

const OTHER_FUNCTIONS: Guesses = &[
    (
        "captured capture takes taking is_capture",
        "for an action that captures, write `capturing()`, or `capturing(\"Q\")` for one that captures a queen",
    ),
    (
        "moves moved_by is_moving",
        "for an action by a queen, write `moving(\"Q\")`; a piece's moves are the gait in its `game.piece`",
    ),
    ("my mine friendly", "the side's own pieces are `own()`"),
];

const SETTINGS: Guesses = &[
    ("move moves movement betza capture captures", GAIT),
    ("range distance steps", "a range is part of the gait, as in `\"R2\"` for up to two squares"),
    ("if condition only_if unless", "an action's condition is its setting `when`"),
    ("then result action", "what an action does is its setting `effect`"),
    ("at start square squares position", PUT),
];

const GAITS: [(&str, &str); 12] = [
    ("king", "K"),
    ("queen", "Q"),
    ("rook", "R"),
    ("bishop", "B"),
    ("knight", "N"),
    ("pawn", "fmWfcF"),
    ("camel", "C"),
    ("zebra", "Z"),
    ("wazir", "W"),
    ("ferz", "F"),
    ("nightrider", "NN"),
    ("cannon", "mRcpR"),
];

fn look_up(guesses: Guesses, word: &str) -> Option<&'static str> {
    let (_, help) = guesses.iter().find(|(words, _)| words.split(' ').any(|it| it == word))?;
    Some(help)
}

/// Help for a function that does not exist, or not for a receiver of this type.
pub fn function(name: &str, receiver: Option<&str>) -> Option<&'static str> {
    look_up(if receiver == Some("Game") { GAME_FUNCTIONS } else { OTHER_FUNCTIONS }, name)
}

/// Help for an unknown key in the settings of a piece or an action.
pub fn setting(key: &str) -> Option<&'static str> {
    look_up(SETTINGS, key)
}

/// An error for a gait that is no Betza string, if it looks like English.
pub fn english_gait(text: &str) -> Option<Fault> {
    let lower = text.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphabetic()).map(|it| it.trim_end_matches('s'));
    let named: String = (words.filter_map(|word| GAITS.iter().find(|(name, _)| *name == word)))
        .map(|(_, gait)| *gait)
        .collect();
    let is_word = |word: &str| word.len() > 3 && word.chars().skip(1).all(char::is_lowercase);
    let help = match named.is_empty() {
        false => format!("write `\"{named}\"`"),
        true if text.split_whitespace().any(is_word) => {
            "for example, `\"BN\"` is bishop and knight, and `\"fW2\"` is up to two squares forward"
                .into()
        }
        true => return None,
    };
    let fault =
        Fault::new(format!("`{text}` is English, and a gait is written in Betza's notation"));
    Some(fault.with_help(help).with_note("`help betza` at the prompt explains the notation"))
}

/// Help for a map in the place of a gait.
pub fn gait_as_map() -> &'static str {
    GAIT
}

/// Help for a text that is no piece's letter.
pub fn letter(text: &str) -> Option<String> {
    let lower = text.to_lowercase();
    let orthodox = GAITS[..6].iter().find(|(name, _)| *name == lower.trim_end_matches('s'));
    let is_square = text.starts_with(char::is_lowercase) && text.ends_with(char::is_numeric);
    match orthodox {
        Some(("pawn", _)) => Some("name a piece by its letter, which in chess is \"P\"".into()),
        Some((_, gait)) => {
            Some(format!("name a piece by its letter, which in chess is \"{gait}\""))
        }
        None => is_square.then(|| format!("the letter comes before the square: {PUT}")),
    }
}
