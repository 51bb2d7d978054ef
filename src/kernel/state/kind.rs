//! Kinds of piece, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};

use crate::fault::Fault;
use crate::kernel::board::{Bitboard, Square};

/// A kind of piece, known by a letter in one of its [forms](Self::FORMS).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub(super) u8);

impl Kind {
    /// What stands before the letter and after it.
    pub const FORMS: [[&str; 2]; 4] = [["", ""], ["+", ""], ["", "'"], ["+", "'"]];
    pub const COUNT: usize = 26 * Self::FORMS.len();
    /// Stands for "no kind" where an `Option` would cost space.
    pub const NONE: Self = Self(127);

    /// The kind with a capital letter in the form of this index.
    pub fn new(letter: char, form: usize) -> Self {
        Self(letter as u8 - b'A' + 26 * form as u8)
    }

    pub fn form(self) -> [&'static str; 2] {
        Self::FORMS[self.index() / 26 % Self::FORMS.len()]
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The capital letter alone.
    pub fn letter(self) -> char {
        char::from(b'A' + self.0 % 26)
    }

    /// The error for a kind that is not among the `known` ones.
    pub fn unknown(self, known: Kinds) -> Fault {
        let known: Vec<String> = known.iter().map(|kind| kind.to_string()).collect();
        let help = match known.is_empty() {
            true => "declare it with `game.piece`".to_owned(),
            false => format!("this game has: {}", known.join(" ")),
        };
        Fault::new(format!("there is no piece `{self}`")).with_help(help)
    }

    pub fn some(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = self.form();
        write!(f, "{before}{}{after}", self.letter())
    }
}

/// A set of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kinds(Bitboard<2>);

impl Kinds {
    pub const NONE: Self = Self(Bitboard::EMPTY);
    pub const ALL: Self = Self(Bitboard([u64::MAX, (1 << (Kind::COUNT - 64)) - 1]));

    pub fn contains(&self, kind: Kind) -> bool {
        self.0.contains(Square::new(kind.index()))
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn len(self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Kind> {
        self.0.iter().map(|bit| Kind(bit.index() as u8))
    }
}

impl From<Kind> for Kinds {
    fn from(kind: Kind) -> Self {
        Self(Bitboard::of(Square::new(kind.index())))
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        kinds.into_iter().fold(Self::NONE, |set, kind| set | kind.into())
    }
}

impl BitOr for Kinds {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Kinds {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Kinds {
    type Output = Self;
    fn not(self) -> Self {
        Self(Self::ALL.0 - self.0)
    }
}
