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
use crate::kernel::state::{Contents, Kind, Kinds, Occupancy};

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
    /// The plane of each kind with an attack that can be blocked, with the squares that it attacks from.
    far: Vec<(usize, Bitboard<N>)>,
    /// The squares from which the leapers attack. A piece seldom stands there, so one set does for all.
    near: Bitboard<N>,
    /// In the order of their origins.
    attacks: Vec<Attack<N>>,
    /// For each square, where its attacks start. One more entry marks the end.
    starts: Vec<u32>,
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
        position.tables.reserve(size_of_val(&*attacks) + board.cells() * size_of::<u32>())?;
        attacks.sort_by_key(|attack| attack.from);
        let (mut far, mut near) = (Vec::new(), Bitboard::EMPTY);
        for kind in position.schema().kinds.iter() {
            let own = || attacks.iter().filter(|it| it.kinds.contains(kind));
            let origins = own().map(|it| it.from).collect();
            match own().all(|it| it.barrier.is_none()) {
                true => near = near | origins,
                false => far.push((position.schema().kind_plane(kind), origins)),
            }
        }
        let start = |square| attacks.partition_point(|it| it.from.index() < square) as u32;
        let starts = (0..=board.cells()).map(start).collect();
        Ok(Self { far, near, starts, attacks })
    }

    /// The attacks of a kind from a square.
    #[inline(always)]
    pub fn from(&self, square: Square, kind: Kind) -> impl Iterator<Item = &Attack<N>> {
        let [start, end] = [0, 1].map(|next| self.starts[square.index() + next] as usize);
        self.attacks[start..end].iter().filter(move |attack| attack.kinds.contains(kind))
    }

    /// A set that holds each square from which a kind has an attack.
    #[inline(always)]
    pub fn origins(&self, position: &Position, kind: Kind) -> Bitboard<N> {
        let plane = position.schema().kind_plane(kind);
        self.far.iter().find(|it| it.0 == plane).map_or(self.near, |it| it.1)
    }

    /// A side's pieces that stand among the [origins](Self::origins) of their kind.
    #[inline(always)]
    pub fn placed(&self, position: &Position, attacker: Side) -> Bitboard<N> {
        let mut placed = self.near;
        for &(plane, origins) in &self.far {
            placed = placed | origins & position.bitboard(plane);
        }
        placed & position.bitboard(attacker.index())
    }

    /// Visits the attacks that have the right piece on their origin, be they open or not, until `visit`
    /// breaks. It also gets what the attacker would see once the pieces on `gone` had left.
    #[inline(always)]
    pub fn each<'t, B>(
        &'t self,
        position: &Position,
        (attacker, gone): (Side, &[Square]),
        mut visit: impl FnMut(&'t Attack<N>, &Occupancy<N>) -> ControlFlow<B>,
    ) -> Option<B> {
        for from in self.placed(position, attacker).iter() {
            let occupancy = position.occupancy_without(attacker, gone);
            for attack in self.from(from, position.occupant(from).kind()) {
                if (attack.marks == 0 || position.marks_at(from) & attack.marks != 0)
                    && let ControlFlow::Break(found) = visit(attack, &occupancy)
                {
                    return Some(found);
                }
            }
        }
        None
    }
}

/// The other squares that decide whether a line captures an enemy on `target`, if it ever does.
fn gates_to_capture(line: &Line, target: Square) -> Option<Vec<Gate>> {
    let end = Gate { at: line.to, holds: line.ends, captures: line.ends != Contents::ANY };
    let gates = line.gates.iter().copied().chain([end]);
    let on_target = || gates.clone().filter(|gate| gate.at == target);
    let captures = on_target().any(|gate| gate.captures)
        && on_target().all(|gate| gate.holds.has(Contents::ENEMY));
    captures.then(|| {
        gates.filter(move |gate| gate.at != target && gate.holds != Contents::ANY).collect()
    })
}
