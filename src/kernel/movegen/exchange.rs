//! What the attack tables tell about captures that have not been played.

use std::ops::ControlFlow;

use super::position::Position;
use crate::kernel::board::{Side, Square};
use crate::kernel::compile::{Gate, Rules};
use crate::kernel::fault::Result;
use crate::kernel::rules::{Edit, Stage};
use crate::kernel::state::{Contents, Kind};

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
        Each(..) | Move(_) | Transfer(_) | Script(_) => false,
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

    /// Whether a piece of a kind on `from` would attack a square, once those on `gone` have left.
    #[inline]
    pub fn would_attack(
        &self,
        (side, kind, from): (Side, Kind, Square),
        target: Square,
        gone: &[Square],
    ) -> Result<bool> {
        let table = self.tables.attacks(&self.rules, side, target)?;
        Ok(table.kinds[from.index()].contains(kind)
            && (table.from(from).iter())
                .any(|it| it.kinds.contains(kind) && self.opens(side, table.gates(it), gone)))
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
