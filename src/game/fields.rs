//! The state that scripts declare, and how it is laid out in the kernel's [`Schema`].

use std::sync::Arc;

use crate::kernel::{
    Bits, Board, Fault, Kinds, LinkKind, Opaque, Place, Result, Schema, Sided, Slot, plane,
};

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

type Fields = Vec<(Field, Slot)>;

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
}

impl Schema {
    pub fn new(board: &Board, declared: &[Field], kinds: Kinds, has_hands: bool) -> Result<Self> {
        let mut schema = Self {
            fields: Arc::new(()),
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
        let (sides, mut mark_bits, mut fields) = (board.sides().len(), Vec::new(), Fields::new());
        for field in declared {
            let slot = schema.allot(field, sides, &mut mark_bits);
            fields.push((field.clone(), slot.map_err(|it| it.at(field.place.clone()))?));
        }
        schema.first_piece_mark = schema.keyed_planes.len();
        schema.keyed_planes.append(&mut mark_bits);
        for (order, kind) in kinds.iter().enumerate() {
            schema.kind_order[kind.index()] = order as u8;
            schema.hands[kind.index()] = has_hands.then(|| schema.allot_values(sides, 1, 0, true));
        }
        Ok(Self { fields: Arc::new(fields), ..schema })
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
        let fields: &Fields = self.fields.downcast_ref().expect("`new` has put them there");
        fields.iter().map(|(field, slot)| (field, *slot))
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
