//! The check and pin masks: which moves would leave a royal piece attacked.
//!
//! Once a position, this finds the threats: the attacks on a guarded piece that are open, or that one
//! move could open. A rook that is pinned stands on the one closed gate of a threat. Against a cannon
//! with no hurdle, the one closed gate is a square that no piece may enter.

use std::ops::ControlFlow;

use super::context::Context;
use super::list::Group;
use crate::fault::Result;
use crate::kernel::board::{Bitboard, Side, Square, bit_of, word_of};
use crate::kernel::referee::compile::Attack;
use crate::kernel::state::{Contents, Occupancy};

#[derive(Default)]
pub struct Safety<'a, const N: usize> {
    guarded: Bitboard<N>,
    threats: Vec<Threat<'a>>,
    /// The guarded pieces, and those that are pinned. In check, these are all of them. A move needs a
    /// look at its [`exposure`](Self::exposure) only if it starts here, or ends on a hurdle.
    pub pinned: Bitboard<N>,
    /// The squares on which a piece would become the hurdle of a threat.
    pub hurdles: Bitboard<N>,
    /// Whether a rule that has no attack table might capture a guarded piece.
    is_unsure: bool,
}

struct Threat<'a> {
    attacker: Side,
    attack: &'a Attack,
    target: Square,
}

/// The gates of a threat, by what the defender's next move can do to them.
#[derive(Default)]
struct Gates<const N: usize> {
    /// Closed, and no arriving piece opens them.
    to_leave: Bitboard<N>,
    /// Closed until a piece arrives.
    to_enter: Bitboard<N>,
    /// Those that an arriving piece closes.
    to_block: Bitboard<N>,
}

impl<const N: usize> Gates<N> {
    #[inline(always)]
    fn of(attack: &Attack, occupancy: &Occupancy<N>) -> Self {
        let mut gates = Self::default();
        for barrier in &attack.barriers {
            let (word, closed) = (barrier.word % N, barrier.closed(occupancy));
            if barrier.holds.has(Contents::ENEMY) {
                gates.to_enter.0[word] |= closed;
            } else {
                gates.to_leave.0[word] |= closed;
                gates.to_block.0[word] |= barrier.squares;
            }
        }
        gates
    }
}

impl<'a, const N: usize> Safety<'a, N> {
    #[inline(always)]
    pub fn survey(&mut self, context: &Context<'a>) -> Result<()> {
        let (position, rules) = (context.position, &*context.position.rules);
        self.guarded = context.royals(&rules.guarded, Bitboard::FULL)?;
        for target in self.guarded.iter() {
            for attacker in position.opponents(context.side).iter() {
                context.attack_table(attacker, target)?.each(
                    position,
                    (attacker, &[]),
                    |attack, occupancy| {
                        self.note(context, Threat { attacker, attack, target }, occupancy);
                        ControlFlow::<()>::Continue(())
                    },
                );
            }
            for (_, zone) in &rules.irregular_attacks {
                self.is_unsure |= context.any_opponent(|it| zone.contains(it, target))?;
            }
        }
        self.pinned = if self.is_unsure { Bitboard::FULL } else { self.pinned | self.guarded };
        Ok(())
    }

    /// Keeps a threat if one move can open it: by the gate that it leaves, and the one that it enters.
    #[inline(never)]
    fn note(&mut self, context: &Context<'_>, threat: Threat<'a>, occupancy: &Occupancy<N>) {
        let Gates { to_leave, to_enter, .. } = Gates::of(threat.attack, occupancy);
        let own = context.position.bitboard(context.side.index());
        if !(to_leave - own).is_empty() || to_leave.has_several() || to_enter.has_several() {
            return;
        }
        match (to_leave.is_empty(), to_enter.is_empty()) {
            (true, true) => self.pinned = Bitboard::FULL,
            (true, false) => self.hurdles = self.hurdles | to_enter,
            (false, _) => self.pinned = self.pinned | to_leave,
        }
        self.threats.push(threat);
    }

    /// Whether no single move could leave a guarded piece attacked, other than that piece's own.
    #[inline(always)]
    pub fn is_calm(&self) -> bool {
        self.threats.is_empty() && !self.is_unsure
    }

    /// The targets on which one piece's moves may leave a guarded piece attacked, and those on which
    /// they certainly leave a royal piece in check.
    #[inline(always)]
    pub fn exposure(
        &self,
        context: &Context<'_>,
        relocates: bool,
        group: &Group,
        bits: u64,
    ) -> Result<[u64; 2]> {
        let (position, rules, from) =
            (context.position, &*context.position.rules, group.first.from);
        let is_guarded = from != Square::NONE && self.guarded.contains(from);
        if !is_guarded && self.is_calm() {
            return Ok([0, 0]);
        }
        if self.is_unsure || relocates || (is_guarded && !rules.irregular_attacks.is_empty()) {
            return Ok([bits, 0]);
        }
        let (word, [mut possible, mut certain]) = (word_of(group.first.to) % N, [0, 0]);
        let mut add = |attack: &Attack, targets: u64| {
            possible |= targets;
            certain |= if attack.is_unconditional && rules.guards_exactly { targets } else { 0 };
        };
        for threat in self.threats.iter().filter(|threat| threat.target != from) {
            let occupancy = position.occupancy_without::<N>(threat.attacker, &[from]);
            let Gates { to_leave, to_enter, to_block } = Gates::of(threat.attack, &occupancy);
            if to_leave.is_empty() && !to_enter.has_several() {
                let opening = if to_enter.is_empty() { Bitboard::FULL } else { to_enter };
                add(
                    threat.attack,
                    bits & (opening - to_block - Bitboard::of(threat.attack.from)).0[word],
                );
            }
        }
        for attacker in position.opponents(context.side).iter().filter(|_| is_guarded) {
            for bit in Bitboard([bits]).iter() {
                let to = Square::new(64 * word + bit.index());
                context.attack_table(attacker, to)?.each(
                    position,
                    (attacker, &[from]),
                    |attack, occupancy| {
                        if attack.is_open::<N>(occupancy) {
                            add(attack, bit_of(to));
                        }
                        ControlFlow::<()>::Continue(())
                    },
                );
            }
        }
        Ok([possible, certain])
    }
}
