//! A table of where each square leads, which takes a whole set of squares at once.

use crate::kernel::board::{Bitboard, Board, Square, Squares, width};

/// For the step one file to the right on a board of 8x8, the image of a1 is b1, and h1 has none. As
/// every image lies 1 further on, it is a shift: by 1, of the squares that are not on the h-file.
pub struct Relation {
    /// A set for each square, end to end.
    images: Vec<u64>,
    /// If every image lies equally far on: how far, and the squares that have one.
    shift: Option<(isize, Squares)>,
}

impl Relation {
    pub fn new(board: &Board, pairs: &[(Square, Square)]) -> Self {
        let mut images = vec![Squares::EMPTY; board.cells()];
        pairs.iter().for_each(|&(from, to)| images[from.index()].insert(to));
        // A shift comes round, so it also takes each of two layers of 8x8 to the other.
        let bits = 64 * width(board);
        let mut offsets =
            pairs.iter().map(|(from, to)| ((bits + to.index() - from.index()) % bits) as isize);
        let offset = offsets.next().filter(|&first| offsets.all(|it| it == first));
        Self {
            images: images.iter().flat_map(|image| &image.0[..width(board)]).copied().collect(),
            shift: offset.map(|offset| (offset, pairs.iter().map(|&(from, _)| from).collect())),
        }
    }

    #[inline(always)]
    pub fn image<const N: usize>(&self, square: Square) -> Bitboard<N> {
        Bitboard::nth(&self.images, square.index())
    }

    /// Where any of these squares leads.
    #[inline(always)]
    pub fn apply<const N: usize>(&self, squares: Bitboard<N>) -> Bitboard<N> {
        match &self.shift {
            Some((offset, movers)) => (squares & movers.resized()).rotated(*offset),
            None => squares.iter().fold(Bitboard::EMPTY, |all, it| all | self.image(it)),
        }
    }
}
