//! The attacks on one square: the lines of the move tables, looked up from their far end.
//!
//! In chess, the table of Black's attacks on e1 has an entry for each square from which a piece could
//! capture there. That of e4 lists a rook's line and a queen's, each with the barrier "e2 and e3 are
//! empty". A cannon would have two lines from there: one with a hurdle on e2, and one with it on e3.

use std::ops::ControlFlow;

use super::lines::{Gate, Line, possible_origins};
use crate::fault::Result;
use crate::kernel::board::{Side, Square, Squares, bit_of, word_of};
use crate::kernel::referee::movegen::{Context, Position};
use crate::kernel::state::{Contents, Kind, Kinds, Occupancy};

/// One line on which a piece could capture on the table's square, at its end or on its way.
pub struct Attack {
    pub from: Square,
    pub kinds: Kinds,
    /// See [`CompiledAction::attacker_marks`](super::CompiledAction::attacker_marks).
    marks: u64,
    pub action_rule: u16,
    /// Whether it is real as soon as its barriers are open.
    pub is_unconditional: bool,
    /// Where the piece ends its move.
    pub to: Square,
    pub barriers: Box<[Barrier]>,
}

/// The gates of a line that lie in one word and need the same.
pub struct Barrier {
    pub word: usize,
    pub squares: u64,
    pub holds: Contents,
    pub captures: bool,
}

impl Barrier {
    /// Its squares that do not hold what they have to, as the attacker sees them.
    #[inline(always)]
    pub fn closed<const N: usize>(&self, occupancy: &Occupancy<N>) -> u64 {
        self.squares & !occupancy.holding(self.holds, self.word)
    }
}

impl Attack {
    #[inline(always)]
    pub fn is_open<const N: usize>(&self, occupancy: &Occupancy<N>) -> bool {
        self.barriers.iter().all(|barrier| barrier.closed(occupancy) == 0)
    }
}

pub struct AttackTable {
    /// The squares from which there is any attack.
    origins: Squares,
    /// For each square, the kinds that attack from there.
    kinds: Vec<Kinds>,
    /// In the order of their origins.
    attacks: Vec<Attack>,
    /// For each square, where its attacks start. One more entry marks the end.
    starts: Vec<u32>,
}

impl AttackTable {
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
                            barriers: barriers(gates_to_capture(line, target)?),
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
        let bytes = |attack: &Attack| size_of::<Attack>() + size_of_val(&*attack.barriers);
        position.tables.reserve(attacks.iter().map(bytes).sum())?;
        attacks.sort_by_key(|attack| attack.from);
        let (mut origins, mut kinds) = (Squares::EMPTY, vec![Kinds::NONE; board.cells()]);
        for attack in &attacks {
            origins.insert(attack.from);
            kinds[attack.from.index()] = kinds[attack.from.index()] | attack.kinds;
        }
        let start = |square| attacks.partition_point(|it| it.from.index() < square) as u32;
        let starts = (0..=board.cells()).map(start).collect();
        Ok(Self { origins, kinds, starts, attacks })
    }

    /// The attacks from a square, if any of them is one of this kind's.
    #[inline(always)]
    pub fn from(&self, square: Square, kind: Kind) -> &[Attack] {
        let index = square.index();
        match self.kinds.get(index).is_some_and(|kinds| kinds.contains(kind)) {
            true => &self.attacks[self.starts[index] as usize..self.starts[index + 1] as usize],
            false => &[],
        }
    }

    /// Visits the attacks that have the right piece on their origin, be they open or not, until `visit`
    /// breaks. It also gets what the attacker would see once the pieces on `gone` had left.
    #[inline(always)]
    pub fn each<'t, const N: usize, B>(
        &'t self,
        position: &Position,
        (attacker, gone): (Side, &[Square]),
        mut visit: impl FnMut(&'t Attack, &Occupancy<N>) -> ControlFlow<B>,
    ) -> Option<B> {
        for from in (position.bitboard::<N>(attacker.index()) & self.origins.resized()).iter() {
            let kind = position.occupant(from).kind();
            let attacks = self.from(from, kind);
            if attacks.is_empty() {
                continue;
            }
            let occupancy = position.occupancy_without(attacker, gone);
            for attack in attacks {
                if attack.kinds.contains(kind)
                    && (attack.marks == 0 || position.marks_at(from) & attack.marks != 0)
                    && let ControlFlow::Break(found) = visit(attack, &occupancy)
                {
                    return Some(found);
                }
            }
        }
        None
    }
}

fn barriers(gates: impl Iterator<Item = Gate>) -> Box<[Barrier]> {
    let mut barriers = Vec::<Barrier>::new();
    for Gate { at, holds, captures } in gates {
        let (word, squares) = (word_of(at), bit_of(at));
        match barriers
            .iter_mut()
            .find(|it| (it.word, it.holds, it.captures) == (word, holds, captures))
        {
            Some(barrier) => barrier.squares |= squares,
            None => barriers.push(Barrier { word, squares, holds, captures }),
        }
    }
    barriers.into()
}

/// The other squares that decide whether a line captures an enemy on `target`, if it ever does.
fn gates_to_capture(line: &Line, target: Square) -> Option<impl Iterator<Item = Gate>> {
    let end = Gate { at: line.to, holds: line.ends, captures: line.ends != Contents::ANY };
    // The squares nearest to the target come first, since they are the likeliest to be blocked.
    let gates = line.gates.iter().copied().chain([end]).rev();
    let on_target = || gates.clone().filter(|gate| gate.at == target);
    let captures = on_target().any(|gate| gate.captures)
        && on_target().all(|gate| gate.holds.has(Contents::ENEMY));
    captures.then(|| gates.filter(move |gate| gate.at != target && gate.holds != Contents::ANY))
}
