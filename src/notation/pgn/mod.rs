//! Portable Game Notation as text: tags, moves and annotations. No move is checked here.

mod input;
mod read;
mod tags;
#[cfg(test)]
mod tests;
mod write;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::controls::is_control;
use crate::kernel::{Fault, Place, Result};
pub use read::Reader;
pub use tags::Tags;
pub use write::encoded;

/// The result of a game that has not ended.
pub const UNFINISHED: &str = "*";
/// Starts each line of an embedded script. Other programs skip lines that begin with `%`.
const SCRIPT_MARK: &str = "%|";
/// Follows that mark, in place of a space, on a line whose control characters are percent-encoded.
const ENCODED: &str = "%";
/// The most that a game's tags, moves and annotations may take.
pub const MAX_GAME_BYTES: usize = 8 << 20;
/// The largest packed script, with room for what saving adds to it.
pub const MAX_SCRIPT_BYTES: usize = 9 << 20;
/// The most that a record may take. Its marks make a script of empty lines three times as long.
pub const MAX_BYTES: usize = MAX_GAME_BYTES + 3 * MAX_SCRIPT_BYTES;

/// One game. Its `Display` form is PGN that ends in a blank line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub tags: Tags,
    /// The source of the game's rules, if they are not built in.
    pub script: Option<String>,
    /// Annotations before the first move.
    pub preface: Vec<Note>,
    pub moves: Vec<Move>,
    /// Where the game began, if it was read.
    pub place: Option<Place>,
    /// What was doubtful in its text.
    pub warnings: Vec<Fault>,
}

/// A move of the main line, and the annotations that follow it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Move {
    pub text: String,
    /// Known only to the rules, so the reader leaves it out.
    pub turn: Option<Turn>,
    pub notes: Vec<Note>,
    pub line: usize,
}

/// A move number, as in `12.` or `12...`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub number: u32,
    pub second_side: bool,
}

/// An annotation. Its `Display` form is for people, and is not PGN.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Note {
    Comment(String),
    /// A numeric annotation glyph: `$1`, or `!`.
    Glyph(u8),
    /// The text between the outer parentheses.
    Variation(String),
}

/// What people write for the glyphs. The first spelling of each is the one that is shown.
const GLYPHS: [(&str, u8); 20] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
];

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Comment(text) => f.write_str(text),
            Self::Variation(text) => write!(f, "({text})"),
            Self::Glyph(number) => match GLYPHS.iter().find(|(_, known)| known == number) {
                Some((sign, _)) => f.write_str(sign),
                None => write!(f, "${number}"),
            },
        }
    }
}

impl Record {
    /// One line that tells it from other games, as in `Ann - Bob, Club final, 1-0, 61 actions`.
    #[allow(dead_code)]
    pub fn title(&self) -> String {
        let players = ["White", "Black"].map(|side| self.tags.known(side).unwrap_or("?"));
        let mut parts = vec![players.join(" - ")];
        let known = ["Event", "Date", "Variant"].into_iter().filter_map(|it| self.tags.known(it));
        parts.extend(known.chain([self.tags.result()]).map(str::to_owned));
        let length = self.moves.len();
        parts.push(format!("{length} action{}", if length == 1 { "" } else { "s" }));
        parts.join(", ")
    }

    /// A line of the file that this game came from.
    pub fn place_of(&self, line: usize) -> Option<Place> {
        let start = self.place.clone()?;
        Some(Place { line, ..start })
    }
}

/// The standard spelling of a result.
fn result(text: &str) -> Option<&'static str> {
    if !text.starts_with(['0', '1', '½', '*', ' ']) {
        return None;
    }
    match text.replace(['–', '—', '−', ':'], "-").replace(' ', "").as_str() {
        "1-0" => Some("1-0"),
        "0-1" => Some("0-1"),
        "1/2-1/2" | "½-½" | "1/2" | "0.5-0.5" => Some("1/2-1/2"),
        UNFINISHED => Some(UNFINISHED),
        _ => None,
    }
}

/// A typed or pasted list of moves, as a game.
pub fn read_movetext(text: &str) -> Result<Record> {
    let mut games = Reader::new("the list of moves", text.as_bytes())?;
    let game = games.next().transpose()?.unwrap_or_default();
    if games.next().is_some() {
        return Err(Fault::new("the list of moves goes on after its result"));
    }
    Ok(game)
}

/// The moves of a typed or pasted list, without its numbers, annotations and result.
pub fn split_moves(text: &str) -> Result<Vec<String>> {
    Ok(read_movetext(text)?.moves.into_iter().map(|played| played.text).collect())
}

/// Whether a text is read as one move, just as it stands.
pub fn is_one_move(text: &str) -> bool {
    let is_usual = text.starts_with(char::is_alphabetic)
        && text.contains(char::is_numeric)
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "+#=@".contains(c));
    is_usual
        || (!text.contains(|c: char| c.is_control() || is_control(c))
            && !text.starts_with(':')
            && split_moves(text).is_ok_and(|moves| moves == [text]))
}

/// An action's id as a move: one that would pass for a number, a sign or a result gets a colon.
pub fn guarded(id: String) -> String {
    if id.is_ascii() && is_one_move(&id) { id } else { format!(":{id}") }
}

/// The name that [`guarded`] was given.
pub fn unguarded(text: &str) -> &str {
    text.strip_prefix(':').unwrap_or(text)
}
