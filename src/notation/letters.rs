//! The letters of kinds and pieces.

use crate::kernel::{Board, Fault, Kind, Piece, Result, Side};

impl Kind {
    /// The kind that a text begins with, in either case, and the rest of the text.
    pub fn split_off(text: &str) -> Option<(Self, &str)> {
        let mut letters = text.strip_prefix('+').unwrap_or(text).chars();
        let letter = letters.next().filter(char::is_ascii_alphabetic)?.to_ascii_uppercase();
        let primed = letters.as_str().strip_prefix(['\'', '’', '′']);
        let form = usize::from(text.starts_with('+')) + 2 * usize::from(primed.is_some());
        Some((Self::new(letter, form), primed.unwrap_or(letters.as_str())))
    }

    pub fn parse(text: &str) -> Result<Self> {
        match Self::parse_list(text).as_deref() {
            Ok(&[kind]) => Ok(kind),
            _ => Err(Fault::new(format!("`{text}` is not a piece's letter")).with_help(
                "a piece is named by one capital letter, such as \"N\", \"+N\" or \"N'\"",
            )),
        }
    }

    /// Reads a run of capital letters, such as `QRB+N`.
    pub fn parse_list(text: &str) -> Result<Vec<Self>> {
        let (mut kinds, letters) = (Vec::new(), text.replace([' ', ','], ""));
        let (mut rest, is_upper) = (letters.as_str(), !text.contains(char::is_lowercase));
        while !rest.is_empty() {
            let (kind, after) = Self::split_off(rest).filter(|_| is_upper).ok_or_else(|| {
                Fault::new(format!("`{text}` is not a list of pieces' letters"))
                    .with_help("name pieces by their capital letters, such as \"K\" or \"QRBN\"")
            })?;
            kinds.push(kind);
            rest = after;
        }
        Ok(kinds)
    }

    /// Whether it is written as a promoted piece of shogi is.
    pub fn has_plus(self) -> bool {
        self.form()[0] == "+"
    }
}

impl Piece {
    /// How it is written: `N` for White's, `n` for Black's and `?N` for a neutral one. With more
    /// sides its owner's initial comes first, as in `rN`.
    pub fn letter(&self, board: &Board) -> String {
        match self.side {
            None => format!("?{}", self.kind),
            Some(side) if !board.has_two_sides() => format!("{}{}", board.initial(side), self.kind),
            Some(Side::White) => self.kind.to_string(),
            Some(_) => self.kind.to_string().to_lowercase(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::Kinds;

    #[test]
    fn every_kind_reads_back_from_its_letter() {
        assert_eq!(Kinds::ALL.len(), 104);
        for kind in Kinds::ALL.iter() {
            assert_eq!(Kind::parse(&kind.to_string()), Ok(kind));
        }
    }

    #[test]
    fn a_list_needs_no_separators() {
        let kinds = Kind::parse_list("Q+N'R, B'").unwrap();
        assert_eq!(kinds.iter().map(Kind::to_string).collect::<Vec<_>>(), ["Q", "+N'", "R", "B'"]);
        assert!(Kind::parse_list("Q+").is_err() && Kind::parse_list("Qn").is_err());
    }
}
