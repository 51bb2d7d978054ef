//! Whether a square is attacked.

use std::ops::ControlFlow;

use super::context::Context;
use super::position::Position;
use super::reference::Candidate;
use crate::kernel::board::{Side, Square, Squares, members_of_word};
use crate::kernel::compile::{Attack, CompiledAction, Gate};
use crate::kernel::effort::Nested;
use crate::kernel::fault::Result;
use crate::kernel::rules::Region;
use crate::kernel::state::{Action, Contents, Details, Piece, Viewpoint, set};

/// A change to the board that is imagined and not made: some pieces have gone, and one has arrived.
#[derive(Clone, Copy)]
pub(super) struct Overlay<'a> {
    position: &'a Position,
    attacker: Viewpoint,
    vacated: [Square; 2],
    /// A piece of the defender's stands here.
    filled: Square,
}

impl<'a> Overlay<'a> {
    #[inline]
    pub fn new(
        position: &'a Position,
        attacker: Side,
        left: [Option<Square>; 2],
        filled: Square,
    ) -> Self {
        // A square with buried pieces is still in the way once the piece on top has gone.
        let opens = |square: &Square| !position.set_has(set::COVERED, *square);
        let vacated = left.map(|square| square.filter(opens).unwrap_or(Square::NONE));
        Self { position, attacker: position.viewpoint(attacker), vacated, filled }
    }

    /// What the attacker finds on a square.
    #[inline]
    pub fn contents(&self, square: Square) -> Contents {
        if square == self.filled {
            Contents::ENEMY
        } else if self.vacated.contains(&square) {
            Contents::EMPTY
        } else {
            self.attacker.sees(self.position.occupant(square))
        }
    }

    #[inline]
    pub fn opens(&self, gates: &[Gate]) -> bool {
        gates.iter().all(|gate| gate.holds.has(self.contents(gate.at)))
    }
}

impl Position {
    /// Visits each attack on `target` that has the right piece on its origin, be its gates open or not.
    #[inline]
    pub(super) fn each_attack<B>(
        &self,
        attacker: Side,
        target: Square,
        mut visit: impl FnMut(Square, &Attack, &[Gate]) -> ControlFlow<B>,
    ) -> Result<Option<B>> {
        let table = self.tables.attacks(&self.rules, attacker, target)?;
        let pieces = self.set(attacker.index()).iter();
        for (word, (pieces, origins)) in pieces.zip(&table.origins).enumerate() {
            for from in members_of_word(word, pieces & origins) {
                let kind = self.occupant(from).kind();
                if !table.kinds[from.index()].contains(kind) {
                    continue;
                }
                for attack in table.from(from) {
                    if attack.kinds.contains(kind)
                        && (attack.marks == 0 || self.marks_at(from) & attack.marks != 0)
                        && let ControlFlow::Break(found) = visit(from, attack, table.gates(attack))
                    {
                        return Ok(Some(found));
                    }
                }
            }
        }
        Ok(None)
    }
}

impl Context<'_> {
    /// Whether the opponent could capture on a square. A piece that is about to move shields nothing.
    pub fn is_attacked(&self, square: Square) -> Result<bool> {
        Ok(self.attack_on(square, self.leaving())?.is_some())
    }

    /// The square of a piece that attacks a square, for an explanation.
    pub fn attacker_of(&self, square: Square) -> Result<Option<Square>> {
        Ok(self.attack_on(square, self.leaving())?.and_then(Square::some))
    }

    fn leaving(&self) -> Option<Square> {
        self.action.filter(|_| self.pending).and_then(Action::from)
    }

    /// Where some attack on a square comes from, which is [`Square::NONE`] if no piece makes it.
    pub(super) fn attack_on(
        &self,
        square: Square,
        leaving: Option<Square>,
    ) -> Result<Option<Square>> {
        for attacker in self.opposed() {
            let attacker = Context { beneath: false, legal: None, ..attacker.without_action() };
            let overlay = Overlay::new(self.position, attacker.side, [leaving, None], square);
            let mut found = match self.is_reference {
                true => attacker.reference_attack(square, &overlay)?,
                false => attacker.table_attack(square, &overlay)?,
            };
            if found.is_none() && !self.position.rules.irregular_attacks.is_empty() {
                found = attacker.irregular_attack(self.side, square, leaving)?;
            }
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    #[inline]
    fn table_attack(&self, square: Square, overlay: &Overlay<'_>) -> Result<Option<Square>> {
        let found = self.position.each_attack(self.side, square, |from, attack, gates| {
            let is_real = || {
                let captures = gates
                    .iter()
                    .filter(|it| it.captures && overlay.contents(it.at) != Contents::EMPTY);
                let victims = captures.map(|gate| gate.at).chain([square]);
                self.may_attack(attack.action_rule.into(), from, attack.to, victims.collect())
            };
            match overlay
                .opens(gates)
                .then(|| if attack.is_unconditional { Ok(true) } else { is_real() })
            {
                None | Some(Ok(false)) => ControlFlow::Continue(()),
                Some(answer) => ControlFlow::Break(answer.map(|_| from)),
            }
        })?;
        found.transpose()
    }

    /// Whether the regions and the condition of a rule allow a capture that its gait can make.
    #[cold]
    pub(super) fn may_attack(
        &self,
        index: usize,
        from: Square,
        to: Square,
        victims: Squares,
    ) -> Result<bool> {
        let (_nested, rules) = (Nested::enter()?, &self.position.rules);
        let CompiledAction { rule, action_rule, .. } = &rules.sorted.actions[index];
        let start = Action::new(index, self.side, self.position.occupant(from).kind(), from);
        let details = Details { victims: victims.iter().collect(), ..Details::default() };
        let capture = Action { to, ..start }.capturing(&details.victims);
        rules.under(*rule, || {
            let is_aimed = |region: &Region| region.contains(&self.considering(start, None), to);
            Ok(action_rule.from.contains(self, from)?
                && action_rule.to.as_ref().map_or(Ok(true), is_aimed)?
                && action_rule.when.holds(&self.considering(capture, Some(&details)))?)
        })
    }

    /// Finds an attack that no table describes, by generating the actions of the rules that have such.
    #[cold]
    fn irregular_attack(
        &self,
        defender: Side,
        square: Square,
        leaving: Option<Square>,
    ) -> Result<Option<Square>> {
        let (position, rules) = (self.position, &self.position.rules);
        let occupant = position.occupant(square);
        let has_victim = leaving.is_none() && occupant.belongs_to(defender);
        let has_zone =
            has_victim && rules.royal_kinds.contains(occupant.kind()) && !self.is_reference;
        for (index, threat_zone) in &rules.irregular_attacks {
            if has_zone && !threat_zone.contains(self, square)? {
                continue;
            }
            let found = if has_victim || !rules.sorted.actions[*index].action_rule.needs_victims() {
                self.capture_by_rule(*index, square)?
            } else if let Some(position) = &with_victim(position, defender, square, leaving)? {
                Context { position, ..*self }.capture_by_rule(*index, square)?
            } else {
                None
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The origin of an action of one rule that would capture what stands on a square.
    fn capture_by_rule(&self, index: usize, square: Square) -> Result<Option<Square>> {
        let (_nested, rules) = (Nested::enter()?, &self.position.rules);
        let CompiledAction { rule, action_rule, .. } = &rules.sorted.actions[index];
        let mut found = None;
        let mut visit = |context: &Context<'_>, action: Action, _| {
            let hits = context.victims().any(|victim| victim == square)
                || (action.to == square && !action_rule.needs_victims());
            if found.is_none() && hits && action_rule.when.holds(context)? {
                found = Some(action.from);
            }
            Ok(())
        };
        rules.under(*rule, || match self.is_reference {
            true => self.reference_candidates(index)?.iter().try_for_each(
                |Candidate { action, details }| {
                    visit(&self.considering(*action, Some(details)), *action, false)
                },
            ),
            false => self.each_candidate(index, &mut visit),
        })?;
        Ok(found)
    }
}

/// A copy of a position in which a side has a piece on a square, for the rules that need a victim to
/// be there. It is the piece that is leaving if there is one, and otherwise a royal one.
fn with_victim(
    position: &Position,
    side: Side,
    square: Square,
    leaving: Option<Square>,
) -> Result<Option<Position>> {
    let (mut position, rules) = (position.clone(), &position.rules);
    let mover = leaving.and_then(|from| position.lift(from)).map(|piece| piece.kind);
    let kind = mover.or(rules.royal_kinds.iter().chain(rules.schema().kinds.iter()).next());
    match kind.filter(|_| !position.is_hole(square)) {
        None => return Ok(None),
        Some(_) if position.occupant(square).belongs_to(side) => {}
        Some(kind) => position.put(square, Piece::new(Some(side), kind))?,
    }
    Ok(Some(position))
}
