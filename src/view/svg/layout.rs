//! Where everything goes.

use super::Style;
use crate::kernel::{Board, Coord, Side, Square};

/// The side of a square.
pub const CELL: i32 = 100;

pub struct Layout {
    pub board: Board,
    flipped: bool,
    /// How many layers stand side by side.
    columns: i32,
    /// The size of labels. It grows with the board, whose squares are then shown smaller.
    pub font: i32,
    /// The room for the labels of files and ranks.
    pub margin: i32,
    /// The height of a hand, or 0.
    pub tray: i32,
    /// Where the legend starts.
    pub foot: i32,
    pub width: i32,
    pub height: i32,
}

impl Layout {
    pub fn new(board: Board, style: &Style, has_hands: bool, notes: usize) -> Self {
        let [files, ranks, layers] = [board.files(), board.ranks(), board.layers()].map(i32::from);
        let rows = |columns: i32| (layers + columns - 1) / columns;
        // The arrangement that shows largest in a window of these proportions.
        let (wide, high) = if style.tall { (1, 2) } else { (3, 2) };
        let extent = |&columns: &i32| (high * columns * files).max(wide * rows(columns) * ranks);
        let columns = (1..=layers).rev().min_by_key(extent).unwrap_or(1);
        let font = 12 + (columns * files * 2 / 3).max(rows(columns) * ranks) * 5 / 4;
        let (margin, tray) = (font * 7 / 4, if has_hands { 40 + 2 * font } else { 0 });
        let width = columns * (margin + files * CELL) + margin / 2;
        let foot = rows(columns) * (margin + ranks * CELL) + margin / 2 + 2 * tray;
        let foot = foot + if has_hands { margin * 3 / 4 } else { 0 };
        let height = foot + notes as i32 * margin + if notes > 0 { margin / 2 } else { 0 };
        Self { board, flipped: style.flipped, columns, font, margin, tray, foot, width, height }
    }

    /// The width and height of one layer.
    pub fn size(&self) -> (i32, i32) {
        (i32::from(self.board.files()) * CELL, i32::from(self.board.ranks()) * CELL)
    }

    /// The top left corner of a layer.
    pub fn origin(&self, layer: u8) -> (i32, i32) {
        let (column, row) = (i32::from(layer) % self.columns, i32::from(layer) / self.columns);
        let top = self.margin / 2 + if self.tray > 0 { self.tray + self.margin / 2 } else { 0 };
        let (width, height) = self.size();
        (self.margin + column * (self.margin + width), top + row * (self.margin + height))
    }

    /// The top left corner of a square.
    pub fn corner(&self, square: Square) -> (i32, i32) {
        self.corner_of(self.board.coord(square))
    }

    pub fn corner_of(&self, at: Coord) -> (i32, i32) {
        let (column, row) = match self.flipped {
            false => (at.file, self.board.ranks() - 1 - at.rank),
            true => (self.board.files() - 1 - at.file, at.rank),
        };
        let (x, y) = self.origin(at.layer);
        (x + i32::from(column) * CELL, y + i32::from(row) * CELL)
    }

    pub fn middle(&self, square: Square) -> (i32, i32) {
        let (x, y) = self.corner(square);
        (x + CELL / 2, y + CELL / 2)
    }

    /// The top of a side's hand.
    pub fn tray_top(&self, side: Side) -> i32 {
        let is_far = (side == Side::White) == self.flipped;
        if is_far { self.margin / 2 } else { self.foot - self.tray - self.margin / 4 }
    }

    /// A path of a disc on each of these squares.
    pub fn discs(&self, squares: impl IntoIterator<Item = Square>) -> String {
        let middles = squares.into_iter().map(|square| self.middle(square));
        middles
            .map(|(x, y)| format!("M{} {y}a50 50 0 0 0 100 0a50 50 0 0 0-100 0z", x - 50))
            .collect()
    }

    /// A path that covers these squares.
    pub fn path(&self, squares: impl IntoIterator<Item = Square>) -> String {
        let corners = squares.into_iter().map(|square| self.corner(square));
        corners.map(|(x, y)| format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z")).collect()
    }
}
