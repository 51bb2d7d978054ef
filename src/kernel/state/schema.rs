//! The state that scripts declare, and where a position keeps it.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use super::kind::{Kind, Kinds};
use crate::fault::{Fault, Place, Result};
use crate::kernel::board::{Board, Side};

/// A value that the kernel keeps for the layers above it, and never looks into.
pub type Opaque = Arc<dyn Any + Send + Sync>;

/// What a view has in place of a secret value.
pub const HIDDEN: i32 = i32::MIN;

/// A named part of the state: a variable, a mark or a link.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub place: Option<Place>,
    pub class: Class,
    /// Each side has its own. For variables and square marks.
    pub per_side: bool,
    pub role: Role,
    /// How many numbers a variable has: one, or one for each card that it can hold.
    pub places: u16,
    /// Only its owner sees it, even if it has a label. A shared one has no owner.
    pub is_secret: bool,
    /// Shown on the board beside its piece or on its square. A mark without one is not drawn.
    pub symbol: Option<char>,
    /// What a legend calls it. A variable without one is not shown.
    pub label: Option<String>,
    /// How a notation writes it, if it has a place of its own there.
    pub notation: Option<Opaque>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Variable {
        start: i32,
    },
    /// A number from 0 to `max` that travels with a piece.
    PieceMark {
        max: u32,
    },
    SquareMark,
    /// Ties one square to another until a piece leaves, arrives or changes on either.
    /// A `fleeting` link lasts for one action, and only if an action could use it to capture.
    Link {
        fleeting: bool,
    },
}

/// How far a field is part of the position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    State,
    /// Positions that differ by it alone are the same for repetition.
    Counter,
    /// A counter that sums up the game so far, and so is left out when a position is written down.
    History,
}

/// Where a field is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Variable(Sided),
    PieceMark(Bits),
    SquareMark(Sided),
    Link(LinkKind),
}

/// The index of a variable or a plane. If each side has its own, the other sides' come next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sided {
    first: u16,
    /// How far each side's lies after the last side's, or 0 if all share one.
    stride: u16,
    places: u16,
}

impl Sided {
    /// Adds room for each side's places to a list of planes or values, and points to it.
    fn allot(keyed: &mut Vec<bool>, sides: usize, places: u16, is_keyed: bool) -> Self {
        let first = keyed.len();
        keyed.resize(first + sides * usize::from(places), is_keyed);
        Self { first: first as u16, stride: if sides > 1 { places } else { 0 }, places }
    }

    /// Each of a variable's [places](Field::places), of which it is itself the first.
    pub fn places(self) -> impl Iterator<Item = Self> {
        (0..self.places).map(move |place| Self { first: self.first + place, ..self })
    }

    pub fn is_per_side(self) -> bool {
        self.stride > 0
    }

    pub fn index(self, side: Side) -> usize {
        usize::from(self.first) + side.index() * usize::from(self.stride)
    }
}

/// One mark's part of a piece's marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits {
    shift: u8,
    pub max: u32,
}

impl Bits {
    fn width(max: u32) -> u32 {
        u32::BITS - max.leading_zeros()
    }

    pub fn mask(self) -> u64 {
        ((1 << Self::width(self.max)) - 1) << self.shift
    }

    /// Its bits, counted from the lowest of all the marks.
    pub fn range(self) -> Range<usize> {
        self.shift.into()..usize::from(self.shift) + Self::width(self.max) as usize
    }

    pub fn get(self, marks: u64) -> u32 {
        ((marks & self.mask()) >> self.shift) as u32
    }

    /// `marks` with this one set to `value`.
    pub fn with(self, marks: u64, value: i64) -> Result<u64> {
        match u32::try_from(value) {
            Ok(value) if value <= self.max => {
                Ok(marks & !self.mask() | u64::from(value) << self.shift)
            }
            _ => Err(Fault::new(format!(
                "this mark counts from 0 to {}, so it cannot be {value}",
                self.max
            ))
            .with_help("raise `max` where the mark is declared")),
        }
    }
}

/// Which declared link a link is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkKind {
    /// The plane of the squares from which such links start.
    pub plane: u16,
    pub fleeting: bool,
}

/// The indices of the sets of squares that a state keeps. Each side's pieces come first, at the
/// side's own index. After these come the kinds, the square marks and links, and the piece marks.
pub mod plane {
    pub const NEUTRAL: usize = 4;
    /// The squares with a piece on top.
    pub const OCCUPIED: usize = 5;
    pub const HOLES: usize = 6;
    /// The squares with buried pieces.
    pub const COVERED: usize = 7;
    /// Both ends of every link.
    pub const LINKED: usize = 8;
    pub const FIRST_KIND: usize = 9;
}

/// Which plane or value stands for each part of a game's state.
#[derive(Debug)]
pub struct Schema {
    fields: Vec<(Field, Slot)>,
    pub kinds: Kinds,
    pub has_hands: bool,
    kind_order: [u8; 128],
    /// For each kind, the variable that counts it in a hand.
    hands: [Option<Sided>; 128],
    first_piece_mark: usize,
    /// Each variable's first value, then the empty hands.
    pub start_values: Vec<i32>,
    /// For each value and each plane, whether a change to it changes the key of the fields.
    pub(super) keyed_values: Vec<bool>,
    pub(super) keyed_planes: Vec<bool>,
}

impl Schema {
    pub fn new(board: &Board, declared: &[Field], kinds: Kinds, has_hands: bool) -> Result<Self> {
        let mut schema = Self {
            fields: Vec::new(),
            kinds,
            has_hands,
            kind_order: [0; 128],
            hands: [None; 128],
            first_piece_mark: 0,
            start_values: Vec::new(),
            keyed_values: Vec::new(),
            keyed_planes: (0..plane::FIRST_KIND + kinds.len())
                .map(|it| it == plane::HOLES)
                .collect(),
        };
        let (sides, mut mark_bits) = (board.sides().len(), Vec::new());
        for field in declared {
            let slot = schema.allot(field, sides, &mut mark_bits);
            schema.fields.push((field.clone(), slot.map_err(|it| it.at(field.place.clone()))?));
        }
        schema.first_piece_mark = schema.keyed_planes.len();
        schema.keyed_planes.append(&mut mark_bits);
        for (order, kind) in kinds.iter().enumerate() {
            schema.kind_order[kind.index()] = order as u8;
            schema.hands[kind.index()] = has_hands.then(|| schema.allot_values(sides, 1, 0, true));
        }
        Ok(schema)
    }

    fn allot_values(&mut self, sides: usize, places: u16, start: i32, is_keyed: bool) -> Sided {
        let variable = Sided::allot(&mut self.keyed_values, sides, places, is_keyed);
        self.start_values.resize(self.keyed_values.len(), start);
        variable
    }

    /// Finds room for a field. `mark_bits` tells of each bit of the piece marks whether it is keyed.
    fn allot(&mut self, field: &Field, sides: usize, mark_bits: &mut Vec<bool>) -> Result<Slot> {
        let (copies, is_keyed) =
            (if field.per_side { sides } else { 1 }, field.role == Role::State);
        Ok(match field.class {
            Class::Variable { start } => {
                Slot::Variable(self.allot_values(copies, field.places, start, is_keyed))
            }
            Class::SquareMark => {
                Slot::SquareMark(Sided::allot(&mut self.keyed_planes, copies, 1, is_keyed))
            }
            Class::PieceMark { max } => {
                let bits = Bits { shift: mark_bits.len() as u8, max: max.max(1) };
                mark_bits.resize(bits.range().end, is_keyed);
                if mark_bits.len() > u64::BITS as usize {
                    return Err(Fault::new(
                        "the piece marks need more than the 64 bits that a piece has",
                    )
                    .with_help("use fewer marks, or a lower `max`"));
                }
                Slot::PieceMark(bits)
            }
            Class::Link { fleeting } => {
                let plane = Sided::allot(&mut self.keyed_planes, 1, 1, false).first;
                Slot::Link(LinkKind { plane, fleeting })
            }
        })
    }

    pub fn fields(&self) -> impl Iterator<Item = (&Field, Slot)> {
        self.fields.iter().map(|(field, slot)| (field, *slot))
    }

    pub fn check_kind(&self, kind: Kind) -> Result<Kind> {
        if self.kinds.contains(kind) { Ok(kind) } else { Err(kind.unknown(self.kinds)) }
    }

    /// A kind's number among those that the game has.
    pub fn order(&self, kind: Kind) -> usize {
        self.kind_order[kind.index() % 128].into()
    }

    pub fn kind_plane(&self, kind: Kind) -> usize {
        plane::FIRST_KIND + self.order(kind)
    }

    /// The planes of one piece mark, from its lowest bit up.
    pub fn planes_of(&self, bits: Bits) -> Range<usize> {
        self.first_piece_mark + bits.range().start..self.first_piece_mark + bits.range().end
    }

    /// The planes that have a side's mark, or the starts of a link.
    #[inline(always)]
    pub fn planes_of_mark(&self, mark: Slot, side: Side) -> Range<usize> {
        let only = |plane| plane..plane + 1;
        match mark {
            Slot::SquareMark(mark) => only(mark.index(side)),
            Slot::Link(kind) => only(kind.plane.into()),
            Slot::PieceMark(bits) => self.planes_of(bits),
            Slot::Variable(_) => 0..0,
        }
    }

    /// The planes of all the piece marks, from their lowest bit up.
    pub fn piece_mark_planes(&self) -> Range<usize> {
        self.first_piece_mark..self.keyed_planes.len()
    }

    /// The variable that counts a kind in a hand, if the game has hands and that kind.
    pub fn hand(&self, kind: Kind) -> Option<Sided> {
        self.hands[kind.index() % 128]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn piece_mark(name: &str, max: u32) -> Field {
        Field {
            name: name.into(),
            place: None,
            class: Class::PieceMark { max },
            per_side: false,
            role: Role::State,
            places: 1,
            is_secret: false,
            symbol: None,
            label: None,
            notation: None,
        }
    }

    #[test]
    fn piece_marks_share_a_word_without_touching_each_other() {
        let fields = [piece_mark("lives", 5), piece_mark("moved", 1)];
        let schema = Schema::new(&Board::default(), &fields, Kinds::NONE, false).unwrap();
        let [lives, moved] = ["lives", "moved"].map(|name| schema.piece_mark(name).unwrap());
        let marks = moved.with(lives.with(0, 5).unwrap(), 1).unwrap();
        assert_eq!((lives.get(marks), moved.get(marks)), (5, 1));
        assert!(lives.with(marks, 6).is_err());
    }
}
