//! The attacks on one square: the lines of the move tables, looked up from their far end.
//!
//! In chess, the table of Black's attacks on e1 has an entry for each square from which a piece could
//! capture there. That of e4 lists a rook's line and a queen's, each with the barrier "e2 and e3 are
//! empty". A cannon would have two lines from there: one with a hurdle on e2, and one with it on e3.

use std::ops::ControlFlow;

use super::lines::{Barrier, Gate, Line, possible_origins};
use crate::fault::Result;
use crate::kernel::board::{Bitboard, Side, Square};
use crate::kernel::referee::movegen::{Context, Position};
use crate::kernel::state::{Contents, Kind, Kinds, plane};

/// One line on which a piece could capture on the table's square, at its end or on its way.
pub struct Attack<const N: usize> {
    pub from: Square,
    pub kinds: Kinds,
    /// See [`CompiledAction::attacker_marks`](super::CompiledAction::attacker_marks).
    marks: u64,
    pub action_rule: u16,
    /// Whether it is real as soon as its barrier is open.
    pub is_unconditional: bool,
    /// Where the piece ends its move.
    pub to: Square,
    pub barrier: Barrier<N>,
}

pub struct AttackTable<const N: usize> {
    /// For each kind, in the order of their planes: the squares that it attacks from.
    origins: Vec<Bitboard<N>>,
    by_origin: Vec<Option<Box<Bundle<N>>>>,
}

/// The attacks from one square.
struct Bundle<const N: usize> {
    /// The squares that each of them needs empty, so that one test passes over a rider that is blocked.
    clear: Bitboard<N>,
    /// The kinds that have any, and those with one that needs nothing more.
    kinds: Kinds,
    plain_kinds: Kinds,
    attacks: Vec<Attack<N>>,
}

impl<const N: usize> Bundle<N> {
    fn new(attacks: Vec<Attack<N>>) -> Self {
        let clear = attacks.iter().fold(Bitboard::FULL, |all, it| all & it.barrier.empty);
        let kinds = |test: &dyn Fn(&&Attack<N>) -> bool| {
            attacks.iter().filter(test).fold(Kinds::NONE, |all, it| all | it.kinds)
        };
        let plain_kinds = kinds(&|it| it.barrier.is_ride() && it.barrier.empty == clear);
        Self { clear, kinds: kinds(&|_| true), plain_kinds, attacks }
    }

    /// Whether a kind has an open attack, if the squares that all need are clear.
    #[inline(always)]
    fn is_open(&self, position: &Position, side: Side, kind: Kind, gone: Bitboard<N>) -> bool {
        self.plain_kinds.contains(kind)
            || self.kinds.contains(kind) && self.has_open(position, side, kind, gone)
    }

    #[cold]
    #[inline(never)]
    fn has_open(&self, position: &Position, side: Side, kind: Kind, gone: Bitboard<N>) -> bool {
        self.attacks.iter().any(|it| it.kinds.contains(kind) && it.is_open(position, side, gone))
    }
}

impl<const N: usize> AttackTable<N> {
    /// The attacks of the context's side.
    pub(super) fn new(context: &Context<'_>, target: Square) -> Result<Self> {
        let (position, board, mut attacks) =
            (context.position, context.position.board(), Vec::new());
        for compiled in position.rules.sorted.actions.iter().filter(|it| it.in_attack_table) {
            for path in compiled.action_rule.gait.iter().flat_map(|gait| &gait.paths) {
                for from in possible_origins(board, context.side, path, target).iter() {
                    if from == target || !compiled.may_start(context, from)? {
                        continue;
                    }
                    let lines = Line::all(board, context.side, from, std::slice::from_ref(path))?;
                    attacks.extend(compiled.aimed(context, lines)?.iter().filter_map(|line| {
                        Some(Attack {
                            from,
                            barrier: Barrier::new(&gates_to_capture(line, target)?),
                            kinds: compiled.action_rule.pieces,
                            marks: compiled.attacker_marks,
                            action_rule: compiled.index as u16,
                            is_unconditional: compiled.attacks_unconditionally,
                            to: line.to,
                        })
                    }));
                }
            }
        }
        position.tables.reserve(size_of_val(&*attacks) + board.cells() * size_of::<usize>())?;
        let of_kind = |kind| attacks.iter().filter(move |it| it.kinds.contains(kind));
        let kinds = position.schema().kinds.iter();
        let origins = kinds.map(|kind| of_kind(kind).map(|it| it.from).collect()).collect();
        let mut by_origin: Vec<_> = board.squares().map(|_| Vec::new()).collect();
        attacks.into_iter().for_each(|attack| by_origin[attack.from.index()].push(attack));
        let bundle = |attacks: Vec<_>| (!attacks.is_empty()).then(|| Bundle::new(attacks).into());
        Ok(Self { origins, by_origin: by_origin.into_iter().map(bundle).collect() })
    }

    /// The squares from which a kind has an attack, open or not.
    #[inline(always)]
    pub fn origins(&self, position: &Position, kind: Kind) -> Bitboard<N> {
        self.origins[position.schema().order(kind)]
    }

    /// A side's pieces that stand among the [origins](Self::origins) of their kind.
    #[inline(always)]
    pub fn placed(&self, position: &Position, side: Side) -> Bitboard<N> {
        let (mut placed, planes) = (Bitboard::EMPTY, position.planes().as_chunks::<N>().0);
        for (&origins, &pieces) in self.origins.iter().zip(&planes[plane::FIRST_KIND..]) {
            placed = placed | origins & Bitboard::from_words(pieces);
        }
        placed & position.bitboard(side.index())
    }

    /// The attacks of the piece on a square, open or not. It may leave out those that need more than `empty`.
    #[inline(always)]
    pub fn of_piece<'t>(
        &'t self,
        position: &Position,
        from: Square,
        empty: Bitboard<N>,
    ) -> impl Iterator<Item = &'t Attack<N>> {
        let attacks = self.bundle(from, empty).map_or(&[][..], |it| &it.attacks);
        let (kind, marks) = (position.occupant(from).kind(), position.marks_at(from));
        attacks
            .iter()
            .filter(move |it| it.kinds.contains(kind) && (it.marks == 0 || marks & it.marks != 0))
    }

    #[inline(always)]
    fn bundle(&self, from: Square, empty: Bitboard<N>) -> Option<&Bundle<N>> {
        self.by_origin[from.index()].as_deref().filter(|it| (it.clear - empty).is_empty())
    }

    /// Whether a side's piece of a kind would have an open attack from a square, once the pieces on
    /// `gone` had left. It asks about no condition and no mark.
    #[inline(always)]
    pub fn is_open_from(
        &self,
        position: &Position,
        (side, kind, from): (Side, Kind, Square),
        gone: Bitboard<N>,
    ) -> bool {
        let bundle = self.bundle(from, position.empty_without(gone));
        bundle.is_some_and(|it| it.is_open(position, side, kind, gone))
    }

    /// The pieces of a side of which that is true where they stand.
    #[inline(always)]
    pub fn attackers(&self, position: &Position, side: Side, gone: Bitboard<N>) -> Bitboard<N> {
        let (mut attackers, empty) = (Bitboard::EMPTY, position.empty_without(gone));
        for from in self.placed(position, side).iter() {
            let kind = || position.occupant(from).kind();
            if self.bundle(from, empty).is_some_and(|it| it.is_open(position, side, kind(), gone)) {
                attackers.insert(from);
            }
        }
        attackers
    }

    /// Visits the open attacks of some of those pieces, until `visit` breaks.
    #[inline(never)]
    pub fn each_open<B>(
        &self,
        position: &Position,
        (side, attackers, gone): (Side, Bitboard<N>, Bitboard<N>),
        mut visit: impl FnMut(&Attack<N>) -> ControlFlow<B>,
    ) -> Option<B> {
        let empty = position.empty_without(gone);
        let visit_piece = |from| {
            let attacks = self.of_piece(position, from, empty);
            attacks.filter(|it| it.is_open(position, side, gone)).try_for_each(&mut visit)
        };
        attackers.iter().try_for_each(visit_piece).break_value()
    }
}

impl<const N: usize> Attack<N> {
    #[inline(always)]
    fn is_open(&self, position: &Position, side: Side, gone: Bitboard<N>) -> bool {
        self.barrier.fits(position.empty_without(gone))
            && (self.barrier.particular.is_empty()
                || self.barrier.admits(&position.occupancy_without(side, gone)))
    }
}

/// The other squares that decide whether a line captures an enemy on `target`, if it ever does.
fn gates_to_capture(line: &Line, target: Square) -> Option<Vec<Gate>> {
    let end = Gate { at: line.to, holds: line.ends, captures: line.ends != Contents::ANY };
    let gates = line.gates.iter().copied().chain([end]);
    let on_target = || gates.clone().filter(|gate| gate.at == target);
    let captures = on_target().any(|gate| gate.captures)
        && on_target().all(|gate| gate.holds.intersects(Contents::ENEMY));
    captures.then(|| {
        gates.filter(move |gate| gate.at != target && gate.holds != Contents::ANY).collect()
    })
}
