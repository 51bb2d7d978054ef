//! A region as a flat list of operations, each of which narrows or replaces one set.
//!
//! The set starts as the squares in question. For White, `empty() - enemy("K").around()` is:
//!
//! | Operation | The set is then |
//! |---|---|
//! | `Outside` the occupied squares, the holes and the covered ones | the empty squares |
//! | `Save` to slot 0, afresh | every square |
//! | `Within(black)`, `Within(kings)` | the enemy's king |
//! | `Map(around)` | its neighbours |
//! | `Subtract(0)` | the other empty squares |

use std::sync::Arc;

use super::relation::Relation;
use crate::fault::Result;
use crate::kernel::board::{Bitboard, Side};
use crate::kernel::referee::movegen::{Context, flood};
use crate::kernel::referee::rules::{Condition, Point, Region};
use crate::kernel::state::plane;

/// The most sets that are saved at a time. A part that lies deeper is asked as a tree.
const SLOTS: usize = 8;

/// It is for one side on one board, so planes and tables are looked up once.
#[derive(Default)]
pub struct Program<const N: usize>(Vec<Operation<N>>);

#[repr(u8)]
enum Operation<const N: usize> {
    /// These keep the squares that are in a plane, that are not, and that are in a fixed set.
    Within(usize),
    Outside(usize),
    Mask(Bitboard<N>),
    /// Keeps one of the action's squares.
    At(Point),
    /// Keeps those of a region that has no operation of its own.
    Ask(Region),
    /// Copies the set to a slot, and goes on with every square if it is to start afresh. If the set is
    /// empty, so many operations are skipped.
    Save(usize, bool, usize),
    /// These give the set's overlap with a slot, the rest of the slot, and the slot unless the set is empty.
    Meet(usize),
    Subtract(usize),
    Provided(usize),
    Map(Arc<Relation>),
    /// All that the relation leads to from a slot, going on through the set.
    Flood(usize, Arc<Relation>),
}

impl<const N: usize> Program<N> {
    /// Adds the operations of a region, which may use the slots from this one on.
    pub(super) fn add(
        &mut self,
        region: &Region,
        slot: usize,
        context: &Context<'_>,
    ) -> Result<()> {
        use Operation::*;
        let (first, next) = (self.0.len(), slot + 1);
        match region {
            _ if let Some(&[plane]) = planes_of(region, context).as_deref() => {
                self.0.push(Within(plane))
            }
            Region::Not(inner) => self.add_complement(inner, slot, context)?,
            Region::Open => {
                self.0.extend([plane::OCCUPIED, plane::HOLES, plane::COVERED].map(Outside))
            }
            &Region::Fixed(index) => self.0.push(Mask(context.fixed(index)?.resized())),
            &Region::Point(point) => self.0.push(At(point)),
            Region::Program(..) | Region::And(_) => {
                region.factors().into_iter().try_for_each(|it| self.add(it, slot, context))?
            }
            _ if next >= SLOTS => self.0.push(Ask(region.clone())),
            // A union is the rest of what is in none of its parts.
            Region::Or(_) | Region::Kinds(_) => {
                self.add_complement(region, next, context)?;
                self.enclose(first, (slot, false), Subtract(slot));
            }
            Region::If(when, inner) if let Condition::Any(witness) = &**when => {
                self.add_afresh(witness, next, context)?;
                self.enclose(first, (slot, true), Provided(slot));
                self.add(inner, slot, context)?;
            }
            Region::Mapped(..) | Region::Flooded(..) => {
                self.add_afresh(region, next, context)?;
                self.enclose(first, (slot, true), Meet(slot));
            }
            _ => self.0.push(Ask(region.clone())),
        }
        Ok(())
    }

    /// The same, for the squares that are not in a region.
    fn add_complement(
        &mut self,
        region: &Region,
        slot: usize,
        context: &Context<'_>,
    ) -> Result<()> {
        let (first, is_afresh) =
            (self.0.len(), matches!(region, Region::Mapped(..) | Region::Flooded(..)));
        match region {
            _ if let Some(planes) = planes_of(region, context) => {
                self.0.extend(planes.into_iter().map(Operation::Outside))
            }
            Region::Or(either) => {
                either.iter().try_for_each(|it| self.add_complement(it, slot, context))?
            }
            _ if slot >= SLOTS => self.0.push(Operation::Ask(Region::Not(region.clone().into()))),
            _ => {
                let add = if is_afresh { Self::add_afresh } else { Self::add };
                add(self, region, slot + 1, context)?;
                self.enclose(first, (slot, is_afresh), Operation::Subtract(slot));
            }
        }
        Ok(())
    }

    /// As [`add`](Self::add), where the set is every square and so need not be saved.
    fn add_afresh(&mut self, region: &Region, slot: usize, context: &Context<'_>) -> Result<()> {
        let factors = region.factors();
        match factors[0] {
            Region::Mapped(inner, index) => {
                self.add_afresh(inner, slot, context)?;
                self.0.push(Operation::Map(context.relation(*index)?.clone()));
            }
            Region::Flooded(pair, index) if slot < SLOTS => {
                self.add_afresh(&pair[0], slot, context)?;
                let first = self.0.len();
                self.add_afresh(&pair[1], slot + 1, context)?;
                self.enclose(
                    first,
                    (slot, true),
                    Operation::Flood(slot, context.relation(*index)?.clone()),
                );
            }
            other => self.add(other, slot, context)?,
        }
        factors[1..].iter().try_for_each(|it| self.add(it, slot, context))
    }

    /// Saves the set before the operations from `first` on, and adds the one that reads it again.
    fn enclose(&mut self, first: usize, (slot, is_afresh): (usize, bool), last: Operation<N>) {
        self.0.insert(first, Operation::Save(slot, is_afresh, self.0.len() + 1 - first));
        self.0.push(last);
    }

    #[inline(always)]
    pub(super) fn run(&self, context: &Context<'_>, mut set: Bitboard<N>) -> Result<Bitboard<N>> {
        use Operation::*;
        let (position, mut slots, mut rest) =
            (context.position, [Bitboard::EMPTY; SLOTS], &self.0[..]);
        while let Some(operation) = rest.split_off_first() {
            set = match *operation {
                Within(plane) => set & position.bitboard(plane),
                Outside(plane) => set - position.bitboard(plane),
                Mask(mask) => set & mask,
                At(point) => set & context.action.and_then(|it| point.of(it)).into_iter().collect(),
                Ask(ref region) => region.among(context, set)?,
                Save(_, _, skipped) if set.is_empty() => {
                    rest = &rest[skipped..];
                    continue;
                }
                Save(slot, is_afresh, _) => {
                    slots[slot % SLOTS] = set;
                    if is_afresh { position.tables.all.resized() } else { set }
                }
                Meet(slot) => slots[slot % SLOTS] & set,
                Subtract(slot) => slots[slot % SLOTS] - set,
                Provided(_) if set.is_empty() => set,
                Provided(slot) => slots[slot % SLOTS],
                Map(ref relation) => relation.apply(set),
                Flood(slot, ref relation) => {
                    flood(slots[slot % SLOTS], set, |it| Ok(relation.apply(it)))?
                }
            };
        }
        Ok(set)
    }
}

/// The planes whose union is a region.
fn planes_of(region: &Region, &Context { position, side, .. }: &Context<'_>) -> Option<Vec<usize>> {
    let schema = position.schema();
    Some(match *region {
        Region::Own => vec![side.index()],
        Region::Enemy => position.board().enemies(side).iter().map(Side::index).collect(),
        Region::Occupied => vec![plane::OCCUPIED],
        Region::Covered => vec![plane::COVERED],
        Region::Kinds(kinds) => {
            (kinds & schema.kinds).iter().map(|it| schema.kind_plane(it)).collect()
        }
        Region::Marked(ref mark) => schema.planes_of_mark(*mark.get(), side).collect(),
        _ => return None,
    })
}
