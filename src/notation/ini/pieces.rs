//! The types of piece that an INI file can give letters to.

use std::collections::BTreeMap;

use crate::kernel::{Fault, Result};

/// The key of each predefined type, its moves in Fairy-Stockfish's dialect, and its name in a script.
const PREDEFINED: [(&str, &str, &str); 37] = [
    ("king", "K", "king"),
    ("pawn", "fmWfcF", "pawn"),
    ("knight", "N", "knight"),
    ("bishop", "B", "bishop"),
    ("rook", "R", "rook"),
    ("queen", "Q", "queen"),
    ("fers", "F", "ferz"),
    ("alfil", "A", "alfil"),
    ("fersAlfil", "FA", "modern elephant"),
    ("silver", "FfW", "silver general"),
    ("aiwok", "RNF", "ai-wok"),
    ("bers", "RF", "dragon king"),
    ("archbishop", "BN", "archbishop"),
    ("chancellor", "RN", "chancellor"),
    ("amazon", "QN", "amazon"),
    ("knibis", "mNcB", "knibis"),
    ("biskni", "mBcN", "biskni"),
    ("kniroo", "mNcR", "kniroo"),
    ("rookni", "mRcN", "rookni"),
    ("shogiPawn", "fW", "shogi pawn"),
    ("lance", "fR", "lance"),
    ("shogiKnight", "fN", "shogi knight"),
    ("gold", "WfF", "gold general"),
    ("dragonHorse", "BW", "dragon horse"),
    ("clobber", "cW", "stone"),
    ("breakthrough", "fmWfF", "runner"),
    ("immobile", "", "stone"),
    ("cannon", "mRcpR", "cannon"),
    ("janggiCannon", "pR", "korean cannon"),
    ("soldier", "fsW", "soldier"),
    ("horse", "nN", "horse"),
    ("elephant", "nA", "elephant"),
    ("janggiElephant", "nZ", "korean elephant"),
    ("banner", "RcpRnN", "banner"),
    ("wazir", "W", "wazir"),
    ("commoner", "K", "man"),
    ("centaur", "KN", "centaur"),
];
const CUSTOM: usize = 25;

/// A predefined type or a custom one. Rules are about types, so they outlast a change of letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Type(usize);

impl Type {
    pub const KING: Self = Self(0);
    pub const PAWN: Self = Self(1);
    pub const KNIGHT: Self = Self(2);
    pub const BISHOP: Self = Self(3);
    pub const ROOK: Self = Self(4);
    /// What `*` stands for.
    pub const ANY: Self = Self(usize::MAX);

    /// In the order in which Fairy-Stockfish reads them, which decides who keeps a letter.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..PREDEFINED.len() + CUSTOM).chain([0]).map(Self)
    }

    pub fn key(self) -> String {
        let custom = || format!("customPiece{}", self.0 + 1 - PREDEFINED.len());
        PREDEFINED.get(self.0).map_or_else(custom, |row| row.0.into())
    }

    pub fn is(self, key: &str) -> bool {
        PREDEFINED.get(self.0).is_some_and(|row| row.0 == key)
    }

    pub fn betza(self) -> Option<&'static str> {
        PREDEFINED.get(self.0).map(|row| row.1)
    }

    pub fn name(self) -> Option<&'static str> {
        PREDEFINED.get(self.0).map(|row| row.2)
    }
}

#[derive(Clone, Debug)]
pub struct Piece {
    /// A capital.
    pub letter: char,
    pub betza: String,
    /// A second letter, which only the table of built-in games can give.
    pub synonym: Option<char>,
}

/// The types that a game has.
#[derive(Clone, Debug, Default)]
pub struct Pieces(pub BTreeMap<Type, Piece>);

impl Pieces {
    /// As [`with_letter`](Self::with_letter), for a FEN, which may use a synonym.
    pub fn in_fen(&self, letter: char) -> Result<Type> {
        let synonym = Some(letter.to_ascii_uppercase());
        let found = self.0.iter().find(|(_, piece)| piece.synonym == synonym);
        self.with_letter(letter).or_else(|fault| found.map(|(&of, _)| of).ok_or(fault))
    }

    pub fn with_letter(&self, letter: char) -> Result<Type> {
        let found = self.0.iter().find(|(_, piece)| piece.letter == letter.to_ascii_uppercase());
        found.map(|(&of, _)| of).ok_or_else(|| {
            let known = self.0.values().map(|piece| piece.letter.to_lowercase().to_string());
            Fault::unknown("piece with the letter", &letter.to_string(), known)
        })
    }
}
