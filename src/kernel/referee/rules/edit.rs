//! Declared changes to a position, and how they are made.

use smallvec::SmallVec;

use super::condition::Condition;
use super::hook::{Command, Name};
use super::number::Number;
use super::region::Region;
use crate::fault::{Fault, Result};
use crate::kernel::board::{Side, Square, with_width};
use crate::kernel::effort;
use crate::kernel::referee::movegen::{Context, Position};
use crate::kernel::state::{Action, Bits, Kind, Link, LinkKind, Piece, Sided, Slot, State};

/// A change, made on behalf of a side.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Edit {
    /// Something done to each square of a region.
    Each(Region, Touch),
    /// Pieces move at once, each from the first region's square to the second's.
    Move(Vec<[Region; 2]>),
    /// What is on the first region's square goes to the second's, in a way of its own.
    Go(&'static Way, Box<[Region; 2]>),
    /// The pieces of the first region move at once. Each goes to the next square of the second
    /// region, in which it is the origin. It stays if that square is a hole.
    Send(Box<[Region; 2]>),
    Mark(Name<Slot>, Region, Number),
    /// Lowers a piece mark, but not below zero.
    CountDown(Name<Bits>, Region, Number),
    Link(Name<LinkKind>, Box<[Region; 2]>),
    Set(Name<Sided>, Number),
    /// Adds pieces to the hand, or takes them out.
    Give(Kind, Number),
    If(Condition, Box<Edit>),
    Opponent(Box<Edit>),
    All(Vec<Edit>),
    Script(Command),
}

/// A change to one square.
#[derive(Clone, Copy, Debug)]
pub enum Touch {
    /// Takes the piece on top.
    Remove,
    /// Takes buried pieces too.
    Clear,
    Put(Kind),
    Change(Kind),
    /// The piece goes over to the other side.
    Convert,
    Neutralise,
    /// The highest buried piece comes out, if none stands on it.
    Uncover,
    Hole(bool),
}

/// A library's own way to move from one square to another, made of a state's plain changes.
#[derive(Debug)]
pub struct Way {
    /// What it does, with `{piece}`, `{from}` and `{to}` to be filled in.
    pub words: &'static str,
    pub go: fn(&mut State, Square, Square) -> Result<()>,
}

impl Edit {
    /// Most actions only set a counter, which needs no set of squares.
    #[inline(always)]
    pub fn apply(&self, position: &mut Position, side: Side) -> Result<()> {
        if let Self::Set(variable, value) = self {
            let value = value.value(&Context::new(position, side))?;
            return position.set_value(*variable.get(), side, value);
        }
        with_width!(position.width(), N => self.carry_out::<N>(position, side))
    }

    #[inline(never)]
    fn carry_out<const N: usize>(&self, position: &mut Position, side: Side) -> Result<()> {
        let context = &Context::new(position, side);
        match self {
            Self::Each(region, touch) => {
                for square in region.bitboard::<N>(context)?.iter() {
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
                let trips = pairs.iter().map(|ends| trip(ends, context)).collect::<Result<_>>()?;
                move_together(position, trips)?;
            }
            Self::Go(way, ends) => {
                let (from, to) = trip(ends, context)?;
                (way.go)(position, from, to)?;
            }
            Self::Send(regions) => move_together(position, journeys::<N>(regions, context)?)?,
            Self::Mark(mark, region, value) => {
                let (squares, value) = (region.bitboard::<N>(context)?, value.value(context)?);
                for square in squares.iter() {
                    position.set_mark(*mark.get(), side, square, value)?;
                }
            }
            Self::CountDown(mark, region, amount) => {
                let (bits, amount) = (*mark.get(), amount.value(context)?);
                for square in
                    region.among::<N>(context, position.marked(Slot::PieceMark(bits), side))?.iter()
                {
                    let value = i64::from(bits.get(position.marks_at(square)));
                    position.set_piece_mark(bits, square, value.saturating_sub(amount).max(0))?;
                }
            }
            Self::Link(link, ends) => {
                let (starts, ends) =
                    (ends[0].bitboard::<N>(context)?, ends[1].bitboard::<N>(context)?);
                for from in starts.iter() {
                    ends.iter().try_for_each(|to| {
                        effort::spend(8)?;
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

type Trips = SmallVec<[(Square, Square); 2]>;

fn trip([from, to]: &[Region; 2], context: &Context<'_>) -> Result<(Square, Square)> {
    let trip = from.first(context)?.zip(to.first(context)?);
    trip.ok_or_else(|| Fault::new("this move has no square to start from or to go to"))
}

/// The trips of an [`Edit::Send`].
fn journeys<const N: usize>([pieces, ends]: &[Region; 2], context: &Context<'_>) -> Result<Trips> {
    let (position, mut trips) = (context.position, Trips::new());
    let action = context.action.unwrap_or_else(|| position.rules.null_move(context.side));
    for from in pieces.bitboard::<N>(context)?.iter().filter(|&it| position.occupant(it).is_piece())
    {
        let ends = ends.bitboard::<N>(&context.with(Action { from, ..action }))?;
        let to = ends.iter().find(|&to| to > from).or(ends.iter().next());
        trips.extend(to.filter(|&to| !position.is_hole(to)).map(|to| (from, to)));
    }
    Ok(trips)
}

/// Lifts every piece before it sets any down, so that they can trade places.
fn move_together(position: &mut Position, trips: Trips) -> Result<()> {
    let is_free = |&(from, to): &(_, _)| position.occupant(from).is_piece() && position.is_open(to);
    if trips.len() == 1 || trips.iter().all(is_free) {
        return trips.iter().try_for_each(|&(from, to)| position.move_piece(from, to));
    }
    let mut lifted = SmallVec::<[_; 2]>::new();
    for (from, to) in trips {
        lifted.push((to, position.depart(from)?));
    }
    lifted.into_iter().try_for_each(|(to, piece)| position.land(to, piece))
}
