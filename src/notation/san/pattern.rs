//! What a typed action says, before any position is asked.

use crate::controls::is_control;
use crate::geometry::Lattice;
use crate::kernel::{Action, Board, Coord, Kind, Position, Rules};
use crate::notation::declared;

const FIGURINES: &str = "♔♕♖♗♘♙♚♛♜♝♞♟";
const FIGURINE_LETTERS: &[u8] = b"KQRBNP";

/// An action to a square, with as much of the rest as was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern<'a> {
    pub kind: Option<Kind>,
    pub origin: Origin,
    pub captures: bool,
    /// The kind that it says is captured, as in `Bi1xRa9`.
    pub victim: Option<Kind>,
    /// The squares that it names between its origin and its target.
    pub via: Vec<Coord>,
    pub to: Coord,
    pub becomes: Option<Kind>,
    /// All after the first colon.
    pub tags: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Unsaid,
    File(u8),
    Rank(u8),
    Square(Coord),
    Hand,
}

/// The text without spaces, figurines and typographic signs.
pub fn tidy(text: &str) -> String {
    let plain = |c: char| match c {
        _ if c.is_ascii_graphic() => Some(c),
        '×' => Some('x'),
        '‐' | '‑' | '–' | '—' | '−' => Some('-'),
        '’' | '′' => Some('\''),
        '†' => Some('+'),
        '‡' => Some('#'),
        '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '\u{200b}' => None,
        _ if c.is_whitespace() || is_control(c) => None,
        _ => Some(match FIGURINES.chars().position(|figurine| figurine == c) {
            Some(index) => FIGURINE_LETTERS[index % FIGURINE_LETTERS.len()].into(),
            None => c,
        }),
    };
    text.chars().filter_map(plain).collect()
}

/// The text without the signs that only comment on it.
pub fn without_signs(text: &str) -> &str {
    const SIGNS: [char; 4] = ['+', '#', '!', '?'];
    let text = text.trim_end_matches(SIGNS);
    let remark = ["e.p.", "e.p", "ep"].iter().find_map(|remark| text.strip_suffix(remark));
    let before = remark.map(|rest| rest.trim_end_matches(SIGNS));
    before.filter(|rest| rest.ends_with(|c: char| c.is_ascii_digit())).unwrap_or(text)
}

/// Whether a text is a rule's own spelling, whatever its case and dashes, and with 0 for O.
pub fn is_spelling(text: &str, spelling: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        let letters = text.chars().filter(|&c| c != '-');
        letters.map(|c| if c == '0' { 'O' } else { c.to_ascii_uppercase() })
    }
    letters(text).eq(letters(&tidy(spelling)))
}

/// A rule's own spelling, which takes the place of the usual one.
pub fn own_spelling(rules: &Rules, action: Action) -> Option<&str> {
    rules.action_rule(action).san.as_deref().filter(|spelling| !spelling.starts_with(':'))
}

/// What a rule adds to the usual spelling, such as `:bury`. It may be left out when typing.
pub fn remark(rules: &Rules, action: Action) -> Option<&str> {
    rules.action_rule(action).san.as_deref().filter(|spelling| spelling.starts_with(':'))
}

/// The square that a text begins with.
pub fn leading_square(text: &str) -> Option<Coord> {
    let letters = text.bytes().take(2).take_while(u8::is_ascii_alphabetic).count();
    let digits =
        text.bytes().skip(letters).take_while(|&b| b.is_ascii_digit() || b == b'.').count();
    Coord::parse_any(text.get(..letters + digits)?)
}

impl<'a> Pattern<'a> {
    /// Each way to take a text, the likeliest first. Its first letter may be a piece or a file.
    pub fn readings(text: &'a str, rules: &Rules) -> impl Iterator<Item = Self> + use<'a> {
        let as_piece = Self::parse(text, true, rules.board()).filter(|pattern| {
            pattern.kind.is_some_and(|kind| declared::kind_called(rules, kind).is_some())
        });
        let as_file = Self::parse(text, false, rules.board());
        let (first, second) = match as_piece {
            Some(_) if is_shouted(text) => (as_piece, as_file),
            Some(_) if text.starts_with(|c: char| c.is_ascii_uppercase()) => (as_piece, None),
            _ => (as_file, as_piece),
        };
        first.into_iter().chain(second)
    }

    pub fn parse(text: &'a str, names_piece: bool, board: &Board) -> Option<Self> {
        let (text, tags) = text.split_once(':').unwrap_or((text, ""));
        let text = with_numbered_levels(Some(text).filter(|text| text.is_ascii())?, board)
            .to_ascii_lowercase();
        let is_level = board.lattice() == Lattice::Cubes;
        let square = |name: &str| {
            let at = Coord::parse_any(name).filter(|_| !is_level || name.contains('.'))?;
            Some(board.square(at).map_or(Coord { is_level, ..at }, |square| board.coord(square)))
        };
        let (kind, text) = match names_piece {
            true => Kind::split_off(&text).map(|(kind, rest)| (Some(kind), rest))?,
            false => (None, text.as_str()),
        };
        let (squares, promotion) = text.split_at(text.rfind(|c: char| c.is_ascii_digit())? + 1);
        let squares = &with_lettered_names(squares, board)?;
        let (origin, to) = squares.split_at(squares.rfind(|c: char| c.is_ascii_alphabetic())?);
        let becomes = match promotion.trim_start_matches(['=', '/', '(']).trim_end_matches(')') {
            "" => None,
            letter => Some(Kind::split_off(letter).filter(|(_, rest)| rest.is_empty())?.0),
        };
        let (origin, victim) = split_victim(origin);
        let captures = origin.ends_with('x');
        let (origin, via) = split_stops(origin, square);
        let origin = match origin.strip_suffix(['x', '-']).unwrap_or(origin) {
            "" => Origin::Unsaid,
            "@" | "*" => Origin::Hand,
            file if file.len() == 1 && file.as_bytes()[0].is_ascii_lowercase() => {
                Origin::File(file.as_bytes()[0] - b'a')
            }
            rank if rank.bytes().all(|b| b.is_ascii_digit()) => {
                Origin::Rank(rank.parse::<u8>().ok()?.wrapping_sub(1))
            }
            name => Origin::Square(square(name)?),
        };
        Some(Self { kind, origin, captures, victim, via, to: square(to)?, becomes, tags })
    }

    /// Whether it could mean a piece of this kind that stands there, or is in hand.
    pub fn fits_piece(&self, rules: &Rules, kind: Kind, from: Option<Coord>) -> bool {
        let placed = match (self.origin, from) {
            (Origin::Hand, None) | (Origin::Unsaid, Some(_)) => true,
            (Origin::File(file), Some(from)) => from.file == file,
            (Origin::Rank(rank), Some(from)) => from.rank == rank,
            (Origin::Square(square), Some(from)) => from == square,
            _ => false,
        };
        placed
            && match self.kind {
                Some(named) => declared::is_called(rules, kind, named),
                None if matches!(self.origin, Origin::Square(_)) => true,
                None if self.origin == Origin::Unsaid && !has_unlettered(rules) => true,
                None => is_implied(rules, kind),
            }
    }

    /// Whether an action's piece becomes what it says, or stays as it is if it says nothing.
    pub fn fits_promotion(&self, rules: &Rules, action: Action) -> bool {
        match (action.becomes(), self.becomes) {
            (Some(kind), Some(named)) => declared::is_called(rules, kind, named),
            (kind, named) => kind == named,
        }
    }

    /// Whether an action has this piece and these squares. Promotion and tags are not compared.
    pub fn fits_squares(&self, position: &Position, action: Action) -> bool {
        let board = position.board();
        let (Some(kind), Some(to)) = (action.kind(), action.to()) else { return false };
        // A bare `d5` is never a capture.
        let bare = self.kind.is_none() && self.origin == Origin::Unsaid && !self.captures;
        board.label(to) == self.to
            && !(bare && action.is_capture())
            && self.fits_piece(position.rules(), kind, action.from().map(|from| board.label(from)))
    }
}

/// Writes each cube's level as a layer, `Bc3` as `c3.2`, so that it cannot be taken for a piece.
fn with_numbered_levels(mut text: &str, board: &Board) -> String {
    let mut numbered = String::new();
    while board.lattice() == Lattice::Cubes && !text.is_empty() {
        match leading_square(text).filter(|at| at.is_level && at.layer < board.layers()) {
            Some(at) => {
                numbered += &format!("{}.{}", at.flat(), at.layer + 1);
                text = &text[at.to_string().len()..];
            }
            None => {
                numbered += &text[..1];
                text = &text[1..];
            }
        }
    }
    numbered + text
}

/// Writes squares that are given by their numbers with their other names, as in `c3-d4` for `22-18`.
fn with_lettered_names(squares: &str, board: &Board) -> Option<String> {
    const SIGNS: [char; 4] = ['x', '-', '@', '*'];
    let has_letters = squares.contains(|c: char| c.is_ascii_alphabetic() && c != 'x');
    if has_letters || !board.has_numbers() {
        return Some(squares.into());
    }
    let lettered = |part: &str| {
        let (number, sign) = part.split_at(part.trim_end_matches(SIGNS).len());
        if number.is_empty() {
            return Some(sign.into());
        }
        let cell = board.cell(board.square(Coord::parse_any(number)?)?);
        Some(format!("{}{sign}", cell.names().find(|name| !name.is_number())?))
    };
    squares.split_inclusive(SIGNS).map(lettered).collect()
}

/// Takes the letter of a victim off the end of what comes before a target, as in `i1xr`.
fn split_victim(text: &str) -> (&str, Option<Kind>) {
    let (before, letter) = text.split_at(text.rfind('x').map_or(0, |at| at + 1));
    match Kind::split_off(letter) {
        Some((kind, "")) if !before.is_empty() => (before, Some(kind)),
        _ => (text, None),
    }
}

/// Parts what comes before a target into the origin and the stops after it, as in `c3xe5x` or `xe5x`.
fn split_stops(mut text: &str, square: impl Fn(&str) -> Option<Coord>) -> (&str, Vec<Coord>) {
    let mut stops = Vec::new();
    loop {
        let squares = text.strip_suffix(['x', '-']).unwrap_or(text);
        let parts = squares.rfind(|c: char| c.is_ascii_alphabetic()).map(|at| squares.split_at(at));
        match parts.and_then(|(before, last)| Some((before, square(last)?))) {
            Some((before, stop))
                if before.ends_with(|c: char| c.is_ascii_digit() || c == 'x' || c == '-') =>
            {
                stops.insert(0, stop);
                text = before;
            }
            _ => return (text, stops),
        }
    }
}

/// A text in capitals alone does not tell a piece from a file.
pub fn is_shouted(text: &str) -> bool {
    !text.bytes().take_while(|&b| b != b':').any(|b| b.is_ascii_lowercase() && b != b'x')
}

pub fn is_unlettered(rules: &Rules, kind: Kind) -> bool {
    rules.piece(kind).is_some_and(|piece| piece.unlettered)
}

fn has_unlettered(rules: &Rules) -> bool {
    rules.pieces().iter().any(|piece| piece.unlettered)
}

/// Whether a kind is the one that people mean when they type no letter.
pub fn is_implied(rules: &Rules, kind: Kind) -> bool {
    is_unlettered(rules, kind) || (Kind::parse("P") == Ok(kind) && !has_unlettered(rules))
}
