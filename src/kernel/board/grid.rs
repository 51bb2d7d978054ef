//! The size of the board, and which squares lie next to each other.

use super::square::{Coord, Square};
use super::step::Step;
use crate::kernel::fault::{Fault, Result};

/// A grid of files, ranks and layers, whose opposite edges may be joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    files: u8,
    ranks: u8,
    layers: u8,
    pub wraps_files: bool,
    pub wraps_ranks: bool,
    /// Whether the board may change its size in play.
    pub grows: bool,
    /// Whether action ids leave out the layer, as no two actions differ by it alone.
    pub flat_ids: bool,
}

impl Default for Board {
    fn default() -> Self {
        Self {
            files: 8,
            ranks: 8,
            layers: 1,
            wraps_files: false,
            wraps_ranks: false,
            grows: false,
            flat_ids: false,
        }
    }
}

impl Board {
    pub const MAX_FILES: usize = 26;
    pub const MAX_RANKS: usize = 99;
    pub const MAX_LAYERS: usize = 16;
    pub const MAX_CELLS: usize = 1024;

    pub fn resized(self, files: i64, ranks: i64, layers: i64) -> Result<Self> {
        let part = |n: i64, most: usize, what: &str| {
            u8::try_from(n)
                .ok()
                .filter(|&n| (1..=most).contains(&n.into()))
                .ok_or_else(|| Fault::new(format!("a board has 1 to {most} {what}, not {n}")))
        };
        let board = Self {
            files: part(files, Self::MAX_FILES, "files")?,
            ranks: part(ranks, Self::MAX_RANKS, "ranks")?,
            layers: part(layers, Self::MAX_LAYERS, "layers")?,
            ..self
        };
        match board.cells() {
            ..=Self::MAX_CELLS => Ok(board),
            cells => Err(Fault::new(format!(
                "this board would have {cells} squares, and the most is {}",
                Self::MAX_CELLS
            ))),
        }
    }

    pub fn files(&self) -> u8 {
        self.files
    }

    pub fn ranks(&self) -> u8 {
        self.ranks
    }

    pub fn layers(&self) -> u8 {
        self.layers
    }

    pub fn cells(&self) -> usize {
        self.layer_cells() * usize::from(self.layers)
    }

    /// Whether a set of its squares fits in one word, in which every step is a shift of the bits.
    pub fn steps_by_shifting(&self) -> bool {
        self.cells() <= 64 && self.layers == 1 && !self.wraps_files && !self.wraps_ranks
    }

    fn layer_cells(&self) -> usize {
        usize::from(self.files) * usize::from(self.ranks)
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        (0..self.cells()).map(Square::new)
    }

    pub fn square(&self, at: Coord) -> Option<Square> {
        let row = usize::from(at.layer) * usize::from(self.ranks) + usize::from(at.rank);
        (at.file < self.files && at.rank < self.ranks && at.layer < self.layers)
            .then(|| Square::new(row * usize::from(self.files) + usize::from(at.file)))
    }

    /// The square at `at`, or an error that gives the board's corners.
    pub fn locate(&self, at: Coord) -> Result<Square> {
        self.square(at).ok_or_else(|| {
            let last = self.coord(Square::new(self.cells() - 1));
            Fault::new(format!("`{at}` is off the board, which runs from a1 to {last}"))
        })
    }

    pub fn coord(&self, square: Square) -> Coord {
        let (files, ranks) = (u16::from(self.files), u16::from(self.ranks));
        let (row, file) = (square.index() as u16 / files, square.index() as u16 % files);
        let (layer, rank) = if row < ranks { (0, row) } else { (row / ranks, row % ranks) };
        Coord { layer: layer as u8, rank: rank as u8, file: file as u8 }
    }

    /// The square's name as it stands in an action id.
    pub fn label(&self, square: Square) -> Coord {
        let at = self.coord(square);
        if self.flat_ids { at.flat() } else { at }
    }

    pub fn offset(&self, from: Coord, step: Step) -> Option<Coord> {
        let along = |at: u8, by: i8, size: u8, wraps: bool| {
            let to = i16::from(at) + i16::from(by);
            if (0..size.into()).contains(&to) {
                Some(to as u8)
            } else {
                wraps.then(|| to.rem_euclid(size.into()) as u8)
            }
        };
        Some(Coord {
            file: along(from.file, step.files, self.files, self.wraps_files)?,
            rank: along(from.rank, step.ranks, self.ranks, self.wraps_ranks)?,
            layer: along(from.layer, step.layers, self.layers, false)?,
        })
    }

    pub fn step(&self, from: Square, step: Step) -> Option<Square> {
        self.square(self.offset(self.coord(from), step)?)
    }

    /// The squares that repeating `step` lands on, up to the edge or once round the board.
    pub fn line(&self, from: Square, step: Step) -> impl Iterator<Item = Square> + use<> {
        let (board, start) = (*self, self.coord(from));
        let mut at = start;
        std::iter::from_fn(move || {
            at = board.offset(at, step).filter(|&next| next != start)?;
            board.square(at)
        })
    }

    /// The shortest step that leads from one square to the other when repeated, the short way round.
    pub fn direction(&self, from: Square, to: Square) -> Step {
        fn gcd(a: i8, b: i8) -> i8 {
            if b == 0 { a } else { gcd(b, a % b) }
        }
        let along = |from: u8, to: u8, size: u8, wraps: bool| {
            let (gap, size) = (to as i8 - from as i8, size as i8);
            if wraps && gap.abs() > size / 2 { gap - gap.signum() * size } else { gap }
        };
        let (from, to) = (self.coord(from), self.coord(to));
        let files = along(from.file, to.file, self.files, self.wraps_files);
        let ranks = along(from.rank, to.rank, self.ranks, self.wraps_ranks);
        let layers = along(from.layer, to.layer, self.layers, false);
        let repeats = gcd(gcd(files.abs(), ranks.abs()), layers.abs()).max(1);
        Step { files: files / repeats, ranks: ranks / repeats, layers: layers / repeats }
    }

    /// The same square on the next layer, and from the last layer on the first.
    pub fn twin(&self, square: Square) -> Square {
        let next = square.index() + self.layer_cells();
        Square::new(next.checked_sub(self.cells()).unwrap_or(next))
    }

    /// The same square on each of the other layers.
    pub fn twins(&self, mut square: Square) -> impl Iterator<Item = Square> {
        (1..self.layers).map(move |_| {
            square = self.twin(square);
            square
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(board: Board, from: &str, step: Step) -> Vec<String> {
        let from = board.locate(Coord::parse(from).unwrap()).unwrap();
        board.line(from, step).map(|square| board.coord(square).to_string()).collect()
    }

    #[test]
    fn a_line_ends_at_the_edge_or_goes_once_round() {
        let board = Board::default().resized(4, 3, 1).unwrap();
        assert_eq!(line(board, "b1", Step::flat(1, 0)), ["c1", "d1"]);
        let cylinder = Board { wraps_files: true, ..board };
        assert_eq!(line(cylinder, "b1", Step::flat(1, 0)), ["c1", "d1", "a1"]);
    }

    #[test]
    fn every_square_has_its_own_name() {
        let board = Board::default().resized(5, 11, 3).unwrap();
        for square in board.squares() {
            let name = board.coord(square).to_string();
            assert_eq!(board.square(Coord::parse(&name).unwrap()), Some(square));
        }
    }
}
