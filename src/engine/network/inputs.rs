//! The network's inputs, made from whatever state a game has. Each is on or off, and few are on.

use std::ops::Range;

use super::hanging::Hanging;
use super::pairs::Pairs;
use crate::engine::evaluate::{Evaluator, Guesses};
use crate::engine::shortcuts::Shortcuts;
use crate::game::Class;
use crate::kernel::{
    Board, Fault, Kind, Occupant, Position, Result, Rules, Side, Sided, Slot, plane,
};
use crate::notation::declared;

/// A game that would have more shares inputs among neighbouring cells.
const MAX_INPUTS: usize = 20_000;
/// A number turns on one input for each of these that it reaches. So 15 turns on the first thirteen.
const STEPS: [u32; 24] =
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 20, 24, 32, 48, 64, 96, 128, 256, 512, 1024];
/// The index of each plane that holds an owner's pieces is below this.
const OWNERS: usize = plane::NEUTRAL + 1;

pub type Input = u16;

/// The files, ranks and layers of the cells that have inputs.
pub type Grid = [u8; 3];

pub struct Inputs {
    pub blocks: Vec<Block>,
    pub grid: Grid,
    pub pairs: Pairs,
    /// By owner and kind: the first input of the pieces on top, and of those that are stowed.
    pieces: [[Input; Kind::COUNT]; OWNERS],
    stowed: [[Input; Kind::COUNT]; OWNERS],
    /// Each plane of a mark, with its first input by the owner of the piece on the square.
    pub(super) marks: Vec<(usize, [Input; OWNERS])>,
    pub(super) counters: Vec<Counter>,
    pub(super) hanging: Vec<Hanging>,
}

/// Inputs that stand for the same thing on each cell, or in each amount.
pub struct Block {
    /// Such as `piece N` or `hand P`. It tells the block in a file, and after an edit to the rules.
    pub name: String,
    pub owner: Option<Side>,
    pub sort: Sort,
    pub inputs: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    /// One input that is always on.
    Bias,
    Piece(Kind),
    Mark,
    /// A hole, or a square with buried pieces.
    Obstacle,
    /// Buried, carried by a friend, and carried by an enemy. Each piece turns its input on once more.
    Stowed(Kind),
    Hand(Kind),
    Number,
}

/// How far a number has gone from its start, in one direction.
pub(super) struct Counter {
    source: Source,
    start: i32,
    direction: i64,
    pub steps: Steps,
}

/// The inputs for one number, by the first of them. See [`STEPS`].
#[derive(Clone, Copy)]
pub(super) struct Steps(Input);

#[derive(Clone, Copy)]
enum Source {
    Variable(Sided, Side),
    Phase,
    ActionsLeft,
}

impl Block {
    pub fn is_by_cell(&self) -> bool {
        matches!(self.sort, Sort::Piece(_) | Sort::Mark | Sort::Obstacle)
    }
}

impl Inputs {
    /// The input of [`Sort::Bias`].
    pub const BIAS: Input = 0;

    pub fn new(evaluator: &Evaluator) -> Result<Self> {
        let (rules, has_quiescence) = (&evaluator.rules, Shortcuts::of(evaluator).quiescence);
        let mut grid = rules.board().size;
        loop {
            let mut inputs = Self::on(rules, grid);
            if !has_quiescence {
                rules.board().sides().iter().for_each(|side| inputs.add_hanging(side));
            }
            if inputs.len() <= MAX_INPUTS {
                return Ok(Self {
                    pairs: Pairs::new(rules.board(), &inputs.blocks, grid),
                    ..inputs
                });
            }
            let longest = grid.iter_mut().max().filter(|length| **length > 1);
            let longest =
                longest.ok_or_else(|| Fault::new("this game has too many variables to learn"))?;
            *longest = longest.div_ceil(2);
        }
    }

    fn on(rules: &Rules, grid: Grid) -> Self {
        let mut all = Self {
            blocks: Vec::new(),
            grid,
            pairs: Pairs::default(),
            pieces: [[0; _]; _],
            stowed: [[0; _]; _],
            marks: Vec::new(),
            counters: Vec::new(),
            hanging: Vec::new(),
        };
        all.add("bias".into(), None, Sort::Bias);
        for owner in rules.board().sides().iter().map(Some).chain([None]) {
            let index = owner.map_or(plane::NEUTRAL, Side::index);
            for kind in rules.pieces().iter().map(|it| it.kind) {
                all.pieces[index][kind.index()] =
                    all.add(format!("piece {kind}"), owner, Sort::Piece(kind));
                all.stowed[index][kind.index()] =
                    all.add(format!("stowed {kind}"), owner, Sort::Stowed(kind));
                if let (Some(side), Some(hand)) = (owner, rules.schema().hand(kind)) {
                    let steps = Steps(all.add(format!("hand {kind}"), owner, Sort::Hand(kind)));
                    let source = Source::Variable(hand, side);
                    all.counters.push(Counter { source, start: 0, direction: 1, steps });
                }
            }
        }
        for (name, plane) in [("holes", plane::HOLES), ("covered", plane::COVERED)] {
            let first = all.add(name.into(), None, Sort::Obstacle);
            all.marks.push((plane, [first; OWNERS]));
        }
        for (name, source, start) in
            [("phase", Source::Phase, 0), ("actions left", Source::ActionsLeft, 1)]
        {
            let steps = all.add_number(name.into(), None);
            all.counters.push(Counter { source, start, direction: 1, steps });
        }
        all.add_fields(rules);
        all
    }

    fn add_fields(&mut self, rules: &Rules) {
        let (board, schema) = (rules.board(), rules.schema());
        for (field, slot) in schema.fields() {
            let name = &field.name;
            let owners =
                board.owners(field.per_side).iter().map(|it| (it, field.per_side.then_some(it)));
            match (slot, field.class) {
                // The search itself allows for the count of quiet moves.
                (Slot::Variable(variable), _) if Some(variable) == declared::clock(schema) => {}
                (Slot::Variable(variable), Class::Variable { start }) => {
                    for ((side, owner), (number, place)) in owners.flat_map(|owner| {
                        variable.places().enumerate().map(move |place| (owner, place))
                    }) {
                        for (word, direction) in [("up", 1), ("down", -1)] {
                            let steps =
                                self.add_number(format!("variable {name} {number} {word}"), owner);
                            let source = Source::Variable(place, side);
                            self.counters.push(Counter { source, start, direction, steps });
                        }
                    }
                }
                (Slot::Variable(_), _) => {}
                (Slot::SquareMark(mark), _) => owners.for_each(|(side, owner)| {
                    self.add_square_mark(format!("mark {name}"), owner, mark.index(side))
                }),
                (Slot::Link(link), _) => {
                    self.add_square_mark(format!("link {name}"), None, link.plane.into())
                }
                (Slot::PieceMark(bits), _) => {
                    for (bit, plane) in schema.planes_of(bits).enumerate() {
                        let mut add =
                            |owner| self.add(format!("mark {name} {bit}"), owner, Sort::Mark);
                        let mut firsts = [add(None); OWNERS];
                        board.sides().iter().for_each(|it| firsts[it.index()] = add(Some(it)));
                        self.marks.push((plane, firsts));
                    }
                }
            }
        }
    }

    fn add_square_mark(&mut self, name: String, owner: Option<Side>, plane: usize) {
        let first = self.add(name, owner, Sort::Mark);
        self.marks.push((plane, [first; OWNERS]));
    }

    fn add_hanging(&mut self, side: Side) {
        let cells = self.add("hanging".into(), Some(side), Sort::Mark);
        let number = self.add_number("number hanging".into(), Some(side));
        self.hanging.push(Hanging { side, cells, number });
    }

    fn add_number(&mut self, name: String, owner: Option<Side>) -> Steps {
        Steps(self.add(name, owner, Sort::Number))
    }

    /// Adds a block, and gives its first input.
    fn add(&mut self, name: String, owner: Option<Side>, sort: Sort) -> Input {
        let first = self.len();
        self.blocks.push(Block { name, owner, sort, inputs: first..first + sort.len(self.grid) });
        first as Input
    }

    pub fn len(&self) -> usize {
        self.blocks.last().map_or(0, |block| block.inputs.end)
    }

    /// By square: its cell. On a board that has grown, a square has the cell of its like on the first.
    pub fn cells(&self, board: &Board) -> Vec<Input> {
        let cell = |square| {
            let at = board.cell(square).address;
            rescaled([at.file, at.rank, at.layer], board.size, self.grid) as Input
        };
        board.squares().map(cell).collect()
    }

    /// Visits all the inputs that are on. `cells` are those of the position's board.
    pub fn each(&self, position: &Position, cells: &[Input], mut visit: impl FnMut(Input)) {
        visit(Self::BIAS);
        for square in position.members(plane::OCCUPIED) {
            let first = self.piece(position.occupant(square));
            first.into_iter().for_each(|first| visit(first + cells[square.index()]));
        }
        for (plane, firsts) in &self.marks {
            for square in position.members(*plane) {
                visit(firsts[Self::owner(position.occupant(square))] + cells[square.index()]);
            }
        }
        for counter in &self.counters {
            counter.steps.reached(counter.value(position)).for_each(&mut visit);
        }
        for hanging in &self.hanging {
            let squares = hanging.squares(position);
            squares.iter().for_each(|square| visit(hanging.cells + cells[square.index()]));
            hanging.number.reached(squares.len() as i64).for_each(&mut visit);
        }
        self.each_stowed(position, visit);
    }

    /// The first input of a piece on top.
    #[inline(always)]
    pub(super) fn piece(&self, occupant: Occupant) -> Option<Input> {
        occupant.is_piece().then(|| self.pieces[occupant.owner()][occupant.kind().index()])
    }

    /// An empty square counts as a neutral piece's.
    #[inline(always)]
    pub(super) fn owner(occupant: Occupant) -> usize {
        occupant.owner().min(plane::NEUTRAL)
    }

    #[inline(always)]
    pub(super) fn each_stowed(&self, position: &Position, mut visit: impl FnMut(Input)) {
        position.each_stowed(|piece, carrier| {
            let how = carrier.map_or(0, |owner| if owner == piece.side { 1 } else { 2 });
            visit(
                self.stowed[piece.side.map_or(plane::NEUTRAL, Side::index)][piece.kind.index()]
                    + how,
            );
        });
    }

    /// For each input of a block: the points that it is guessed to be worth to the block's owner.
    pub(super) fn guess(&self, block: &Block, guesses: &Guesses) -> Vec<i32> {
        let mut points = vec![0; block.inputs.len()];
        match (block.sort, block.owner) {
            (Sort::Piece(kind), Some(side)) => {
                for (square, cell) in guesses.board.squares().zip(self.cells(&guesses.board)) {
                    points[usize::from(cell)] = guesses.worth(side, kind, square);
                }
            }
            (Sort::Stowed(kind), Some(_)) => {
                points =
                    [None, Some(true), Some(false)].map(|how| guesses.stowed(kind, how)).into();
            }
            // A hand of more than twelve is a stock, in which one more hardly matters.
            (Sort::Hand(kind), Some(_)) => points[..12].fill(guesses.in_hand(kind)),
            _ => {}
        }
        points
    }
}

impl Sort {
    pub(super) fn len(self, grid: Grid) -> usize {
        match self {
            Self::Bias => 1,
            Self::Piece(_) | Self::Mark | Self::Obstacle => {
                grid.into_iter().map(usize::from).product()
            }
            Self::Stowed(_) => 3,
            Self::Hand(_) | Self::Number => STEPS.len(),
        }
    }
}

impl Counter {
    #[inline(always)]
    pub fn value(&self, position: &Position) -> i64 {
        let value = match self.source {
            Source::Variable(variable, side) => position.value(variable, side),
            Source::Phase => position.flow().phase.into(),
            Source::ActionsLeft => position.flow().left.into(),
        };
        (i64::from(value) - i64::from(self.start)) * self.direction
    }
}

impl Steps {
    /// The inputs that a number turns on.
    #[inline]
    pub fn reached(self, number: i64) -> Range<Input> {
        self.0..self.0 + STEPS.iter().take_while(|&&it| i64::from(it) <= number).count() as Input
    }

    /// The inputs that go off when a number changes, and those that come on.
    #[inline]
    pub fn change(self, old: i64, new: i64) -> [Range<Input>; 2] {
        let [old, new] = [old, new].map(|it| self.reached(it).end);
        [new..old, old..new]
    }
}

/// The file, the rank and the layer of a cell of a grid.
pub fn coordinates(cell: usize, [files, ranks, _]: Grid) -> [u8; 3] {
    let (files, ranks) = (usize::from(files), usize::from(ranks));
    [cell % files, cell / files % ranks, cell / files / ranks].map(|it| it as u8)
}

/// The cell of the grid `to` that lies where some coordinates do in the grid `from`.
pub(super) fn rescaled(at: [u8; 3], from: Grid, to: Grid) -> usize {
    let [file, rank, layer] = [0, 1, 2].map(|axis| {
        let [at, from, to] = [at, from, to].map(|it| usize::from(it[axis]));
        ((2 * at + 1) * to / (2 * from)).min(to - 1)
    });
    (layer * usize::from(to[1]) + rank) * usize::from(to[0]) + file
}
