//! Declared changes to a position.

use smallvec::SmallVec;

use super::board::Square;
use super::condition::{Condition, Number};
use super::context::{Command, Context, Name};
use super::effort;
use super::fault::{Fault, Result};
use super::piece::{Kind, Piece, Side};
use super::position::{Link, Position};
use super::region::Region;
use super::schema::{Bits, LinkKind, Sided, Slot};

/// A change, made on behalf of a side.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Something done to each square of a region.
    Each(Region, Touch),
    /// Pieces move at once, each from the first region's square to the second's.
    Move(Vec<[Region; 2]>),
    /// Pieces pass to the same square of the next layer, unless that is a hole.
    Transfer(Region),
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

/// How far an edit can upset what attacks what. Each level includes the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Upset {
    /// No piece moves or changes.
    None,
    /// The piece that just moved goes on to another square.
    Mover,
    Any,
}

impl Edit {
    pub fn apply(&self, position: &mut Position, side: Side) -> Result<()> {
        let context = &Context::new(position, side);
        match self {
            Self::Each(region, touch) => {
                for square in region.squares(context)?.iter() {
                    match *touch {
                        Touch::Remove => position.remove(square),
                        Touch::Clear => drop(position.clear(square)),
                        Touch::Put(kind) => position.land(square, Piece::new(Some(side), kind))?,
                        Touch::Change(kind) => position.alter(square, |piece| piece.kind = kind)?,
                        Touch::Convert => position
                            .alter(square, |piece| piece.side = piece.side.map(Side::opponent))?,
                        Touch::Neutralise => position.alter(square, |piece| piece.side = None)?,
                        Touch::Uncover if position.code(square).is_piece() => {}
                        Touch::Uncover => position
                            .dig(square)
                            .map_or(Ok(()), |piece| position.put(square, piece))?,
                        Touch::Hole(hole) => position.set_hole(square, hole),
                    }
                }
            }
            Self::Move(pairs) => {
                let mut trips = SmallVec::<[_; 2]>::new();
                for [from, to] in pairs {
                    let trip = from.first(context)?.zip(to.first(context)?);
                    trips.push(trip.ok_or_else(|| {
                        Fault::new("this move has no square to start from or to go to")
                    })?);
                }
                move_together(position, trips)?;
            }
            Self::Transfer(region) => {
                let mut squares = region.squares(context)?;
                Region::Occupied.narrow(context, &mut squares)?;
                let board = *position.board();
                squares
                    .try_retain(|square| Ok::<_, Fault>(!position.is_hole(board.twin(square))))?;
                move_together(position, squares.iter().map(|square| (square, board.twin(square))))?;
            }
            Self::Mark(mark, region, value) => {
                let (mut squares, value) = (region.squares(context)?, value.value(context)?);
                if value == 0 {
                    Region::Marked(mark.clone()).narrow(context, &mut squares)?;
                }
                squares
                    .iter()
                    .try_for_each(|square| position.set_mark(*mark.get(), side, square, value))?;
            }
            Self::CountDown(mark, region, amount) => {
                let (bits, amount) = (*mark.get(), amount.value(context)?);
                for square in region.squares(context)?.iter() {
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
                let (starts, ends) = (ends[0].squares(context)?, ends[1].squares(context)?);
                effort::spend(starts.len() * ends.len() * 8)?;
                for from in starts.iter() {
                    ends.iter().try_for_each(|to| {
                        position.add_link(Link { kind: *link.get(), from, to })
                    })?;
                }
            }
            Self::Set(variable, value) => {
                position.set_value(*variable.get(), side, value.value(context)?)?
            }
            Self::Give(kind, count) => position.add_to_hand(side, *kind, count.value(context)?)?,
            Self::If(condition, edit) if condition.holds(context)? => edit.apply(position, side)?,
            Self::If(..) => {}
            Self::Opponent(edit) => edit.apply(position, side.opponent())?,
            Self::All(edits) => edits.iter().try_for_each(|edit| edit.apply(position, side))?,
            Self::Script(command) => (command.call)(position, side)?,
        }
        Ok(())
    }

    pub(super) fn upset(&self) -> Upset {
        match self {
            Self::Transfer(Region::Moved) => Upset::Mover,
            Self::Link(..) | Self::Set(..) | Self::Give(..) => Upset::None,
            Self::If(_, edit) | Self::Opponent(edit) if edit.upset() == Upset::None => Upset::None,
            Self::All(edits) if edits.iter().all(|edit| edit.upset() == Upset::None) => Upset::None,
            _ => Upset::Any,
        }
    }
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
