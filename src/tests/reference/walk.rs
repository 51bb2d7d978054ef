//! Walks a gait over a position, square by square and without any table.

use crate::kernel::{Board, Contents, Leg, Path, Pose, Side, Square};

/// A square on which a leg could end the move.
pub struct Stop<'a> {
    pub to: Square,
    /// What stands there by the time that the piece arrives.
    pub contents: Contents,
    /// What the leg may end on.
    pub ends: Contents,
    /// Where the piece has captured on its way, in order.
    pub captured: &'a [Square],
}

pub struct Walk<'a> {
    board: &'a Board,
    facing: Side,
    from: Square,
    contents: &'a dyn Fn(Square) -> Contents,
    captured: Vec<Square>,
}

impl<'a> Walk<'a> {
    /// `contents` tells what stands on each square before the piece on `from` moves.
    pub fn new(
        board: &'a Board,
        facing: Side,
        from: Square,
        contents: &'a dyn Fn(Square) -> Contents,
    ) -> Self {
        Self { board, facing, from, contents, captured: Vec::new() }
    }

    /// Visits each square that the path gets to and may stop on, whatever stands there.
    pub fn along(&mut self, path: &Path, visit: &mut dyn FnMut(Stop<'_>)) {
        self.go_on(&path.legs, path.is_straight(), self.board.turned(self.facing, self.from), visit)
    }

    fn contents(&self, square: Square) -> Contents {
        let is_emptied = square == self.from || self.captured.contains(&square);
        if is_emptied { Contents::EMPTY } else { (self.contents)(square) }
    }

    fn go_on(
        &mut self,
        legs: &[Leg],
        is_straight: bool,
        start: Pose,
        visit: &mut dyn FnMut(Stop<'_>),
    ) {
        let [leg, later @ ..] = legs else { return };
        let (board, mut line) = (self.board, self.board.line(start, leg.step));
        while let Some(landing) = line.next() {
            let (repeats, to) = (landing.repeats, landing.to.square);
            let mut jumped = board.passed(landing.from, leg.step);
            // On a board that wraps, a straight path ends before it has gone all the way round.
            if (is_straight && to == self.from)
                || !jumped.all(|it| leg.jumps.intersects(self.contents(it)))
            {
                line.block();
                continue;
            }
            let contents = self.contents(to);
            if repeats >= leg.min.into() && leg.ends != Contents::NONE {
                visit(Stop { to, contents, ends: leg.ends, captured: &self.captured });
            }
            if repeats >= leg.min.into() && leg.continues.intersects(contents) {
                let before = self.captured.len();
                self.captured.extend(leg.captures_on_the_way.then_some(to));
                self.go_on(later, is_straight, landing.to, visit);
                self.captured.truncate(before);
            }
            if contents != Contents::EMPTY || repeats >= leg.max.into() {
                line.block();
            }
        }
    }
}
