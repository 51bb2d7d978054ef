//! The attacks on one square: each place from which a piece could capture there, and by which line.

use std::ops::Range;

use super::lines::{Gate, Line};
use super::rulebook::Rules;
use crate::kernel::board::{Board, Side, Square, Squares};
use crate::kernel::effort;
use crate::kernel::fault::Result;
use crate::kernel::rules::{Path, Region};
use crate::kernel::state::{Contents, Kinds};

/// One line on which a piece could capture on the table's square, at its end or on its way.
pub struct Attack {
    pub kinds: Kinds,
    /// See [`CompiledAction::attacker_marks`].
    pub marks: u64,
    pub action_rule: u16,
    /// See [`CompiledAction::attacks_unconditionally`].
    pub is_unconditional: bool,
    /// Where the piece ends its move.
    pub to: Square,
    gates: Range<u32>,
}

pub struct AttackTable {
    /// The squares from which there is any attack, as words.
    pub origins: Vec<u64>,
    /// For each square, the kinds that attack from there.
    pub kinds: Vec<Kinds>,
    /// For each square, where its attacks start. One more entry marks the end.
    starts: Vec<u32>,
    attacks: Vec<Attack>,
    gates: Vec<Gate>,
}

impl AttackTable {
    pub(super) fn new(
        rules: &Rules,
        board: &Board,
        attacker: Side,
        target: Square,
    ) -> Result<Self> {
        let (mut found, mut gates) = (Vec::new(), Vec::new());
        let action_rules = rules.sorted.actions.iter().enumerate();
        for (index, compiled) in action_rules.filter(|(_, it)| it.in_attack_table) {
            let action_rule = &compiled.action_rule;
            let may_hold =
                |region: &Region, square| region.decide(board, attacker, square) != Some(false);
            for path in action_rule.gait.iter().flat_map(|gait| &gait.paths) {
                let origins = possible_origins(board, attacker, path, target);
                for from in origins.iter().filter(|&from| may_hold(&action_rule.from, from)) {
                    let lines = Line::all(board, attacker, from, std::slice::from_ref(path))?;
                    effort::spend(lines.len())?;
                    for line in lines
                        .iter()
                        .filter(|line| action_rule.to.iter().all(|it| may_hold(it, line.to)))
                    {
                        let Some(needed) =
                            gates_to_capture(line, target).filter(|_| from != target)
                        else {
                            continue;
                        };
                        let first = gates.len() as u32;
                        gates.extend(needed);
                        let attack = Attack {
                            kinds: action_rule.pieces,
                            marks: compiled.attacker_marks,
                            action_rule: index as u16,
                            is_unconditional: compiled.attacks_unconditionally,
                            to: line.to,
                            gates: first..gates.len() as u32,
                        };
                        found.push((from, attack));
                    }
                }
            }
        }
        found.sort_by_key(|&(from, _)| from);
        let origins: Squares = found.iter().map(|&(from, _)| from).collect();
        let mut kinds = vec![Kinds::NONE; board.cells()];
        for (from, attack) in &found {
            kinds[from.index()] = kinds[from.index()] | attack.kinds;
        }
        let start = |square| found.partition_point(|(from, _)| from.index() < square) as u32;
        Ok(Self {
            origins: (0..board.cells().div_ceil(64)).map(|word| origins.word(word)).collect(),
            kinds,
            starts: (0..=board.cells()).map(start).collect(),
            attacks: found.into_iter().map(|(_, attack)| attack).collect(),
            gates,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.attacks) + size_of_val(&*self.gates)
    }

    #[inline]
    pub fn from(&self, square: Square) -> &[Attack] {
        &self.attacks
            [self.starts[square.index()] as usize..self.starts[square.index() + 1] as usize]
    }

    /// What has to be true of the other squares for an attack to get through.
    #[inline]
    pub fn gates(&self, attack: &Attack) -> &[Gate] {
        &self.gates[attack.gates.start as usize..attack.gates.end as usize]
    }
}

/// Walks a path backwards from the target, to rule out most squares before their lines are laid out.
fn possible_origins(board: &Board, attacker: Side, path: &Path, target: Square) -> Squares {
    path.legs.iter().rev().fold(Squares::EMPTY, |mut ends, leg| {
        if leg.ends.has(Contents::ENEMY) || leg.captures_on_the_way {
            ends.insert(target);
        }
        let step = board.turned(leg.step, attacker).reversed();
        ends.iter().flat_map(|end| board.line(end, step).take(leg.max.into())).collect()
    })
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
