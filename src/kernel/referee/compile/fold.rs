//! Puts tables in place of the parts of a rule that are the same in every position.
//!
//! In `own("P") & (rank(2) | rank(3)).shifted(0, 1)`, all that follows the `&` becomes one
//! [`Region::Fixed`]. In `enemy("K").around()` the king moves, so the step to its neighbours becomes a
//! [`Region::Mapped`]. Each table is only numbered here. Each size of board [fills its own](super::Tables).

use std::mem::replace;

use crate::fault::Result;
use crate::kernel::board::{Board, Shape};
use crate::kernel::referee::rules::{PartMut, Reads, Region};
use crate::kernel::state::Contents;

/// What each table stands for.
#[derive(Default)]
pub struct Folded {
    pub fixed: Vec<Region>,
    /// The regions, each without its starting squares, that say where a square leads. The one with
    /// index `i` has the relation `2 * i`, and its inverse is `2 * i + 1`.
    pub maps: Vec<Region>,
    /// The same, for those in which a piece can be in the way.
    pub rides: Vec<Region>,
}

/// A region's index in a list. It shares that of an equal one, unless this lies too far back to look for.
fn number(list: &mut Vec<Region>, region: Region) -> usize {
    const SEARCHED: usize = 256;
    let found = (0..list.len()).rev().take(SEARCHED).find(|&index| list[index] == region);
    found.unwrap_or_else(|| {
        list.push(region);
        list.len() - 1
    })
}

impl Folded {
    /// Folds a part from its leaves up, and tells whether the board and the side alone decide it.
    pub fn fold(&mut self, part: PartMut<'_>, board: &Board) -> Result<bool> {
        let is_fixed = Reads::SIDE.contains(part.shared().own_reads());
        let PartMut::Region(region) = part else {
            return Ok(self.fold_within(part, board)? && is_fixed);
        };
        let is_fixed = self.fold_within(PartMut::Region(region), board)? && is_fixed;
        if let Region::Shape(Shape::Columns(squares) | Shape::Cells(squares)) = region
            && !board.grows
        {
            squares.iter().try_for_each(|&at| board.locate(at).map(drop))?;
        }
        *region = self.tabulated(replace(region, Region::All), is_fixed);
        Ok(is_fixed)
    }

    fn fold_within(&mut self, part: PartMut<'_>, board: &Board) -> Result<bool> {
        part.children().into_iter().try_fold(true, |all, it| Ok(self.fold(it, board)? && all))
    }

    fn tabulated(&mut self, mut region: Region, is_fixed: bool) -> Region {
        use Region::*;
        match &mut region {
            All | Fixed(_) | Kinds(_) => region,
            _ if is_fixed => Fixed(number(&mut self.fixed, region)),
            Reach(_, gait) if gait.captures_on_the_way() || gait.ends_on(Contents::FRIEND) => {
                region
            }
            Reach(inner, gait) if !gait.only_leaps() => {
                Ridden(replace(inner, All.into()), number(&mut self.rides, region))
            }
            Ray(inner, _) => Ridden(replace(inner, All.into()), number(&mut self.rides, region)),
            Shifted(inner, _) | Reach(inner, _) | Sharing(inner, _) | Twin(inner) => {
                Mapped(replace(inner, All.into()), 2 * number(&mut self.maps, region))
            }
            Flood(pair, gait) if gait.only_leaps() => {
                Flooded(replace(pair, [All, All].into()), 2 * number(&mut self.maps, region))
            }
            _ => region,
        }
    }
}
