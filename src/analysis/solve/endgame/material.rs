//! The pieces of an endgame, written as in `KBN-K`.

use std::fmt;

use smallvec::SmallVec;

use crate::kernel::{Fault, Kind, Kinds, Position, Result, Rules, Side, Square};

pub const MAX_PIECES: usize = 4;

/// The square of each of a material's pieces, in their order.
pub type Placement = [Square; MAX_PIECES];

/// White's pieces and then Black's, each with its royal ones first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Material(pub SmallVec<[(Side, Kind); MAX_PIECES]>);

fn order(rules: &Rules, (side, kind): (Side, Kind)) -> (Side, bool, usize) {
    (side, !rules.royal_kinds().contains(kind), kind.index())
}

impl Material {
    pub fn new(rules: &Rules, pieces: impl IntoIterator<Item = (Side, Kind)>) -> Self {
        let mut pieces: SmallVec<_> = pieces.into_iter().collect();
        pieces.sort_by_key(|&piece| order(rules, piece));
        Self(pieces)
    }

    /// Reads `KBN-K`, in either case, or `KBNvK`.
    pub fn parse(rules: &Rules, text: &str) -> Result<Self> {
        let sides = text.split_once(['-', '–']).or_else(|| text.split_once('v'));
        let sides =
            sides.filter(|(white, black)| !white.trim().is_empty() && !black.trim().is_empty());
        let (white, black) = sides.ok_or_else(|| {
            Fault::new(format!("`{text}` does not name an endgame"))
                .with_help("write White's pieces, a hyphen and Black's, as in `KBN-K`")
        })?;
        let mut pieces = Vec::new();
        for (side, letters) in [(Side::White, white), (Side::Black, black)] {
            for kind in Kind::parse_list(&letters.to_uppercase())? {
                pieces.push((side, rules.schema().check_kind(kind)?));
            }
        }
        Ok(Self::new(rules, pieces))
    }

    /// That of a position, if it has few pieces and no neutral one.
    #[inline]
    pub fn of(position: &Position) -> Option<(Self, Placement)> {
        let mut pieces = SmallVec::<[_; MAX_PIECES]>::new();
        for (square, side, kind) in position.pieces() {
            if pieces.len() == MAX_PIECES {
                return None;
            }
            pieces.push(((side?, kind), square));
        }
        pieces.sort_unstable_by_key(|&(piece, _)| order(position.rules(), piece));
        let squares =
            std::array::from_fn(|index| pieces.get(index).map_or(Square::NONE, |it| it.1));
        (!pieces.is_empty()).then(|| (Self(pieces.iter().map(|it| it.0).collect()), squares))
    }

    pub fn of_side(&self, side: Side) -> impl Iterator<Item = Kind> {
        self.0.iter().filter(move |piece| piece.0 == side).map(|piece| piece.1)
    }

    pub fn kinds(&self) -> Kinds {
        self.0.iter().map(|piece| piece.1).collect()
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = |side| self.of_side(side).map(|kind| kind.to_string()).collect::<String>();
        write!(f, "{}-{}", letters(Side::White), letters(Side::Black))
    }
}
