//! The plain board, whose layout never depends on a terminal.

use unicode_width::UnicodeWidthStr;

use super::hexagons;
use crate::kernel::{Board, Coord, Lattice, Square};

const GAP: &str = "    ";

/// A line for each rank and one of file letters. Layers stand side by side.
pub fn plain(board: &Board, text: impl Fn(Square) -> String) -> Vec<String> {
    if board.lattice().is_hexagonal() {
        let width = board.squares().map(|square| text(square).width()).max().unwrap_or(1) + 2;
        let padded = |text: &str| format!("{text}{}", " ".repeat(width - text.width()));
        return hexagons::lines(board, false, width, |square| padded(&text(square)), padded);
    }
    let layers: Vec<_> = (0..board.layers()).map(|layer| panel(board, layer, &text)).collect();
    let line = |row: usize| {
        let parts: Vec<&str> = layers.iter().map(|layer| layer[row].as_str()).collect();
        parts.join(GAP).trim_end().to_owned()
    };
    (0..=board.ranks().into()).map(line).collect()
}

/// One layer, in lines of equal width. Each file is as wide as it needs to be.
fn panel(board: &Board, layer: u8, text: impl Fn(Square) -> String) -> Vec<String> {
    let digits = board.ranks().to_string().len();
    let ranks = || (0..board.ranks()).rev();
    let mut lines: Vec<String> = ranks().map(|rank| format!("{:>digits$}", rank + 1)).collect();
    let level = (board.lattice() == Lattice::Cubes).then(|| Coord::new(0, 0, layer).level_letter());
    lines.push(format!("{:>digits$}", level.unwrap_or(' ')));
    for file in 0..board.files() {
        let cell =
            |rank| board.square(Coord::new(file, rank, layer)).map(&text).unwrap_or_default();
        let letter = Coord::new(file, 0, layer).file_letter();
        let cells: Vec<String> = ranks().map(cell).chain([letter.into()]).collect();
        let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(1);
        for (line, cell) in lines.iter_mut().zip(&cells) {
            *line += &format!(" {cell}{}", " ".repeat(width - cell.width()));
        }
    }
    lines
}
