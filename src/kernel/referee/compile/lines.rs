//! Lays a gait out on the board, from one square and for any position.
//!
//! Both the move tables and the attack tables are built from these lines.

use smallvec::{SmallVec, smallvec};

use crate::fault::{Fault, Result};
use crate::kernel::board::{Bitboard, Board, Pose, Side, Square, Squares};
use crate::kernel::referee::rules::{Leg, Path, Region};
use crate::kernel::state::{Contents, Occupancy};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gate {
    pub at: Square,
    pub holds: Contents,
    /// Whether the piece that stands there is captured.
    pub captures: bool,
}

/// Some gates, as sets.
pub struct Barrier<const N: usize> {
    /// The squares that have to be empty, and those that may not be.
    pub(super) empty: Bitboard<N>,
    pub(super) filled: Bitboard<N>,
    /// The gates that capture, or that ask whose piece is there.
    pub particular: Box<[Gate]>,
}

impl<const N: usize> Barrier<N> {
    pub fn new(gates: &[Gate]) -> Self {
        let squares =
            |test: fn(&&Gate) -> bool| gates.iter().filter(test).map(|it| it.at).collect();
        let is_particular =
            |it: &Gate| it.captures || ![Contents::EMPTY, Contents::OCCUPIED].contains(&it.holds);
        Self {
            empty: squares(|it| it.holds == Contents::EMPTY),
            filled: squares(|it| !it.holds.intersects(Contents::EMPTY)),
            particular: gates.iter().copied().filter(is_particular).collect(),
        }
    }

    /// Whether it only asks for empty squares, as a leap or a ride does.
    pub fn is_ride(&self) -> bool {
        self.filled.is_empty() && self.particular.is_empty()
    }

    /// Whether the right squares are empty. Unless it has particular gates, it is then open.
    #[inline(always)]
    pub fn fits(&self, empty: Bitboard<N>) -> bool {
        ((self.empty - empty) | (self.filled & empty)).is_empty()
    }

    #[inline(always)]
    pub fn admits(&self, occupancy: &Occupancy<N>) -> bool {
        self.particular.iter().all(|gate| gate.holds.intersects(occupancy.at(gate.at)))
    }

    /// The gates that are closed, and those that an arriving enemy would close.
    #[inline(always)]
    pub fn closed(&self, occupancy: &Occupancy<N>) -> [Bitboard<N>; 2] {
        let mut closed = (self.empty - occupancy.empty) | (self.filled & occupancy.empty);
        let mut blockable = self.empty;
        for gate in &self.particular {
            closed.extend((!gate.holds.intersects(occupancy.at(gate.at))).then_some(gate.at));
            blockable.extend((!gate.holds.intersects(Contents::ENEMY)).then_some(gate.at));
        }
        [closed, blockable]
    }
}

impl Line {
    /// Every line of some paths, for a piece on `from` that faces as this side does.
    pub fn all(board: &Board, facing: Side, from: Square, paths: &[Path]) -> Result<Vec<Self>> {
        Self::traced(board, |tracer| tracer.trace(board.turned(facing, from), paths))
    }

    pub(super) fn traced(
        board: &Board,
        trace: impl FnOnce(&mut Tracer<'_>) -> Result<()>,
    ) -> Result<Vec<Self>> {
        let mut lines = Vec::new();
        let mut keep =
            |gates: &[Gate], to, ends| lines.push(Self { gates: gates.into(), to, ends });
        trace(&mut Tracer::new(board, &|_| true, &mut keep))?;
        Ok(lines)
    }

    /// The squares on which it captures before it gets to its end.
    pub fn captures(&self) -> impl Iterator<Item = Square> {
        self.gates.iter().filter(|gate| gate.captures).map(|gate| gate.at)
    }
}

/// Follows paths over the board, and reports each line.
pub struct Tracer<'a> {
    board: &'a Board,
    /// It goes no further than a gate that is not open. For a table, every gate is.
    is_open: &'a dyn Fn(Gate) -> bool,
    /// Takes the parts of a [`Line`].
    report: &'a mut dyn FnMut(&[Gate], Square, Contents),
    from: Square,
    /// The way so far.
    gates: SmallVec<[Gate; 16]>,
    /// The squares on all the lines so far.
    pub size: usize,
}

impl<'a> Tracer<'a> {
    pub fn new(
        board: &'a Board,
        is_open: &'a dyn Fn(Gate) -> bool,
        report: &'a mut dyn FnMut(&[Gate], Square, Contents),
    ) -> Self {
        Self { board, is_open, report, from: Square::NONE, gates: SmallVec::new(), size: 0 }
    }

    /// Follows the lines along which a region such as `Ray` leads from a square.
    pub fn trace_region(&mut self, region: &Region, side: Side, from: Square) -> Result<()> {
        match region {
            &Region::Ray(_, step) => {
                let legs = vec![Leg { max: Leg::ENDLESS, ..Leg::leap(step) }];
                self.trace(self.board.mirrored(side, from), &[Path { legs }])
            }
            Region::Reach(_, gait) | Region::Flood(_, gait) => {
                self.trace(self.board.turned(side, from), &gait.paths)
            }
            _ => Ok(()),
        }
    }

    fn trace(&mut self, start: Pose, paths: &[Path]) -> Result<()> {
        self.from = start.square;
        paths.iter().try_for_each(|path| self.follow(path, 0, start))
    }

    /// Follows a path from the leg with this index on.
    fn follow(&mut self, path: &Path, index: usize, start: Pose) -> Result<()> {
        let Some(leg) = path.legs.get(index) else { return Ok(()) };
        let (board, mut line) = (self.board, self.board.line(start, leg.step));
        // The number of gates before each repeat, to go back to for the other branch of a fork.
        let mut before: SmallVec<[usize; 16]> = smallvec![self.gates.len()];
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
            if repeats >= leg.max.into() || !self.require(square, Contents::EMPTY, false) {
                line.block();
            }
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
            return holds.intersects(Contents::EMPTY);
        }
        let gate = (holds != Contents::ANY).then_some(Gate { at, holds, captures });
        self.gates.extend(gate);
        gate.is_none_or(self.is_open)
    }

    fn end(&mut self, to: Square, mut ends: Contents) {
        if self.has_emptied(to) {
            ends = if ends.intersects(Contents::EMPTY) { Contents::ANY } else { Contents::NONE };
        }
        if ends != Contents::NONE {
            (self.report)(&self.gates, to, ends);
        }
    }
}

/// Walks a path backwards from the target, to rule out most squares before their lines are laid out.
pub fn possible_origins(board: &Board, attacker: Side, path: &Path, target: Square) -> Squares {
    path.legs.iter().rev().fold(Squares::EMPTY, |mut ends, leg| {
        if leg.ends.intersects(Contents::ENEMY) || leg.captures_on_the_way {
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
