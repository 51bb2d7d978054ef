//! Making the changes that a rule has declared.

use smallvec::SmallVec;

use crate::kernel::board::{Side, Square};
use crate::kernel::effort;
use crate::kernel::fault::{Fault, Result};
use crate::kernel::movegen::{Context, Position};
use crate::kernel::rules::{Edit, Region, Touch, Way};
use crate::kernel::state::{Link, Piece};

impl Edit {
    /// Most actions only set a counter, which then costs no call.
    #[inline(always)]
    pub fn apply(&self, position: &mut Position, side: Side) -> Result<()> {
        let Self::Set(variable, value) = self else { return self.carry_out(position, side) };
        let value = value.value(&Context::new(position, side))?;
        position.set_value(*variable.get(), side, value)
    }

    fn carry_out(&self, position: &mut Position, side: Side) -> Result<()> {
        let context = &Context::new(position, side);
        match self {
            Self::Each(region, touch) => {
                for square in region.list(context)? {
                    match *touch {
                        Touch::Remove => position.remove(square),
                        Touch::Clear => drop(position.clear(square)),
                        Touch::Put(kind) => position.land(square, Piece::new(Some(side), kind))?,
                        Touch::Change(kind) => position.alter(square, |piece| piece.kind = kind)?,
                        Touch::Convert => {
                            let next = position.next_opponent(side);
                            let turned = |owner| if owner == side { next } else { side };
                            position.alter(square, |piece| piece.side = piece.side.map(turned))?
                        }
                        Touch::Neutralise => position.alter(square, |piece| piece.side = None)?,
                        Touch::Uncover if position.occupant(square).is_piece() => {}
                        Touch::Uncover => position
                            .dig(square)
                            .map_or(Ok(()), |piece| position.put(square, piece))?,
                        Touch::Hole(hole) => position.set_hole(square, hole),
                    }
                }
            }
            Self::Move(pairs) => {
                let trips = pairs.iter().map(|ends| trip(ends, context));
                let trips = trips.collect::<Result<SmallVec<[_; 2]>>>()?;
                move_together(position, trips)?;
            }
            Self::Go(way, ends) => {
                let (from, to) = trip(ends, context)?;
                match way {
                    Way::Stack => position.stack(from, to)?,
                    Way::PickUp => position.pick_up(from, to)?,
                    Way::Pile => position.move_pile(from, to)?,
                    Way::Push => position.push_line(from, to)?,
                }
            }
            Self::Transfer(region) => {
                let (board, mut squares) = (*position.board(), region.list(context)?);
                squares.retain(|&mut it| {
                    position.occupant(it).is_piece() && !position.is_hole(board.twin(it))
                });
                move_together(
                    position,
                    squares.iter().map(|&square| (square, board.twin(square))),
                )?;
            }
            Self::Mark(mark, region, value) => {
                let (squares, value) = (region.list(context)?, value.value(context)?);
                for square in squares {
                    position.set_mark(*mark.get(), side, square, value)?;
                }
            }
            Self::CountDown(mark, region, amount) => {
                let (bits, amount) = (*mark.get(), amount.value(context)?);
                for square in region.list(context)? {
                    let value = i64::from(bits.get(position.marks_at(square)));
                    if value > 0 {
                        position.set_piece_mark(
                            bits,
                            square,
                            value.saturating_sub(amount).max(0),
                        )?;
                    }
                }
            }
            Self::Link(link, ends) => {
                let (starts, ends) = (ends[0].list(context)?, ends[1].list(context)?);
                effort::spend(starts.len() * ends.len() * 8)?;
                for from in starts {
                    ends.iter().try_for_each(|&to| {
                        position.add_link(Link { kind: *link.get(), from, to })
                    })?;
                }
            }
            Self::Set(..) => self.apply(position, side)?,
            Self::Give(kind, count) => {
                let count = count.value(context)?;
                position.add_to_hand(side, *kind, count)?
            }
            Self::If(condition, edit) if condition.holds(context)? => edit.apply(position, side)?,
            Self::If(..) => {}
            Self::Opponent(edit) => {
                position.opponents(side).iter().try_for_each(|it| edit.apply(position, it))?
            }
            Self::All(edits) => edits.iter().try_for_each(|edit| edit.apply(position, side))?,
            Self::Script(hook) => hook.run(position, side)?,
        }
        Ok(())
    }
}

fn trip([from, to]: &[Region; 2], context: &Context<'_>) -> Result<(Square, Square)> {
    let trip = from.first(context)?.zip(to.first(context)?);
    trip.ok_or_else(|| Fault::new("this move has no square to start from or to go to"))
}

/// Lifts every piece before it sets any down, so that they can trade places.
fn move_together(
    position: &mut Position,
    trips: impl IntoIterator<Item = (Square, Square)>,
) -> Result<()> {
    let mut lifted = SmallVec::<[_; 2]>::new();
    for (from, to) in trips {
        lifted.push((to, position.depart(from)?));
    }
    lifted.into_iter().try_for_each(|(to, piece)| position.land(to, piece))
}
