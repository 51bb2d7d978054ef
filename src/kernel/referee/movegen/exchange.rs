//! What the attack tables tell about captures that have not been played.

use std::ops::ControlFlow;

use super::context::Context;
use super::position::Position;
use crate::fault::Result;
use crate::kernel::board::{Side, Square, with_width};
use crate::kernel::referee::compile::AttackTable;
use crate::kernel::state::{Action, Kind};

/// The ways in which a side could attack one square, whatever conditions its rules have.
#[derive(Clone, Copy)]
pub struct Attacks<'a> {
    position: &'a Position,
    side: Side,
    table: &'a AttackTable,
}

impl Position {
    #[inline]
    pub fn attacks_on(&self, side: Side, target: Square) -> Result<Attacks<'_>> {
        Ok(Attacks {
            position: self,
            side,
            table: Context::new(self, side).attack_table(side, target)?,
        })
    }
}

impl Attacks<'_> {
    /// The square and the price of the cheapest attacker, once the pieces on `gone` have left.
    #[inline]
    pub fn cheapest(self, gone: &[Square], price: impl Fn(Kind) -> i32) -> Option<(Square, i32)> {
        let mut cheapest = None::<(Square, i32)>;
        with_width!(self.position.width(), N => self.table.each(self.position, (self.side, gone), |attack, occupancy| {
            let price = price(self.position.occupant(attack.from).kind());
            if cheapest.is_none_or(|(_, least)| price < least)
                && !gone.contains(&attack.from)
                && attack.is_open::<N>(occupancy)
            {
                cheapest = Some((attack.from, price));
            }
            ControlFlow::<()>::Continue(())
        }));
        cheapest
    }

    /// Whether an action would bring its own piece to where it makes one of them.
    #[inline(always)]
    pub fn follow(self, action: Action) -> bool {
        let kind = action.becomes().unwrap_or(action.kind);
        let mut attacks =
            self.table.from(action.to, kind).iter().filter(|it| it.kinds.contains(kind));
        attacks.any(|attack| {
            with_width!(self.position.width(), N => attack.is_open::<N>(&self.position.occupancy_without(self.side, &[action.from])))
        })
    }
}
