//! What the rules come to on a board of one size. Each table is built when it is first needed.

use std::any::Any;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::attack_table::AttackTable;
use super::lines::{Line, too_many_moves};
use super::move_table::Moves;
use super::program::Program;
use super::relation::Relation;
use super::rulebook::Rules;
use super::schedule::PieceTable;
use crate::fault::Result;
use crate::kernel::board::{Bitboard, Board, Side, Square, Squares, width};
use crate::kernel::effort;
use crate::kernel::referee::movegen::{Context, Position};
use crate::kernel::state::{Action, Kind};

/// The memory that the tables of one board may take.
const MAX_BYTES: usize = 200 << 20;
/// On a larger board, a table of the squares between each two would take more memory than it saves time.
const MAX_CELLS_FOR_COURSES: usize = 256;

pub struct Tables {
    pub board: Board,
    /// Every square of the board.
    pub all: Squares,
    /// The [homes](super::Vocabulary::homes) of each kind, by its order.
    homes: Vec<BySide<Squares>>,
    /// These two are numbered as [`Folded`](super::fold::Folded) has them.
    fixed: Vec<BySide<Squares>>,
    relations: Vec<BySide<Arc<Relation>>>,
    /// For each square, what lies between it and each other, and what lies beyond each other.
    courses: Vec<[OnceLock<Relation>; 2]>,
    /// All but the one of the board's [`width`] are empty.
    by_width: (GaitTables<1>, GaitTables<2>, GaitTables<4>, GaitTables<8>, GaitTables<16>),
    bytes: AtomicUsize,
}

#[derive(Default)]
struct GaitTables<const N: usize> {
    /// For each action rule.
    moves: Vec<BySide<MoveTable<N>>>,
    /// For each of the [rides](super::fold::Folded::rides).
    ridden: Vec<BySide<MoveTable<N>>>,
    programs: Vec<BySide<Program<N>>>,
    /// For each phase.
    schedules: Vec<BySide<Vec<PieceTable<N>>>>,
    /// For each square, each side's attacks on it.
    attacks: Vec<BySide<AttackTable<N>>>,
}

type BySide<T> = [OnceLock<T>; Side::ALL.len()];
/// The moves from each square.
pub type MoveTable<const N: usize> = Arc<[OnceLock<Box<Moves<N>>>]>;

fn unbuilt<T: Default>(count: usize) -> Vec<T> {
    (0..count).map(|_| T::default()).collect()
}

#[inline(always)]
fn built<T>(entry: &OnceLock<T>, build: impl Fn() -> Result<T> + Copy) -> Result<&T> {
    #[cold]
    #[inline(never)]
    fn fill<T>(entry: &OnceLock<T>, build: impl Fn() -> Result<T> + Copy) -> Result<()> {
        build().map(|table| _ = entry.set(table))
    }
    loop {
        match entry.get() {
            Some(table) => return Ok(table),
            None => fill(entry, build)?,
        }
    }
}

impl<const N: usize> GaitTables<N> {
    fn new(rules: &Rules, board: Board) -> Self {
        if width(&board) != N {
            return Self::default();
        }
        Self {
            moves: unbuilt(rules.sorted.actions.len()),
            ridden: unbuilt(rules.folded.rides.len()),
            programs: unbuilt(rules.folded.programs.len()),
            schedules: unbuilt(rules.phases().len()),
            attacks: unbuilt(board.cells()),
        }
    }
}

impl Tables {
    pub fn new(rules: &Rules, board: Board) -> Self {
        Self {
            board,
            all: board.squares().collect(),
            homes: unbuilt(rules.schema().kinds.len()),
            fixed: unbuilt(rules.folded.fixed.len()),
            relations: unbuilt(2 * rules.folded.maps.len()),
            by_width: (
                GaitTables::new(rules, board),
                GaitTables::new(rules, board),
                GaitTables::new(rules, board),
                GaitTables::new(rules, board),
                GaitTables::new(rules, board),
            ),
            courses: unbuilt(board.cells()),
            bytes: AtomicUsize::new(0),
        }
    }

    pub(super) fn reserve(&self, bytes: usize) -> Result<()> {
        let is_over = self.bytes.fetch_add(bytes, Ordering::Relaxed) > MAX_BYTES;
        if is_over { Err(too_many_moves()) } else { Ok(()) }
    }

    /// `image` gives the squares that one square leads to.
    fn relation(
        &self,
        is_inverse: bool,
        image: impl Fn(Square) -> Result<Squares>,
    ) -> Result<Relation> {
        self.reserve(self.board.cells() * width(&self.board) * size_of::<u64>())?;
        let images = self.board.squares().map(|from| Ok((from, image(from)?)));
        let pairs = images.collect::<Result<Vec<_>>>()?.into_iter().flat_map(|(from, image)| {
            image.iter().map(move |to| if is_inverse { (to, from) } else { (from, to) })
        });
        Ok(Relation::new(&self.board, &pairs.collect::<Vec<_>>()))
    }

    /// Both the choice and the downcast are settled at compile time.
    #[inline(always)]
    fn gaits<const N: usize>(&self) -> &GaitTables<N> {
        let all = &self.by_width;
        let tables: &dyn Any =
            [&all.0 as &dyn Any, &all.1, &all.2, &all.3, &all.4][N.ilog2() as usize];
        tables.downcast_ref().expect("a width is a power of two")
    }

    fn moves<const N: usize>(&self, from: Square, lines: &[Line]) -> Result<Box<Moves<N>>> {
        let moves = Moves::new(from, lines)?;
        self.reserve(moves.bytes()).map(|()| moves.into())
    }

    fn move_table<const N: usize>(&self) -> Result<MoveTable<N>> {
        let table: MoveTable<N> = unbuilt(self.board.cells()).into();
        self.reserve(size_of_val(&*table)).map(|()| table)
    }
}

/// Each table is filled by asking about single squares in the slow way.
impl<'a> Context<'a> {
    #[inline(always)]
    fn tables(&self) -> &'a Tables {
        &self.position.tables
    }

    /// Those of some squares that are in the region with this [`Program`].
    #[inline(never)]
    pub(in crate::kernel) fn run<const N: usize>(
        &self,
        index: usize,
        squares: Bitboard<N>,
    ) -> Result<Bitboard<N>> {
        let program = built(&self.tables().gaits().programs[index][self.side.index()], move || {
            let mut program = Program::default();
            program.add(&self.position.rules.folded.programs[index], 0, self).map(|()| program)
        });
        program?.run(self, squares)
    }

    pub(in crate::kernel) fn fixed(&self, index: usize) -> Result<&'a Squares> {
        built(&self.tables().fixed[index][self.side.index()], move || {
            self.position.rules.folded.fixed[index].squares(self)
        })
    }

    #[inline(always)]
    pub(in crate::kernel) fn relation(&self, index: usize) -> Result<&'a Arc<Relation>> {
        built(&self.tables().relations[index][self.side.index()], move || {
            let map = &self.position.rules.folded.maps[index / 2];
            self.tables()
                .relation(index % 2 == 1, |it| self.image(map, Bitboard::of(it)))
                .map(Arc::new)
        })
    }

    pub(in crate::kernel) fn ridden<const N: usize>(
        &self,
        index: usize,
        starts: Bitboard<N>,
    ) -> Result<Bitboard<N>> {
        let (tables, ride) = (self.tables(), &self.position.rules.folded.rides[index]);
        let table =
            built(&tables.gaits().ridden[index][self.side.index()], || tables.move_table())?;
        let (occupancy, mut reached) = (self.position.occupancy(self.side), Bitboard::EMPTY);
        for from in starts.iter() {
            let lines = || Line::traced(&tables.board, |it| it.trace_region(ride, self.side, from));
            let moves = built(&table[from.index()], || tables.moves(from, &lines()?))?;
            let reach = moves.reach(&occupancy, |landing| reached.insert(landing.to));
            reached = reached | reach.among(occupancy.empty, Bitboard::FULL - occupancy.empty);
        }
        Ok(reached)
    }

    /// The squares strictly between two, or else the next one beyond the second, if they lie on a line.
    pub(in crate::kernel) fn course<const N: usize>(
        &self,
        from: Square,
        to: Square,
        is_beyond: bool,
    ) -> Result<Bitboard<N>> {
        let (tables, board) = (self.tables(), self.position.board());
        let walk = |to| -> Result<Squares> {
            effort::spend(board.cells() / 8)?;
            Ok(if is_beyond {
                board.beyond(from, to).collect()
            } else {
                board.between(from, to).collect()
            })
        };
        if board.cells() > MAX_CELLS_FOR_COURSES {
            return Ok(walk(to)?.resized());
        }
        let row = &tables.courses[from.index()][usize::from(is_beyond)];
        Ok(built(row, || tables.relation(false, walk))?.image(to))
    }

    /// The moves of an action rule, for pieces that face as this side does.
    #[inline]
    pub(in crate::kernel) fn move_table<const N: usize>(
        &self,
        rule: usize,
        facing: Side,
    ) -> Result<&'a MoveTable<N>> {
        built(&self.tables().gaits().moves[rule][facing.index()], || self.tables().move_table())
    }

    /// One entry of such a table.
    #[inline(always)]
    pub(in crate::kernel) fn moves<'t, const N: usize>(
        &self,
        table: &'t [OnceLock<Box<Moves<N>>>],
        start: &Action,
        from: Square,
    ) -> Result<&'t Moves<N>> {
        Ok(&**built(&table[from.index()], move || self.new_moves(start, from))?)
    }

    /// The moves of an action's rule from a square, for a piece that faces as the action's side does.
    fn new_moves<const N: usize>(&self, start: &Action, from: Square) -> Result<Box<Moves<N>>> {
        let (rules, compiled) = (&self.position.rules, self.position.rules.compiled(*start));
        rules.under(compiled.rule, || {
            let lines = compiled.lines(self, start.side, from)?;
            let mut moves = self.tables().moves(from, &lines)?;
            moves.may_repeat = compiled.may_repeat(self, from, &lines)?;
            Ok(moves)
        })
    }

    #[inline(always)]
    pub(in crate::kernel) fn schedule<const N: usize>(&self) -> Result<&'a [PieceTable<N>]> {
        let phase = usize::from(self.position.flow.phase);
        Ok(built(&self.tables().gaits().schedules[phase][self.side.index()], || {
            PieceTable::all(self)
        })?)
    }
}

impl Position {
    /// Where a side's army has its pieces of a kind.
    pub(in crate::kernel) fn homes(&self, side: Side, kind: Kind) -> &Squares {
        let homes = &self.tables.homes[self.schema().order(kind)][side.index()];
        homes.get_or_init(|| (self.rules.vocabulary.homes)(self.board(), side, kind))
    }

    /// The ways in which a side could attack a square.
    #[inline(always)]
    pub fn attack_table<const N: usize>(
        &self,
        side: Side,
        target: Square,
    ) -> Result<&AttackTable<N>> {
        built(&self.tables.gaits().attacks[target.index()][side.index()], move || {
            AttackTable::new(&Context::new(self, side).without_action(), target)
        })
    }
}
