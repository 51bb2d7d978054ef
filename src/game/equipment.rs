//! The kinds of piece that a game has, and where they start.

use std::sync::Arc;

use crate::kernel::{Board, Gait, Kind, Kinds, Place, Side, Square};

/// A kind of piece.
#[derive(Clone, Debug)]
pub struct PieceType {
    pub kind: Kind,
    pub name: String,
    pub place: Option<Place>,
    /// Its plain moves. Other rules may give it more.
    pub gait: Gait,
    /// The picture that the script asks for: a piece's name, or a few characters.
    pub glyph: Option<String>,
    /// The designer's own pictures as `data:` URLs, each for one side or for all. The last counts.
    pub pictures: Vec<(Option<Side>, Arc<str>)>,
    /// The script's guess at its worth, in hundredths of the weakest piece.
    pub value: Option<i64>,
    /// People leave out its letter when they write its moves.
    pub unlettered: bool,
    /// What an action's id adds when a piece becomes one of these, as the `q` of `a7a8q`.
    pub id_suffix: String,
    /// The letters that other programs write for it.
    pub other_letters: Kinds,
}

/// A side's first ranks, from its own edge.
#[derive(Clone, Debug, Default)]
pub struct Army {
    pub rows: Vec<Vec<Option<Kind>>>,
    pub place: Option<Place>,
    /// Where the board was given another size since.
    pub resized_at: Option<Place>,
    /// Where a single piece was last put into it.
    pub last_put: Option<Place>,
    /// The [generation](crate::kernel::Rule::generation) of the script that last changed it.
    pub generation: usize,
}

impl Army {
    /// Each piece with its square at the start. Pieces that do not fit on the board are left out.
    pub fn placed(&self, board: &Board, side: Side) -> impl Iterator<Item = (Square, Kind)> {
        (0..board.ranks()).zip(&self.rows).flat_map(move |(rank, kinds)| {
            board
                .row(side, rank)
                .into_iter()
                .zip(kinds)
                .filter_map(|(square, kind)| Some((square, (*kind)?)))
        })
    }
}

impl Board {
    /// The squares of a side's own rank, on which its army may start.
    pub fn row(&self, side: Side, rank: u8) -> Vec<Square> {
        self.row_parts(side, rank).concat()
    }

    /// See [`Graph::rows`](crate::kernel::Graph::rows).
    pub fn row_parts(&self, side: Side, rank: u8) -> &[Vec<Square>] {
        self.rows[side.index()].get(usize::from(rank)).map_or(&[], |parts| parts)
    }
}
