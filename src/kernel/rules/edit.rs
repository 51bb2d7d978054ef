//! Declared changes to a position.

use super::condition::{Condition, Number};
use super::hook::{Change, Hook, Name};
use super::region::Region;
use crate::kernel::state::{Bits, Kind, LinkKind, Sided, Slot};

/// A change, made on behalf of a side.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Something done to each square of a region.
    Each(Region, Touch),
    /// Pieces move at once, each from the first region's square to the second's.
    Move(Vec<[Region; 2]>),
    /// What is on the first region's square goes to the second's, in a way of its own.
    Go(Way, Box<[Region; 2]>),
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
    Script(Hook<Change>),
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

/// What becomes of the two squares of a move, where it is not a plain capture.
#[derive(Clone, Copy, Debug)]
pub enum Way {
    /// The piece buries the one on its target.
    Stack,
    /// The piece adds the one on its target to its load.
    PickUp,
    /// Buried pieces go along.
    Pile,
    /// As `Pile`, and all that is in the way goes one step on.
    Push,
}
