//! Lays a gait out on the board, from one square and for any position.
//!
//! Both the move tables and the attack tables are built from these lines.

use crate::fault::{Fault, Result};
use crate::kernel::board::{Board, Pose, Side, Square, Squares};
use crate::kernel::referee::rules::{Leg, Path, Region};
use crate::kernel::state::Contents;

/// The most squares on all the lines of one piece from one square.
const MAX_GATES: usize = 2_000_000;

/// One way of getting to one square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The squares on the way, in the order in which the piece meets them.
    pub gates: Vec<Gate>,
    pub to: Square,
    /// What may stand on `to`. If the move has emptied that square itself, this is anything.
    pub ends: Contents,
}

/// A square on a line's way, and what has to stand there for the line to be open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    pub at: Square,
    pub holds: Contents,
    /// Whether the piece that stands there is captured.
    pub captures: bool,
}

impl Line {
    /// Every line of some paths, for a piece on `from` that faces as this side does.
    pub fn all(board: &Board, facing: Side, from: Square, paths: &[Path]) -> Result<Vec<Self>> {
        Self::starting(board, board.turned(facing, from), paths)
    }

    /// The lines along which a region such as `Ray` leads from a square.
    pub(super) fn of_region(
        board: &Board,
        side: Side,
        from: Square,
        region: &Region,
    ) -> Result<Vec<Self>> {
        match *region {
            Region::Ray(_, step) => {
                let legs = vec![Leg { max: Leg::ENDLESS, ..Leg::leap(step) }];
                Self::starting(board, board.mirrored(side, from), &[Path { legs }])
            }
            Region::Reach(_, ref gait) => Self::all(board, side, from, &gait.paths),
            _ => Ok(Vec::new()),
        }
    }

    fn starting(board: &Board, start: Pose, paths: &[Path]) -> Result<Vec<Self>> {
        let from = start.square;
        let mut tracer = Tracer { board, from, gates: Vec::new(), lines: Vec::new(), size: 0 };
        paths.iter().try_for_each(|path| tracer.follow(path, 0, start))?;
        Ok(tracer.lines)
    }

    /// The squares on which it captures before it gets to its end.
    pub fn captures(&self) -> impl Iterator<Item = Square> {
        self.gates.iter().filter(|gate| gate.captures).map(|gate| gate.at)
    }
}

struct Tracer<'a> {
    board: &'a Board,
    from: Square,
    /// The way so far.
    gates: Vec<Gate>,
    lines: Vec<Line>,
    size: usize,
}

impl Tracer<'_> {
    /// Follows a path from the leg with this index on.
    fn follow(&mut self, path: &Path, index: usize, start: Pose) -> Result<()> {
        let Some(leg) = path.legs.get(index) else { return Ok(()) };
        let (board, mut line) = (self.board, self.board.line(start, leg.step));
        // The number of gates before each repeat, to go back to for the other branch of a fork.
        let mut before = vec![self.gates.len()];
        while let Some(landing) = line.next() {
            let (repeats, square) = (landing.repeats, landing.to.square);
            before.truncate(repeats);
            self.gates.truncate(before[repeats - 1]);
            self.size += self.gates.len() + 1;
            if self.size > MAX_GATES {
                return Err(too_many_moves());
            }
            let mut passed = board.passed(landing.from, leg.step);
            let has_gone_round = square == self.from && path.is_straight();
            if has_gone_round || !passed.all(|at| self.require(at, leg.jumps, false)) {
                line.block();
                continue;
            }
            if repeats >= leg.min.into() {
                self.end(square, leg.ends);
                let before_stop = self.gates.len();
                if self.require(square, leg.continues, leg.captures_on_the_way) {
                    self.follow(path, index + 1, landing.to)?;
                }
                self.gates.truncate(before_stop);
            }
            if repeats >= leg.max.into() {
                line.block();
            }
            self.require(square, Contents::EMPTY, false);
            before.push(self.gates.len());
        }
        self.gates.truncate(before[0]);
        Ok(())
    }

    fn has_emptied(&self, square: Square) -> bool {
        square == self.from || self.gates.iter().any(|gate| gate.at == square && gate.captures)
    }

    /// Adds a gate where one is needed, and tells whether it could ever be open.
    fn require(&mut self, at: Square, holds: Contents, captures: bool) -> bool {
        if holds == Contents::NONE || self.has_emptied(at) {
            return holds.has(Contents::EMPTY);
        }
        self.gates.extend((holds != Contents::ANY).then_some(Gate { at, holds, captures }));
        true
    }

    fn end(&mut self, to: Square, mut ends: Contents) {
        if self.has_emptied(to) {
            ends = if ends.has(Contents::EMPTY) { Contents::ANY } else { Contents::NONE };
        }
        if ends != Contents::NONE {
            self.lines.push(Line { gates: self.gates.clone(), to, ends });
        }
    }
}

/// Walks a path backwards from the target, to rule out most squares before their lines are laid out.
pub fn possible_origins(board: &Board, attacker: Side, path: &Path, target: Square) -> Squares {
    path.legs.iter().rev().fold(Squares::EMPTY, |mut ends, leg| {
        if leg.ends.has(Contents::ENEMY) || leg.captures_on_the_way {
            ends.insert(target);
        }
        let arrivals = ends.iter().flat_map(|square| {
            let turned = board.turns.iter().map(move |&frame| Pose { square, frame });
            turned.chain([board.turned(attacker, square)])
        });
        let mut starts = Squares::EMPTY;
        for mut line in arrivals.map(|end| board.line(end, leg.step.reversed())) {
            while let Some(landing) = line.next() {
                starts.insert(landing.to.square);
                if landing.repeats >= leg.max.into() {
                    line.block();
                }
            }
        }
        starts
    })
}

pub fn too_many_moves() -> Fault {
    Fault::new("the pieces have too many moves for a board of this size")
        .with_help("use fewer riders, or a smaller board")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::board::Step;
    use crate::kernel::referee::rules::Leg;

    /// Each line from a1 as its gates and its end, with an `x` before a capture on the way.
    fn lines_from_a1(legs: &[Leg]) -> Vec<String> {
        let board = Board::default().resized(3, 3).unwrap();
        let lines = Line::all(&board, Side::White, Square::new(0), &[Path { legs: legs.to_vec() }]);
        let gate = |gate: &Gate| {
            format!("{}{} ", if gate.captures { "x" } else { "" }, board.coord(gate.at))
        };
        let line = |line: Line| {
            format!("{}{}", line.gates.iter().map(gate).collect::<String>(), board.coord(line.to))
        };
        lines.unwrap().into_iter().map(line).collect()
    }

    #[test]
    fn a_bent_rider_has_a_line_to_each_square() {
        let first = Leg { continues: Contents::EMPTY, ..Leg::leap(Step::flat(1, 0)) };
        let second = Leg { max: Leg::ENDLESS, ..Leg::leap(Step::flat(0, 1)) };
        assert_eq!(lines_from_a1(&[first, second]), ["b1", "b1 b2", "b1 b2 b3"]);
    }

    #[test]
    fn a_piece_can_capture_and_come_back() {
        let out = Leg {
            ends: Contents::NONE,
            continues: Contents::ENEMY,
            captures_on_the_way: true,
            ..Leg::leap(Step::flat(0, 1))
        };
        assert_eq!(lines_from_a1(&[out, Leg::leap(Step::flat(0, -1))]), ["xa2 a1"]);
    }
}
