//! The check and pin masks: which moves would leave a royal piece attacked.
//!
//! Once a position, this finds the threats: the attacks on a guarded piece that are open, or that one
//! move could open. A rook that is pinned stands on the one closed gate of a threat. Against a cannon
//! with no hurdle, the one closed gate is a square that no piece may enter.

use std::hint::cold_path;
use std::ops::ControlFlow;

use super::context::Context;
use crate::fault::Result;
use crate::kernel::board::{Bitboard, Side, Square};
use crate::kernel::referee::compile::{Attack, Offer};
use crate::kernel::state::Occupancy;

#[derive(Default)]
pub struct Safety<'a, const N: usize> {
    guarded: Bitboard<N>,
    threats: Vec<Threat<'a, N>>,
    /// The guarded pieces, and those that are pinned. In check, these are all of them. A move needs a
    /// look at its [`exposure`](Self::exposure) only if it starts here, or ends on a hurdle.
    pub pinned: Bitboard<N>,
    /// The squares on which a piece would become the hurdle of a threat.
    pub hurdles: Bitboard<N>,
    /// The complement of the check mask: where a piece that is not guarded would leave a check unanswered.
    beside_check: Bitboard<N>,
    /// Whether a rule that has no attack table might capture a guarded piece.
    is_unsure: bool,
}

struct Threat<'a, const N: usize> {
    attacker: Side,
    attack: &'a Attack<N>,
    target: Square,
}

/// The gates of a threat, by what the defender's next move can do to them.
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
    fn of(attack: &Attack<N>, occupancy: &Occupancy<N>) -> Self {
        let [closed, to_block] = attack.barrier.closed(occupancy);
        Self { to_leave: closed & to_block, to_enter: closed - to_block, to_block }
    }
}

impl<'a, const N: usize> Safety<'a, N> {
    #[inline(always)]
    pub fn survey(&mut self, context: &Context<'a>) -> Result<()> {
        let (position, rules) = (context.position, &*context.position.rules);
        self.guarded = context.royals(&rules.guarded, Bitboard::FULL)?;
        let clearable =
            Bitboard::FULL - (position.filled() - position.bitboard(context.side.index()));
        for target in self.guarded.iter() {
            for attacker in position.opponents(context.side).iter() {
                let table = position.attack_table(attacker, target)?;
                for from in table.placed(position, attacker).iter() {
                    for attack in table.of_piece(position, from, clearable) {
                        cold_path();
                        self.note(context, Threat { attacker, attack, target });
                    }
                }
            }
            for (_, zone) in &rules.irregular_attacks {
                cold_path();
                self.is_unsure |= context.any_opponent(|it| zone.contains(it, target))?;
            }
        }
        self.pinned = if self.is_unsure { Bitboard::FULL } else { self.pinned | self.guarded };
        Ok(())
    }

    /// Keeps a threat if one move can open it: by the gate that it leaves, and the one that it enters.
    #[inline(never)]
    fn note(&mut self, context: &Context<'_>, threat: Threat<'a, N>) {
        let occupancy = context.position.occupancy(threat.attacker);
        let Gates { to_leave, to_enter, to_block } = Gates::of(threat.attack, &occupancy);
        let own = context.position.bitboard(context.side.index());
        if !(to_leave - own).is_empty() || to_leave.has_several() || to_enter.has_several() {
            return;
        }
        match (to_leave.is_empty(), to_enter.is_empty()) {
            (true, true) => {
                self.pinned = Bitboard::FULL;
                if threat.attack.is_unconditional
                    && context.position.rules.guards_exactly
                    && threat.attack.barrier.is_ride()
                {
                    self.beside_check =
                        self.beside_check | (Bitboard::FULL - to_block - threat.attack.from.into());
                }
            }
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

    /// Some targets of some pieces, but for those that plainly leave a check unanswered.
    #[inline(always)]
    pub fn answers(
        &self,
        offer: &Offer,
        origins: Bitboard<N>,
        targets: Bitboard<N>,
    ) -> Bitboard<N> {
        let is_masked = offer.heeds_check && (origins & self.guarded).is_empty();
        if is_masked { targets - self.beside_check } else { targets }
    }

    /// Those of one piece's targets on which it may leave a guarded piece attacked, and those on which
    /// it certainly leaves a royal piece in check.
    #[inline(always)]
    pub fn exposure(
        &self,
        context: &Context<'_>,
        offer: &Offer,
        from: Square,
        targets: Bitboard<N>,
    ) -> Result<[Bitboard<N>; 2]> {
        let (position, rules) = (context.position, &*context.position.rules);
        let is_guarded = from != Square::NONE && self.guarded.contains(from);
        let [mut possible, mut certain] = [Bitboard::EMPTY; 2];
        if !is_guarded && self.is_calm() {
            return Ok([possible, certain]);
        }
        // Pins tell nothing about a piece with no origin.
        let is_pinned = from == Square::NONE || self.pinned.contains(from);
        let targets = if is_pinned { targets } else { targets & self.hurdles };
        let relocation =
            offer.relocation.filter(|_| self.threats.iter().all(|it| it.target == from));
        let is_astray = offer.relocates && relocation.is_none();
        if self.is_unsure || is_astray || (is_guarded && !rules.irregular_attacks.is_empty()) {
            return Ok([targets, certain]);
        }
        let mut add = |attack: &Attack<N>, targets| {
            possible = possible | targets;
            if attack.is_unconditional && rules.guards_exactly {
                certain = certain | targets;
            }
        };
        for threat in self.threats.iter().filter(|threat| threat.target != from) {
            let occupancy = position.occupancy_without(threat.attacker, Bitboard::of(from));
            let Gates { to_leave, to_enter, to_block } = Gates::of(threat.attack, &occupancy);
            if to_leave.is_empty() && !to_enter.has_several() {
                let opening = if to_enter.is_empty() { targets } else { targets & to_enter };
                add(threat.attack, opening - to_block - Bitboard::of(threat.attack.from));
            }
        }
        for attacker in position.opponents(context.side).iter().filter(|_| is_guarded) {
            for to in targets.iter() {
                let mut visited = Bitboard::<N>::of(to);
                if let Some(index) = relocation {
                    visited = visited | context.relation(index)?.image(to);
                }
                for square in visited.iter() {
                    let table = position.attack_table(attacker, square)?;
                    let attackers = table.attackers(position, attacker, Bitboard::of(from));
                    if !attackers.is_empty() {
                        cold_path();
                        table.each_open(
                            position,
                            (attacker, attackers, Bitboard::of(from)),
                            |attack| {
                                add(attack, Bitboard::of(to));
                                ControlFlow::<()>::Continue(())
                            },
                        );
                    }
                }
            }
        }
        Ok([possible, certain])
    }
}
