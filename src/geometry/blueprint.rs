//! What a script says of its board, and how that becomes a graph.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use super::grid::Grid;
use super::names::{self, Naming};
use super::outline::{self, File};
use super::sewing::{Edge, Part};
use super::{Lattice, sights};
use crate::kernel::{Board, Cell, Coord, Fault, Frame, Graph, Result, Seat, Side, Square, Step};

/// Cells on a lattice, in files, ranks and layers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Blueprint {
    pub lattice: Lattice,
    pub files: u8,
    pub ranks: u8,
    pub layers: u8,
    /// Without one, the board has a cell on every file and rank.
    pub outline: Option<Vec<File>>,
    pub wraps_files: bool,
    pub wraps_ranks: bool,
    pub grows: bool,
    pub flat_ids: bool,
    /// Rectangles that touch only where they are sewn.
    pub parts: Vec<Part>,
    pub seams: Vec<[Edge; 2]>,
    /// The squares outside the files and ranks: a name, and a file and a rank that count from 0.
    pub beside: Vec<(Coord, [i8; 2])>,
    /// Whether the first rank has the number 0.
    pub counts_from_zero: bool,
    /// The names that stand in place of the usual ones.
    pub names: Option<Naming>,
    /// Without any, there are two sides.
    pub seats: Vec<Seat>,
}

impl Default for Blueprint {
    fn default() -> Self {
        Self {
            lattice: Lattice::Squares,
            files: 8,
            ranks: 8,
            layers: 1,
            outline: None,
            wraps_files: false,
            wraps_ranks: false,
            grows: false,
            flat_ids: false,
            parts: Vec::new(),
            seams: Vec::new(),
            beside: Vec::new(),
            counts_from_zero: false,
            names: None,
            seats: Vec::new(),
        }
    }
}

impl Blueprint {
    pub const MAX_FILES: usize = 26;
    pub const MAX_RANKS: usize = 99;
    pub const MAX_LAYERS: usize = 16;

    pub fn resized(self, files: i64, ranks: i64, layers: i64) -> Result<Self> {
        let [files, ranks, layers] = checked_size(files, ranks, layers)?;
        Ok(Self { files, ranks, layers, ..self })
    }

    /// With a cell of this lattice on each file and rank, and nothing that was said of single cells.
    pub fn filled(self, lattice: Lattice) -> Self {
        let Self { files, ranks, layers, wraps_files, wraps_ranks, grows, flat_ids, .. } = self;
        let kept = Self { wraps_files, wraps_ranks, grows, flat_ids, ..Self::default() };
        Self { lattice, files, ranks, layers, seats: self.seats, ..kept }
    }

    /// As [`filled`](Self::filled), but with just these cells on each layer. Its files skip some letters.
    pub fn outlined(self, lattice: Lattice, cells: &[(i32, i32)], skipped: &str) -> Result<Self> {
        let files = outline::files(lattice, cells, skipped)?;
        let (ranks, layers) = (files.iter().map(File::length).max().unwrap_or(0), self.layers);
        let full = self.filled(lattice).resized(files.len() as i64, ranks.into(), layers.into())?;
        Ok(Self { outline: Some(files), ..full })
    }

    pub fn is_sewn(&self) -> bool {
        !self.parts.is_empty() || !self.seams.is_empty()
    }

    /// Whether it is a rectangle of squares, with nothing beside it or sewn to it.
    pub fn is_plain(&self) -> bool {
        self.lattice == Lattice::Squares
            && self.outline.is_none()
            && self.beside.is_empty()
            && !self.is_sewn()
    }

    /// The number of the last rank of a file.
    pub(super) fn file_length(&self, file: u8) -> u8 {
        let own = self.outline.as_ref().filter(|_| self.lattice == Lattice::HexagonsInFiles);
        own.map_or(self.ranks, |files| files[usize::from(file)].length())
    }

    /// The board, which is built only the first time that it is asked for.
    pub fn build(self) -> Result<Board> {
        static BUILT: LazyLock<Mutex<HashMap<Blueprint, Board>>> = LazyLock::new(Mutex::default);
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&board) = built.get(&self) {
            return Ok(board);
        }
        self.check()?;
        let board = Board(Box::leak(Box::new(graph(Grid::new(self.clone())?)?)));
        built.insert(self, board);
        Ok(board)
    }

    /// Refuses the settings that do not go together.
    fn check(&self) -> Result<()> {
        let (wraps, is_cubes) =
            (self.wraps_files || self.wraps_ranks, self.lattice == Lattice::Cubes);
        let is_named = self.names.is_some() || self.counts_from_zero;
        let skips = self.outline.iter().flatten().any(|file| file.ranks == 0);
        let is_squares = self.lattice == Lattice::Squares;
        let cause = if wraps && self.is_sewn() {
            "a board that is sewn cannot also wrap, so sew those edges too"
        } else if wraps && (self.outline.is_some() || !self.beside.is_empty()) {
            "only a board with straight edges can wrap"
        } else if self.grows && !self.is_plain() {
            "only a rectangle of squares can grow"
        } else if self.grows && self.names.is_some() {
            "a board that grows cannot have names of its own"
        } else if self.flat_ids && is_cubes {
            "the ids of moves among cubes need their levels, so they cannot be flat"
        } else if is_named && is_cubes {
            "cubes cannot have names of their own"
        } else if self.is_sewn() && !is_squares {
            "only a board of squares can be sewn"
        } else if !self.beside.is_empty() && (!is_squares || self.is_sewn() || skips) {
            "squares can lie only beside a board of squares that is not sewn and skips no file"
        } else {
            return Ok(());
        };
        Err(Fault::new(cause))
    }
}

pub(super) fn checked_size(files: i64, ranks: i64, layers: i64) -> Result<[u8; 3]> {
    let part = |n: i64, most: usize, what: &str| {
        u8::try_from(n)
            .ok()
            .filter(|&n| (1..=most).contains(&n.into()))
            .ok_or_else(|| Fault::new(format!("a board has 1 to {most} {what}, not {n}")))
    };
    let size = [
        part(files, Blueprint::MAX_FILES, "files")?,
        part(ranks, Blueprint::MAX_RANKS, "ranks")?,
        part(layers, Blueprint::MAX_LAYERS, "layers")?,
    ];
    match size.into_iter().map(usize::from).product() {
        ..=Board::MAX_CELLS => Ok(size),
        cells => Err(Fault::new(format!(
            "this board would have {cells} squares, and the most is {}",
            Board::MAX_CELLS
        ))),
    }
}

fn graph(grid: Grid) -> Result<Graph> {
    let Blueprint { lattice, grows, flat_ids, ref seats, .. } = grid.blueprint;
    let cell = |(square, colour)| Cell {
        name: grid.usual_name(square),
        alias: None,
        address: grid.address(square),
        colour,
        is_on_edge: lattice.sides().any(|side| grid.neighbour(square, side).is_none()),
        is_beside: grid.is_beside(square),
    };
    let mut cells: Vec<Cell> = grid.squares().zip(grid.colours()).map(cell).collect();
    let by_name = names::give(&grid.blueprint, &mut cells)?;
    let sides = Side::ALL.into_iter().take(seats.len().max(2));
    let sights: Vec<_> = sides.clone().map(|side| sights::of(&grid, side)).collect();
    Ok(Graph {
        extent: names::extent(&cells),
        cells,
        by_name,
        size: grid.size,
        turns: if grid.blueprint.is_sewn() { Frame::symmetries() } else { Vec::new() },
        sides: sides.clone().collect(),
        teams: Side::ALL.map(|side| seats.get(side.index()).map_or(side.into(), |it| it.team)),
        seats: seats.clone(),
        rows: sides.zip(&sights).map(|(side, seen)| sights::rows(&grid, side, seen)).collect(),
        sights,
        misfit: sights::check_seats(&grid).err(),
        grows,
        flat_ids,
        directions: Box::new(grid),
    })
}

/// The board that a game has until its script says otherwise.
impl Default for Board {
    fn default() -> Self {
        static USUAL: LazyLock<Board> =
            LazyLock::new(|| Blueprint::default().build().expect("8 by 8 squares are a board"));
        *USUAL
    }
}

/// What the kernel does not know of a board.
impl Board {
    pub(super) fn grid(&self) -> &'static Grid {
        let directions: &dyn Any = &*self.0.directions;
        directions.downcast_ref().expect("every board is built from a blueprint")
    }

    pub fn blueprint(&self) -> &'static Blueprint {
        &self.grid().blueprint
    }

    pub fn lattice(&self) -> Lattice {
        self.blueprint().lattice
    }

    /// See [`Blueprint::is_plain`].
    pub fn is_plain(&self) -> bool {
        self.blueprint().is_plain()
    }

    /// A board that grows, at another size.
    pub fn resized(self, files: i64, ranks: i64) -> Result<Self> {
        let blueprint = self.blueprint().clone().resized(files, ranks, self.layers().into())?;
        // Any other refuses the size when it is asked to take it.
        if self.is_plain() && self.blueprint().names.is_none() {
            blueprint.build()
        } else {
            Ok(self)
        }
    }

    /// Where a square lies on the lattice, as the step that leads there from the lattice's origin.
    pub fn place(&self, square: Square) -> Step {
        self.grid().sites[square.index()].place
    }

    /// A square's file, rank and layer, which count from 0. Beside the board they may be less.
    pub fn site(&self, square: Square) -> Step {
        self.grid().sites[square.index()].at
    }

    /// The square with a [`site`](Self::site).
    pub fn at_site(&self, at: Step) -> Option<Square> {
        self.grid().sites.iter().position(|site| site.at == at).map(Square::new)
    }

    /// The squares of one row of a FEN.
    pub fn rank(&self, rank: u8, layer: u8) -> impl Iterator<Item = Square> {
        (0..self.files()).filter_map(move |file| self.at(Coord::new(file, rank, layer)))
    }
}
