//! Kinds of piece, and sets of them.

use std::fmt;
use std::ops::Not;

use crate::fault::Fault;
use crate::kernel::board::{Member, Set};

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

impl Member for Kind {
    fn bit(self) -> usize {
        self.index()
    }

    fn of_bit(bit: usize) -> Self {
        Self(bit as u8)
    }
}

pub type Kinds = Set<Kind, 2>;

impl Kinds {
    pub const NONE: Self = Self::EMPTY;
    pub const ALL: Self = Self::from_words([u64::MAX, (1 << (Kind::COUNT - 64)) - 1]);
}

impl Not for Kinds {
    type Output = Self;
    fn not(self) -> Self {
        Self::ALL - self
    }
}
