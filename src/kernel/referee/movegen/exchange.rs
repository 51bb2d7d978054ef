//! What the attack tables tell about captures that have not been played.

use std::ops::ControlFlow;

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
    target: Square,
}

impl Position {
    #[inline]
    pub fn attacks_on(&self, side: Side, target: Square) -> Result<Attacks<'_>> {
        let attacks = Attacks { position: self, side, target };
        with_width!(self.width(), N => attacks.table::<N>().map(|_| attacks))
    }
}

impl<'a> Attacks<'a> {
    #[inline(always)]
    fn table<const N: usize>(self) -> Result<&'a AttackTable<N>> {
        self.position.attack_table(self.side, self.target)
    }

    /// The square and the price of the cheapest attacker, once the pieces on `gone` have left.
    #[inline]
    pub fn cheapest(self, gone: &[Square], price: impl Fn(Kind) -> i32) -> Option<(Square, i32)> {
        let mut cheapest = None::<(Square, i32)>;
        with_width!(self.position.width(), N => self.table::<N>().ok()?.each(self.position, (self.side, gone), |attack, occupancy| {
            let price = price(self.position.occupant(attack.from).kind());
            if cheapest.is_none_or(|(_, least)| price < least)
                && !gone.contains(&attack.from)
                && attack.barrier.is_open(occupancy)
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
        self.follow_without(action, &[action.from])
    }

    /// The same, once the pieces on `gone` have left.
    #[inline(always)]
    pub fn follow_without(self, action: Action, gone: &[Square]) -> bool {
        let (Some(kind), Some(to)) = (action.becomes().or(action.kind()), action.to()) else {
            return false;
        };
        with_width!(self.position.width(), N => self.table::<N>().is_ok_and(|table| {
            let occupancy = || self.position.occupancy_without(self.side, gone);
            table.from(to, kind).any(|attack| attack.barrier.is_open(&occupancy()))
        }))
    }
}
