//! Reads the value of a key.

use super::area::{Area, Size};
use super::pieces::{Pieces, Type};
use crate::kernel::{Fault, Result};

pub trait Value: Sized {
    fn read(text: &str, pieces: &Pieces) -> Result<Self>;
}

/// Declares a value that is one of some words.
macro_rules! words {
    ($($name:ident { $($variant:ident $word:literal),+ })+) => {
        /// Every word that a value may be.
        pub const WORDS: &[&str] = &["true", "false", $($($word,)+)+];
        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub enum $name { $($variant),+ }

            impl Value for $name {
                fn read(text: &str, _: &Pieces) -> Result<Self> {
                    word(text, &[$(($word, Self::$variant)),+])
                }
            }
        )+
    };
}

words! {
    Verdict { Win "win", Loss "loss", Draw "draw", None "none" }
    Material { Janggi "janggi", Unweighted "unweighted", WhiteWins "whitedrawodds", BlackWins "blackdrawodds", None "none" }
    Counting { Makruk "makruk", Cambodian "cambodian", Asean "asean", None "none" }
    Chasing { Asian "axf", None "none" }
    Enclosing { Reversi "reversi", Ataxx "ataxx", Quadwrangle "quadwrangle", Snort "snort", AnySide "anyside", Top "top", None "none" }
    Walling { Arrow "arrow", Duck "duck", Edge "edge", Past "past", Static "static", None "none" }
}

impl Verdict {
    pub fn opposite(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Loss => Self::Win,
            other => other,
        }
    }
}

fn word<T: Copy>(text: &str, known: &[(&str, T)]) -> Result<T> {
    let found = known.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
    found
        .map(|&(_, it)| it)
        .ok_or_else(|| Fault::unknown("value", text, known.iter().map(|it| it.0)))
}

fn number(text: &str, least: i32, most: i32) -> Result<i32> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| Fault::new(format!("`{text}` is not a number from {least} to {most}")))
}

impl Value for bool {
    fn read(text: &str, _: &Pieces) -> Result<Self> {
        word(text, &[("true", true), ("false", false)])
    }
}

impl Value for i32 {
    fn read(text: &str, _: &Pieces) -> Result<Self> {
        number(text, 0, 10_000)
    }
}

impl Value for String {
    fn read(text: &str, _: &Pieces) -> Result<Self> {
        Ok(text.into())
    }
}

/// From 1.
#[derive(Clone, Copy, Debug)]
pub struct Rank(pub i32);

impl Value for Rank {
    fn read(text: &str, _: &Pieces) -> Result<Self> {
        number(text, 1, Size::LARGEST.ranks).map(Self)
    }
}

/// From 1.
#[derive(Clone, Copy, Debug)]
pub struct File(pub i32);

impl Value for File {
    fn read(text: &str, _: &Pieces) -> Result<Self> {
        match text.to_ascii_lowercase().as_bytes() {
            &[letter @ b'a'..=b'l'] => Ok(Self(i32::from(letter - b'a') + 1)),
            _ => number(text, 1, Size::LARGEST.files).map(Self).map_err(|_| {
                Fault::new(format!("`{text}` is not a file"))
                    .with_help("give a letter from a to l, or a number from 1 to 12")
            }),
        }
    }
}

impl Value for Area {
    fn read(text: &str, pieces: &Pieces) -> Result<Self> {
        let part = |name: &str| {
            let (file, rank) = name.split_at_checked(1)?;
            let file = if file == "*" { None } else { Some(File::read(file, pieces).ok()?.0) };
            let rank = if rank == "*" { None } else { Some(Rank::read(rank, pieces).ok()?.0) };
            Some(Self::of(|f, r| file.is_none_or(|it| it == f) && rank.is_none_or(|it| it == r)))
        };
        text.split_whitespace().filter(|&name| name != "-").try_fold(Self::NONE, |all, name| {
            part(name).map(|part| all | part).ok_or_else(|| {
                Fault::new(format!("`{name}` is not a square"))
                    .with_help("write squares as `d4 e5`, a rank as `*1`, a file as `a*` and the whole board as `**`")
            })
        })
    }
}

/// `-` is no type, and `*` is any.
impl Value for Vec<Type> {
    fn read(text: &str, pieces: &Pieces) -> Result<Self> {
        let letters = text.chars().filter(|&letter| !letter.is_whitespace() && letter != '-');
        letters.map(|it| if it == '*' { Ok(Type::ANY) } else { pieces.with_letter(it) }).collect()
    }
}

impl Value for Option<Type> {
    fn read(text: &str, pieces: &Pieces) -> Result<Self> {
        match Vec::<Type>::read(text, pieces)?[..] {
            [] => Ok(None),
            [one] => Ok(Some(one)),
            _ => Err(Fault::new(format!("this key takes one piece, not `{text}`"))),
        }
    }
}

/// Pairs such as `q:1 r:2`.
pub fn pairs<T: Value>(text: &str, pieces: &Pieces) -> Result<Vec<(Type, T)>> {
    let pair =
        |pair: &str| match pair.split_once(':').map(|(letter, value)| (letter.parse(), value)) {
            Some((Ok(letter), value)) => Ok((pieces.with_letter(letter)?, T::read(value, pieces)?)),
            _ => Err(Fault::new(format!("`{pair}` is not a piece's letter, a colon and a value"))),
        };
    text.split_whitespace().filter(|&it| it != "-").map(pair).collect()
}
