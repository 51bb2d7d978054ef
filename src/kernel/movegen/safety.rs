//! The squares that a move cannot leave or enter without a closer look.
//!
//! These are the squares of royal and pinned pieces, those on which a piece would become a hurdle for
//! an attacker, and the watched regions. They are found once for a position. A simple move that stays
//! clear of them cannot expose a royal piece.

use std::ops::ControlFlow;

use super::context::Context;
use super::position::Position;
use crate::kernel::board::{Square, Squares};
use crate::kernel::compile::Gate;
use crate::kernel::fault::Result;
use crate::kernel::rules::Point;
use crate::kernel::state::{Contents, Viewpoint};

#[derive(Default)]
pub struct Safety {
    /// A royal piece may be attacked already, so that every move needs a look.
    is_in_danger: bool,
    origins: Squares,
    targets: Option<Squares>,
}

impl Safety {
    #[inline]
    pub fn survey(&mut self, context: &Context<'_>) -> Result<()> {
        let position = context.position;
        for &royal in &context.royals()? {
            self.origins.insert(royal);
            for attacker in position.opponents(context.side).iter() {
                let viewpoint = position.viewpoint(attacker);
                position.each_attack(attacker, royal, |_, _, gates| {
                    self.note_attack(position, viewpoint, gates);
                    ControlFlow::<()>::Continue(())
                })?;
            }
            for (_, threat_zone) in &position.rules.irregular_attacks {
                self.is_in_danger |= context.any_opponent(|it| threat_zone.contains(it, royal))?;
            }
        }
        for (point, region) in &position.rules.sorted.watches {
            let doubted = match point {
                Point::Origin => &mut self.origins,
                Point::Target | Point::Partner => self.targets.get_or_insert_default(),
            };
            *doubted = *doubted | region.squares(context)?;
        }
        Ok(())
    }

    /// One move can open two gates at most: the one that it leaves, and the one that it enters.
    #[inline]
    fn note_attack(&mut self, position: &Position, attacker: Viewpoint, gates: &[Gate]) {
        let (mut to_leave, mut to_enter) = (None, None);
        for gate in gates.iter().filter(|it| !it.holds.has(attacker.sees(position.occupant(it.at))))
        {
            let remedy =
                if gate.holds.has(Contents::ENEMY) { &mut to_enter } else { &mut to_leave };
            if *remedy.get_or_insert(gate.at) != gate.at {
                return;
            }
        }
        match (to_leave, to_enter) {
            (Some(pinned), _) => self.origins.insert(pinned),
            // A move may go on to another layer, and then its target does not show where it arrives.
            (None, Some(hurdle)) if position.board().layers() == 1 => {
                self.targets.get_or_insert_default().insert(hurdle)
            }
            (None, _) => self.is_in_danger = true,
        }
    }

    #[inline]
    pub fn may_leave(&self, from: Square) -> bool {
        !self.is_in_danger && (from == Square::NONE || !self.origins.contains(from))
    }

    #[inline]
    pub fn may_enter(&self, to: Square) -> bool {
        !self.targets.as_ref().is_some_and(|targets| targets.contains(to))
    }

    /// The squares of one word that a move may not leave, and those of all words, laid over each
    /// other, that it may not enter.
    #[inline]
    pub fn doubts(&self, word: usize, words: usize) -> [u64; 2] {
        let folded = |set: &Squares| (0..words).fold(0, |all, word| all | set.word(word));
        let origins = if self.is_in_danger { u64::MAX } else { self.origins.word(word) };
        [origins, self.targets.as_ref().map_or(0, folded)]
    }
}
