//! What the rules come to on a board of one size. Each table is built when it is first needed.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::action::CompiledAction;
use super::attack_table::AttackTable;
use super::lines::{Line, too_many_moves};
use super::move_table::Moves;
use super::relation::Relation;
use super::rulebook::Rules;
use super::schedule::Schedule;
use crate::fault::Result;
use crate::kernel::board::{Bitboard, Board, Side, Square, Squares, width};
use crate::kernel::referee::movegen::Context;
use crate::kernel::state::Kind;

/// The memory that the tables of one board may take.
const MAX_BYTES: usize = 200 << 20;
/// On a larger board, a table of the squares between each two would take more memory than it saves time.
const MAX_CELLS_BETWEEN: usize = 256;

pub struct Tables {
    pub board: Board,
    /// Every square of the board.
    pub all: Squares,
    /// Where each army has its pieces at the start.
    pub homes: Vec<Vec<(Square, Kind)>>,
    /// These three are numbered as [`Folded`](super::fold::Folded) has them.
    fixed: Vec<BySide<Squares>>,
    relations: Vec<BySide<Relation>>,
    ridden: Vec<BySide<BySquare<Moves>>>,
    /// For each action rule.
    moves: Vec<BySide<BySquare<Moves>>>,
    /// For each phase.
    schedules: Vec<BySide<Schedule>>,
    /// For each square, each side's attacks on it.
    attacks: Vec<BySide<AttackTable>>,
    /// For each square, what lies between it and each other.
    between: BySquare<Relation>,
    bytes: AtomicUsize,
}

type BySide<T> = [OnceLock<T>; Side::ALL.len()];
pub type BySquare<T> = Vec<OnceLock<T>>;

fn unbuilt<T: Default>(count: usize) -> Vec<T> {
    (0..count).map(|_| T::default()).collect()
}

#[inline(always)]
pub fn built<T>(entry: &OnceLock<T>, build: impl Fn() -> Result<T>) -> Result<&T> {
    #[cold]
    #[inline(never)]
    fn fill<T>(entry: &OnceLock<T>, build: impl Fn() -> Result<T>) -> Result<()> {
        build().map(|table| _ = entry.set(table))
    }
    loop {
        match entry.get() {
            Some(table) => return Ok(table),
            None => fill(entry, &build)?,
        }
    }
}

impl Tables {
    pub fn new(rules: &Rules, board: Board) -> Self {
        let home = |side| rules.army(side).placed(&board, side).collect();
        Self {
            board,
            all: board.squares().collect(),
            homes: board.sides().iter().map(home).collect(),
            fixed: unbuilt(rules.folded.fixed.len()),
            relations: unbuilt(2 * rules.folded.maps.len()),
            ridden: unbuilt(rules.folded.rides.len()),
            moves: unbuilt(rules.sorted.actions.len()),
            schedules: unbuilt(rules.phases().len()),
            attacks: unbuilt(board.cells()),
            between: unbuilt(board.cells()),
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
        Ok(Relation::new(&self.board, pairs))
    }

    pub(super) fn moves(&self, from: Square, lines: &[Line]) -> Result<Moves> {
        const BYTES_FOR_A_LINE: usize = 40;
        self.reserve(lines.len() * BYTES_FOR_A_LINE).and_then(|()| Moves::new(from, lines))
    }

    pub(super) fn by_square<T>(&self) -> Result<BySquare<T>> {
        self.reserve(self.board.cells() * size_of::<T>()).map(|()| unbuilt(self.board.cells()))
    }
}

/// Each table is filled by asking about single squares in the slow way.
impl<'a> Context<'a> {
    #[inline(always)]
    fn tables(&self) -> &'a Tables {
        &self.position.tables
    }

    /// The squares of a fixed region, if they have been worked out and may be used.
    #[inline(always)]
    pub(in crate::kernel) fn known_fixed(&self, index: usize) -> Option<&'a Squares> {
        self.tables().fixed[index][self.side.index()].get().filter(|_| !self.is_reference)
    }

    pub(in crate::kernel) fn fixed(&self, index: usize) -> Result<&'a Squares> {
        built(&self.tables().fixed[index][self.side.index()], move || {
            self.position.rules.folded.fixed[index].squares(self)
        })
    }

    #[inline(always)]
    pub(in crate::kernel) fn mapped<const N: usize>(
        &self,
        index: usize,
        squares: Bitboard<N>,
    ) -> Result<Bitboard<N>> {
        let map = move || &self.position.rules.folded.maps[index / 2];
        if self.is_reference {
            return self.image(map(), squares);
        }
        let relation = built(&self.tables().relations[index][self.side.index()], move || {
            self.tables().relation(index % 2 == 1, |it| self.image(map(), Bitboard::of(it)))
        })?;
        Ok(relation.apply(squares))
    }

    pub(in crate::kernel) fn ridden<const N: usize>(
        &self,
        index: usize,
        starts: Bitboard<N>,
    ) -> Result<Bitboard<N>> {
        let (tables, ride) = (self.tables(), &self.position.rules.folded.rides[index]);
        if starts.is_empty() {
            return Ok(starts);
        }
        if self.is_reference {
            return self.image(ride, starts);
        }
        let table = built(&tables.ridden[index][self.side.index()], || tables.by_square())?;
        let (occupancy, mut returns) = (self.position.occupancy(self.side), Vec::new());
        let reached = starts.iter().try_fold(Bitboard::EMPTY, |all, from| {
            let lines = || Line::of_region(&tables.board, self.side, from, ride);
            let moves = built(&table[from.index()], || tables.moves(from, &lines()?))?;
            let reach = moves.reach(from, &occupancy, &mut returns);
            Result::<_>::Ok(
                all | (reach.quiet & occupancy.empty) | (reach.captures - occupancy.empty),
            )
        })?;
        Ok(reached | returns.iter().map(|landing| landing.to).collect())
    }

    /// The squares strictly between two, if they lie on a line.
    pub(in crate::kernel) fn between<const N: usize>(
        &self,
        from: Square,
        to: Square,
    ) -> Result<Bitboard<N>> {
        let tables = self.tables();
        if self.is_reference || tables.board.cells() > MAX_CELLS_BETWEEN {
            return self.walk_between(from, to);
        }
        let row = || tables.relation(false, |to| self.walk_between(from, to));
        Ok(built(&tables.between[from.index()], row)?.image(to))
    }

    /// The moves of a rule from a square, for a piece that faces as this side does.
    pub(in crate::kernel) fn moves(
        &self,
        compiled: &CompiledAction,
        facing: Side,
        from: Square,
    ) -> Result<&'a Moves> {
        let tables = self.tables();
        let table = built(&tables.moves[compiled.index][facing.index()], || tables.by_square())?;
        built(&table[from.index()], || tables.moves(from, &compiled.lines(self, facing, from)?))
    }

    #[inline(always)]
    pub(in crate::kernel) fn schedule(&self) -> Result<&'a Schedule> {
        let phase = usize::from(self.position.flow.phase);
        built(&self.tables().schedules[phase][self.side.index()], || Schedule::new(self))
    }

    /// The ways in which a side could attack a square.
    #[inline(always)]
    pub(in crate::kernel) fn attack_table(
        &self,
        side: Side,
        target: Square,
    ) -> Result<&'a AttackTable> {
        built(&self.tables().attacks[target.index()][side.index()], move || {
            AttackTable::new(&Context::new(self.position, side).without_action(), target)
        })
    }
}
