//! What the rules come to on a board of one size. Each table is built when it is first needed.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::action::CompiledAction;
use super::attack_table::AttackTable;
use super::legality::Legality;
use super::lines::too_many_moves;
use super::move_table::Moves;
use super::rulebook::Rules;
use crate::kernel::board::{Board, Shape, Side, Square, Squares, Step};
use crate::kernel::fault::Result;
use crate::kernel::state::{Action, Kind};

/// The memory that the tables of one board may take.
const MAX_BYTES: usize = 200 << 20;

pub struct Tables {
    pub board: Board,
    cells: usize,
    /// Every square of the board.
    pub all: Squares,
    /// The squares of the a-file, for a board that fits in one word.
    first_file: u64,
    /// The squares of each of the rules' shapes, for each side.
    pub shapes: Vec<BySide<Squares>>,
    /// Where each army has its pieces at the start.
    pub homes: BySide<Vec<(Square, Kind)>>,
    /// For each of the rules' gaits of leaps, where it leads from each square.
    leaps: Vec<BySide<OnceLock<Vec<Squares>>>>,
    /// The shared move table: for each kind, the moves from each square.
    by_kind: BySide<Vec<OnceLock<Moves>>>,
    /// For each action rule that is not in it, the moves from each square.
    by_rule: Vec<BySide<OnceLock<Vec<OnceLock<Moves>>>>>,
    /// For each square, each side's attacks on it.
    attacks: Vec<BySide<OnceLock<AttackTable>>>,
    bytes: AtomicUsize,
}

type BySide<T> = [T; Side::ALL.len()];

/// A table for each side that the game has.
fn by_side<T: Default>(board: &Board, build: impl Fn(Side) -> T) -> BySide<T> {
    Side::ALL.map(|side| if board.sides().contains(side) { build(side) } else { T::default() })
}

fn unbuilt<T: Default>(count: usize) -> Vec<T> {
    (0..count).map(|_| T::default()).collect()
}

impl Tables {
    pub fn new(rules: &Rules, board: Board) -> Self {
        let squares_in = |shape: &Shape| {
            by_side(&board, |side| {
                board.squares().filter(|&it| shape.contains(&board, side, it)).collect()
            })
        };
        let first_file = (0..board.cells().min(64)).step_by(board.files().into());
        Self {
            board,
            cells: board.cells(),
            all: board.squares().collect(),
            first_file: first_file.map(|square| 1 << square).sum(),
            shapes: rules.fixed.shapes.iter().map(squares_in).collect(),
            homes: by_side(&board, |side| rules.army(side).placed(&board, side).collect()),
            leaps: unbuilt(rules.fixed.leaps.len()),
            by_kind: by_side(&board, |_| unbuilt(rules.schema().kinds.len() * board.cells())),
            by_rule: unbuilt(rules.sorted.actions.len()),
            attacks: unbuilt(board.cells()),
            bytes: AtomicUsize::new(0),
        }
    }

    /// Gives the moves that the shared table has for a side's piece on a square.
    #[inline(always)]
    pub fn moves_by_kind<'t>(
        &'t self,
        rules: &'t Rules,
        side: Side,
    ) -> impl Fn(Kind, Square) -> Result<&'t Moves> {
        let (table, schema, cells) = (&self.by_kind[side.index()][..], rules.schema(), self.cells);
        move |kind, from| {
            let entry = &table[schema.order(kind) * cells + from.index()];
            entry.get().map_or_else(|| self.build_for_kind(entry, rules, side, kind, from), Ok)
        }
    }

    #[cold]
    #[inline(never)]
    fn build_for_kind<'t>(
        &self,
        entry: &'t OnceLock<Moves>,
        rules: &Rules,
        side: Side,
        kind: Kind,
        from: Square,
    ) -> Result<&'t Moves> {
        let applies = |&index: &usize| {
            let CompiledAction { in_move_table, action_rule, .. } = &rules.sorted.actions[index];
            *in_move_table
                && action_rule.pieces.contains(kind)
                && action_rule.from.decide(&self.board, side, from) == Some(true)
        };
        let starts = (0..rules.sorted.actions.len())
            .filter(applies)
            .map(|index| Action::new(index, side, kind, from));
        let moves = Moves::new(rules, &self.board, from, starts, |action| {
            Legality::of(rules, &self.board, action)
        })?;
        self.keep(entry, moves.bytes(), moves)
    }

    /// The moves of one action rule's gait. They leave the kind of the piece open.
    #[inline]
    pub fn moves_of_rule(
        &self,
        rules: &Rules,
        side: Side,
        action_rule: usize,
        from: Square,
    ) -> Result<&Moves> {
        let table = self.by_rule[action_rule][side.index()].get_or_init(|| unbuilt(self.cells));
        let (entry, start) =
            (&table[from.index()], Action::new(action_rule, side, Kind::NONE, from));
        entry.get().map_or_else(|| self.build_for_rule(entry, rules, start), Ok)
    }

    #[cold]
    #[inline(never)]
    fn build_for_rule<'t>(
        &self,
        entry: &'t OnceLock<Moves>,
        rules: &Rules,
        start: Action,
    ) -> Result<&'t Moves> {
        let moves = Moves::new(rules, &self.board, start.from, std::iter::once(start), |_| {
            Legality::Candidate
        })?;
        self.keep(entry, moves.bytes(), moves)
    }

    pub fn leaps(&self, rules: &Rules, side: Side, index: usize) -> Result<&Vec<Squares>> {
        let entry = &self.leaps[index][side.index()];
        let steps = || rules.fixed.leaps[index].legs().map(|leg| self.board.turned(leg.step, side));
        let targets =
            |from| steps().filter_map(|step| self.board.line(from, step).next()).collect();
        let build = || {
            self.keep(
                entry,
                self.cells * size_of::<Squares>(),
                self.board.indices().map(targets).collect(),
            )
        };
        entry.get().map_or_else(build, Ok)
    }

    #[inline]
    pub fn attacks(&self, rules: &Rules, attacker: Side, target: Square) -> Result<&AttackTable> {
        let entry = &self.attacks[target.index()][attacker.index()];
        entry.get().map_or_else(|| self.build_attacks(entry, rules, attacker, target), Ok)
    }

    #[cold]
    #[inline(never)]
    fn build_attacks<'t>(
        &self,
        entry: &'t OnceLock<AttackTable>,
        rules: &Rules,
        attacker: Side,
        target: Square,
    ) -> Result<&'t AttackTable> {
        let table = AttackTable::new(rules, &self.board, attacker, target)?;
        self.keep(entry, table.bytes(), table)
    }

    fn keep<'t, T>(&self, entry: &'t OnceLock<T>, bytes: usize, table: T) -> Result<&'t T> {
        if self.bytes.fetch_add(bytes, Ordering::Relaxed) > MAX_BYTES {
            return Err(too_many_moves());
        }
        Ok(entry.get_or_init(|| table))
    }

    /// Moves each square of a set by a step. See [`Board::steps_by_shifting`].
    #[inline]
    pub fn shift_word(&self, word: u64, step: Step) -> u64 {
        let (files, across) = (i32::from(self.board.files()), i32::from(step.files));
        if step.layers != 0 || across.abs() >= files {
            return 0;
        }
        let staying_on = ((1 << (files - across.abs())) - 1) << (-across).max(0);
        let (word, by) =
            (word & (self.first_file * staying_on), across + i32::from(step.ranks) * files);
        let shifted = if by < 0 {
            word.unbounded_shr(by.unsigned_abs())
        } else {
            word.unbounded_shl(by.unsigned_abs())
        };
        shifted & self.all.word(0)
    }
}
