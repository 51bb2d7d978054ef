//! The size of the board, and which squares lie next to each other.

use super::lattice::Lattice;
use super::outline::{File, Outline};
use super::seats::Seat;
use super::side::{Side, Sides};
use super::square::{Coord, Square};
use super::step::Step;
use crate::kernel::fault::{Fault, Result};

/// Cells on a lattice, named by their files, ranks and layers. Its opposite edges may be joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    files: u8,
    ranks: u8,
    layers: u8,
    lattice: Lattice,
    /// Without one, the board has a cell on every file and rank.
    outline: Option<&'static Outline>,
    /// Without them, there are two sides.
    pub(super) seats: Option<&'static Vec<Seat>>,
    pub(super) sides: Sides,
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
            lattice: Lattice::Squares,
            outline: None,
            seats: None,
            sides: Side::BOTH.into_iter().collect(),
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

    /// The board with a cell of this lattice on each of its files and ranks.
    pub fn filled(self, lattice: Lattice) -> Self {
        Self { lattice, outline: None, ..self }
    }

    /// The board with just these cells of a lattice on each layer. Its files skip some letters.
    pub fn outlined(self, lattice: Lattice, cells: &[(i32, i32)], skipped: &str) -> Result<Self> {
        let outline = Outline::new(lattice, cells, skipped)?;
        let ranks = outline.files.iter().map(File::length).max().unwrap_or(0);
        let board = self.resized(outline.files.len() as i64, ranks.into(), self.layers.into())?;
        Ok(Self { lattice, outline: Some(outline), ..board })
    }

    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// Whether it is made of squares, with one on every file and rank.
    pub fn is_plain(&self) -> bool {
        self.lattice == Lattice::Squares && self.outline.is_none()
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

    /// One more than the highest index of a square. A board with an outline has fewer squares.
    pub fn cells(&self) -> usize {
        self.layer_cells() * usize::from(self.layers)
    }

    /// Whether a set of its squares fits in one word, in which every step is a shift of the bits.
    pub fn steps_by_shifting(&self) -> bool {
        self.is_plain()
            && self.cells() <= 64
            && self.layers == 1
            && !self.wraps_files
            && !self.wraps_ranks
    }

    fn layer_cells(&self) -> usize {
        usize::from(self.files) * usize::from(self.ranks)
    }

    /// A square for each index, whether or not the board has it. This is for filling tables.
    pub fn indices(&self) -> impl Iterator<Item = Square> + use<> {
        (0..self.cells()).map(Square::new)
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let board = *self;
        self.indices()
            .filter(move |&square| board.outline.is_none() || board.has(board.coord(square)))
    }

    #[inline]
    fn has(&self, at: Coord) -> bool {
        (at.file < self.files && at.rank < self.ranks && at.layer < self.layers)
            && (!at.is_level || self.lattice == Lattice::Cubes)
            && self
                .outline
                .is_none_or(|it| it.files[usize::from(at.file)].ranks >> at.rank & 1 != 0)
    }

    #[inline]
    pub fn square(&self, at: Coord) -> Option<Square> {
        let row = usize::from(at.layer) * usize::from(self.ranks) + usize::from(at.rank);
        self.has(at).then(|| Square::new(row * usize::from(self.files) + usize::from(at.file)))
    }

    /// The square at `at`, or an error that gives the board's corners.
    pub fn locate(&self, at: Coord) -> Result<Square> {
        self.square(at).ok_or_else(|| {
            let ends = [self.squares().next(), self.squares().last()];
            let [first, last] = ends.map(|square| self.coord(square.unwrap_or(Square::new(0))));
            Fault::new(format!("`{at}` is off the board, which runs from {first} to {last}"))
        })
    }

    /// The squares that have one rank and layer in their names, in the order of their files.
    pub fn rank(&self, rank: u8, layer: u8) -> impl Iterator<Item = Square> {
        (0..self.files).filter_map(move |file| self.square(Coord::new(file, rank, layer)))
    }

    /// The number of the last rank of a file.
    pub fn file_length(&self, file: u8) -> u8 {
        let own = self.outline.filter(|_| self.lattice == Lattice::HexagonsInFiles);
        own.map_or(self.ranks, |outline| outline.files[usize::from(file)].length())
    }

    /// A square's name as a side would have it, with ranks that count from its own edge. Among cubes,
    /// the levels do so too.
    pub fn seen_by(&self, side: Side, square: Square) -> Coord {
        let at = self.coord(square);
        match self.seat(side) {
            Some(seat) => self.rotated(square, 360 - seat.facing).map_or(at, |it| self.coord(it)),
            None if side == Side::White => at,
            None => Coord {
                rank: self.file_length(at.file) - 1 - at.rank,
                layer: if at.is_level { self.layers - 1 - at.layer } else { at.layer },
                ..at
            },
        }
    }

    /// Where a square comes to lie when the board is turned clockwise about its middle.
    pub(super) fn rotated(&self, square: Square, degrees: u16) -> Option<Square> {
        let tops = (0..self.files)
            .map(|file| self.place_of(Coord::new(file, self.file_length(file).max(1) - 1, 0)));
        let (right, top) =
            tops.fold((0, 0), |most, it| (most.0.max(it.files), most.1.max(it.ranks)));
        // The middle may lie between cells, so this counts in halves.
        let from_middle = |at: i8, most: i8| at.saturating_sub(most - at);
        let place = self.place(square);
        let before = Step::flat(from_middle(place.files, right), from_middle(place.ranks, top));
        let after = self.lattice.rotated(before, degrees);
        let [files, ranks] =
            [after.files.checked_sub(before.files)?, after.ranks.checked_sub(before.ranks)?];
        let unwrapped = Self { wraps_files: false, wraps_ranks: false, ..*self };
        unwrapped
            .step(square, Step::flat(files / 2, ranks / 2))
            .filter(|_| (files | ranks) % 2 == 0)
    }

    /// The squares of a side's own rank, on which its army may start. Among cubes, they go on from
    /// level to level.
    pub fn row(&self, side: Side, rank: u8) -> Vec<Square> {
        let is_in_row = |at: Coord| at.rank == rank && (at.layer == 0 || at.is_level);
        let mut row: Vec<Square> =
            self.squares().filter(|&it| is_in_row(self.seen_by(side, it))).collect();
        row.sort_by_key(|&square| self.seen_by(side, square));
        row
    }

    /// Where a square lies on the lattice, as the step that leads there from the lattice's origin.
    pub fn place(&self, square: Square) -> Step {
        self.place_of(self.coord(square))
    }

    #[inline]
    fn place_of(&self, at: Coord) -> Step {
        let origin =
            self.outline.map_or((at.file as i8, 0), |it| it.files[usize::from(at.file)].origin);
        Step { files: origin.0, ranks: origin.1 + at.rank as i8, layers: at.layer as i8 }
    }

    /// Cells that share a side differ in colour, which takes three colours for hexagons. 0 is the darkest.
    pub fn colour(&self, square: Square) -> u8 {
        let Step { files, ranks, layers } = self.place(square);
        let levels = if self.lattice == Lattice::Cubes { layers as u8 } else { 0 };
        (files as u8 + ranks as u8 + levels) % if self.lattice.is_hexagonal() { 3 } else { 2 }
    }

    /// Reads a square's name in either case.
    pub fn parse(&self, name: &str) -> Option<Coord> {
        let (level, rest) = name.split_at_checked(usize::from(self.lattice == Lattice::Cubes))?;
        Coord::parse(&format!("{}{}", level.to_uppercase(), rest.to_lowercase()))
    }

    pub fn coord(&self, square: Square) -> Coord {
        let (files, ranks) = (u16::from(self.files), u16::from(self.ranks));
        let (row, file) = (square.index() as u16 / files, square.index() as u16 % files);
        let (layer, rank) = if row < ranks { (0, row) } else { (row / ranks, row % ranks) };
        Coord {
            is_level: self.lattice == Lattice::Cubes,
            ..Coord::new(file as u8, rank as u8, layer as u8)
        }
    }

    /// The square's name as it stands in an action id.
    pub fn label(&self, square: Square) -> Coord {
        let at = self.coord(square);
        if self.flat_ids { at.flat() } else { at }
    }

    #[inline]
    fn offset(&self, from: Coord, step: Step) -> Option<Coord> {
        let along = |at: i8, by: i8, size: u8, wraps: bool| {
            let to = i16::from(at) + i16::from(by);
            if wraps && !(0..size.into()).contains(&to) { to.rem_euclid(size.into()) } else { to }
        };
        let place = self.place_of(from);
        let mut file = along(place.files, step.files, self.files, self.wraps_files);
        let mut rank = along(place.ranks, step.ranks, self.ranks, self.wraps_ranks);
        if let Some(outline) = self.outline {
            let index = outline
                .files
                .iter()
                .position(|it| it.ranks != 0 && i16::from(it.origin.0) == file)?;
            (file, rank) = (index as i16, rank - i16::from(outline.files[index].origin.1));
        }
        let [file, rank, layer] =
            [file, rank, along(place.layers, step.layers, 0, false)].map(u8::try_from);
        Some(Coord { file: file.ok()?, rank: rank.ok()?, layer: layer.ok()?, ..from })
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
        let along = |from: i8, to: i8, size: u8, wraps: bool| {
            let (gap, size) = (to - from, size as i8);
            if wraps && gap.abs() > size / 2 { gap - gap.signum() * size } else { gap }
        };
        let (from, to) = (self.place(from), self.place(to));
        let files = along(from.files, to.files, self.files, self.wraps_files);
        let ranks = along(from.ranks, to.ranks, self.ranks, self.wraps_ranks);
        let layers = along(from.layers, to.layers, self.layers, false);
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
    fn lines_of_hexagons_bend_in_their_names_and_skip_a_letter() {
        let cells = [(0, 0), (0, 1), (1, 0), (1, 1), (1, 2), (2, 1), (2, 2)];
        let board = Board::default().outlined(Lattice::HexagonsInFiles, &cells, "c").unwrap();
        assert_eq!(board.squares().count(), 7);
        assert_eq!(line(board, "a1", Step::flat(1, 1)), ["b2", "d2"]);
        assert_eq!(line(board, "a2", Step::flat(1, 0)), ["b2", "d1"]);
        let names = board.row(Side::Black, 0).into_iter().map(|it| board.coord(it).to_string());
        assert_eq!(names.collect::<Vec<_>>(), ["a2", "b3", "d2"]);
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
