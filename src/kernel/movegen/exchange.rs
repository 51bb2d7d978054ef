//! What the attack tables tell about captures that have not been played.

use std::ops::ControlFlow;

use super::position::Position;
use crate::kernel::board::{Side, Square};
use crate::kernel::compile::{AttackTable, Gate, Rules};
use crate::kernel::fault::Result;
use crate::kernel::rules::{Edit, Stage};
use crate::kernel::state::{Action, Contents, Kind};

impl Rules {
    /// Whether the sides take turns of one action, in which a capture takes one piece off the board
    /// and moves no other. Only then can an exchange be worked out from the attack tables.
    pub fn has_plain_captures(&self) -> bool {
        let stages = Stage::OF_ACTION.into_iter().chain([Stage::TurnEnd, Stage::TurnStart]);
        self.board().has_two_sides()
            && self.phases().iter().filter(|phase| !phase.is_interlude()).count() == 1
            && self.irregular_attacks.is_empty()
            && self.sorted.insteads.is_empty()
            && self.sorted.extras.is_empty()
            && stages.flat_map(|stage| self.triggers(stage)).all(|it| moves_nothing(&it.then))
    }
}

fn moves_nothing(edit: &Edit) -> bool {
    use Edit::*;
    match edit {
        Link(..) | Set(..) | Give(..) | Mark(..) | CountDown(..) => true,
        If(_, edit) | Opponent(edit) => moves_nothing(edit),
        All(edits) => edits.iter().all(moves_nothing),
        Each(..) | Move(_) | Go(..) | Transfer(_) | Script(_) => false,
    }
}

impl Position {
    /// The cheapest of a side's pieces that attack a square, once the pieces on `gone` have left.
    #[inline]
    pub fn cheapest_attacker(
        &self,
        side: Side,
        target: Square,
        gone: &[Square],
        price: impl Fn(Kind) -> i32,
    ) -> Result<Option<(Square, i32)>> {
        let mut cheapest = None::<(Square, i32)>;
        self.each_attack(side, target, |from, _, gates| {
            let price = price(self.occupant(from).kind());
            if cheapest.is_none_or(|(_, least)| price < least)
                && !gone.contains(&from)
                && self.opens(side, gates, gone)
            {
                cheapest = Some((from, price));
            }
            ControlFlow::<()>::Continue(())
        })?;
        Ok(cheapest)
    }

    /// The ways in which a side could attack a square.
    #[inline]
    pub fn attacks_on(&self, side: Side, target: Square) -> Result<Attacks<'_>> {
        Ok(Attacks { position: self, table: self.tables.attacks(&self.rules, side, target)? })
    }

    #[inline]
    fn opens(&self, side: Side, gates: &[Gate], gone: &[Square]) -> bool {
        let viewpoint = self.viewpoint(side);
        gates.iter().all(|gate| match gone.contains(&gate.at) {
            true => gate.holds.has(Contents::EMPTY),
            false => gate.holds.has(viewpoint.sees(self.occupant(gate.at))),
        })
    }
}

#[derive(Clone, Copy)]
pub struct Attacks<'a> {
    position: &'a Position,
    table: &'a AttackTable,
}

impl Attacks<'_> {
    /// Whether an action would bring its own piece to where it makes one of them.
    #[inline(always)]
    pub fn follow(self, action: Action) -> bool {
        let kind = action.becomes().unwrap_or(action.kind);
        self.table.kinds.get(action.to.index()).is_some_and(|kinds| kinds.contains(kind))
            && self.get_through(action, kind)
    }

    fn get_through(self, action: Action, kind: Kind) -> bool {
        let opens = |it| self.position.opens(action.side, self.table.gates(it), &[action.from]);
        self.table.from(action.to).iter().any(|it| it.kinds.contains(kind) && opens(it))
    }
}
