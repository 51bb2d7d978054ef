//! Whether a royal piece is in check.

use super::context::Context;
use crate::fault::Result;
use crate::kernel::board::{Bitboard, Square, with_width};
use crate::kernel::effort::Nested;
use crate::kernel::referee::rules::Region;

impl Context<'_> {
    /// The side's pieces on some squares that are in a region which says what is royal.
    #[inline(always)]
    pub(super) fn royals<const N: usize>(
        &self,
        royal: &Region,
        among: Bitboard<N>,
    ) -> Result<Bitboard<N>> {
        let own = among & self.position.bitboard(self.side.index());
        match *royal {
            Region::Kinds(kinds) => Ok(own & self.position.of_kinds(kinds)),
            _ => Nested::enter().and_then(|_nested| royal.among(self, own)),
        }
    }

    /// Whether a royal piece would be in check on a square.
    pub fn is_threatened(&self, square: Square) -> Result<bool> {
        Ok(self.is_attacked(square)? && !self.is_sheltered(square)?)
    }

    fn is_sheltered(&self, square: Square) -> Result<bool> {
        for shelter in &self.position.rules.sorted.shelters {
            let _nested = Nested::enter()?;
            if shelter.contains(self, square)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    pub fn in_check(&self) -> Result<bool> {
        Ok(self.checked_royal()?.is_some())
    }

    /// Where one of the side's royal pieces stands in check.
    pub fn checked_royal(&self) -> Result<Option<Square>> {
        with_width!(self.position.width(), N => {
            for square in self.royals::<N>(&self.position.rules.royal, Bitboard::FULL)?.iter() {
                if self.attack_without::<N>(square, Square::NONE)?.is_some() && !self.is_sheltered(square)? {
                    return Ok(Some(square));
                }
            }
        });
        Ok(None)
    }
}
