//! Puts tables in place of the parts of a rule that are the same in every position.
//!
//! In `own("P") & (rank(2) | rank(3)).shifted(0, 1)`, all that follows the `&` becomes one
//! [`Region::Fixed`]. In `enemy("K").around()` the king moves, so the step to its neighbours becomes a
//! [`Region::Mapped`]. Each table is only numbered here. Each size of board [fills its own](super::Tables).

use std::mem::replace;

use crate::fault::Result;
use crate::kernel::board::{Board, Shape};
use crate::kernel::referee::rules::{Part, PartMut, Region};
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
    /// The regions that are run as a [`Program`](super::program::Program).
    pub programs: Vec<Region>,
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
    pub fn add(&mut self, mut part: PartMut<'_>, board: &Board) -> Result<()> {
        self.fold(part.reborrow(), board).map(|()| self.number_programs(part, false))
    }

    /// Gives a program to each region of several parts, unless it lies within one.
    fn number_programs(&mut self, mut part: PartMut<'_>, is_within_one: bool) {
        use Region::*;
        let has_operation = matches!(
            part,
            PartMut::Region(
                And(_) | Or(_) | Not(_) | If(..) | Mapped(..) | Flooded(..) | Program(..)
            )
        );
        part.reborrow()
            .children()
            .into_iter()
            .for_each(|it| self.number_programs(it, has_operation));
        if let PartMut::Region(region) = part
            && has_operation
            && !is_within_one
        {
            *region = Program(region.clone().into(), number(&mut self.programs, region.clone()));
        }
    }

    /// Folds a part from its leaves up.
    fn fold(&mut self, mut part: PartMut<'_>, board: &Board) -> Result<()> {
        part.reborrow().children().into_iter().try_for_each(|it| self.fold(it, board))?;
        let PartMut::Region(region) = part else { return Ok(()) };
        if let Region::Shape(Shape::Columns(squares) | Shape::Cells(squares)) = region
            && !board.grows
        {
            squares.iter().try_for_each(|&at| board.locate(at).map(drop))?;
        }
        *region = self.tabulated(replace(region, Region::All));
        Ok(())
    }

    fn tabulated(&mut self, mut region: Region) -> Region {
        use Region::*;
        let is_fixed = Part::Region(&region).is_fixed();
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
