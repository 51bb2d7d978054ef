//! The state that scripts declare, and where a position keeps it.

use super::board::Coord;
use super::fault::{Fault, Place, Result};
use super::piece::{Kind, Kinds, Side};

/// A named part of the state.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub place: Option<Place>,
    pub class: Class,
    /// Each side has its own. For variables and square marks.
    pub per_side: bool,
    pub role: Role,
    /// Shown on the board beside its piece or on its square. A mark without one is not drawn.
    pub symbol: Option<char>,
    /// What a legend calls it. A variable without one is not shown.
    pub label: Option<String>,
    pub spelling: Option<Spelling>,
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
    /// Ties one square to another until either's piece leaves, arrives or changes.
    /// A `fleeting` one lasts for the next action, and only if that could capture through it.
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
    /// As `Counter`, and it sums up the game so far, so FEN leaves it out.
    History,
}

/// A field's own place in FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// A variable that is the number before the move number.
    Clock,
    /// A piece mark that is a `~` after the letter.
    Tilde,
}

/// Where a field is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Variable(Sided),
    PieceMark(Bits),
    SquareMark(Sided),
    Link(LinkKind),
}

/// An index, followed by the other side's if each has its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sided {
    first: u16,
    per_side: bool,
}

impl Sided {
    pub(super) fn index(self, side: Side) -> usize {
        usize::from(self.first) + if self.per_side { side.index() } else { 0 }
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

    pub(super) fn mask(self) -> u64 {
        ((1 << Self::width(self.max)) - 1) << self.shift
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
    index: u8,
    pub fleeting: bool,
}

impl LinkKind {
    pub(super) fn index(self) -> usize {
        self.index.into()
    }
}

/// The sets of squares that every position keeps, after one for each side.
pub(super) mod set {
    pub const NEUTRAL: usize = 2;
    pub const HOLES: usize = 3;
    pub const COVERED: usize = 4;
    pub const FIRST_KIND: usize = 5;
}

/// The layout of a game's positions.
#[derive(Debug)]
pub struct Schema {
    fields: Vec<(Field, Slot)>,
    pub(super) kinds: Kinds,
    kind_order: [u8; 64],
    /// Each variable's first value, then the empty hands.
    pub(super) start_values: Vec<i32>,
    first_hand: usize,
    pub(super) sets: usize,
    /// The parts of the state that tell positions apart.
    pub(super) keyed_values: Vec<usize>,
    pub(super) keyed_sets: Vec<usize>,
    pub(super) keyed_marks: u64,
    pub(super) has_piece_marks: bool,
}

impl Schema {
    /// FEN uses these for the state that every game has.
    const RESERVED: [&str; 4] = ["phase", "made", "left", "result"];

    pub(super) fn new(declared: &[Field], kinds: Kinds, has_hands: bool) -> Result<Self> {
        let mut schema = Self {
            fields: Vec::new(),
            kinds,
            kind_order: [0; 64],
            start_values: Vec::new(),
            first_hand: 0,
            sets: set::FIRST_KIND + kinds.len(),
            keyed_values: Vec::new(),
            keyed_sets: vec![set::HOLES],
            keyed_marks: 0,
            has_piece_marks: false,
        };
        for (order, kind) in kinds.iter().enumerate() {
            schema.kind_order[kind.index()] = order as u8;
        }
        let mut mark_bits = 0;
        for field in declared {
            let slot = schema
                .allot(field, &mut mark_bits)
                .map_err(|fault| fault.at(field.place.clone()))?;
            schema.fields.push((field.clone(), slot));
        }
        schema.first_hand = schema.start_values.len();
        if has_hands {
            let hands = kinds.len() * Side::ALL.len();
            schema.keyed_values.extend(schema.first_hand..schema.first_hand + hands);
            schema.start_values.resize(schema.first_hand + hands, 0);
        }
        Ok(schema)
    }

    fn allot(&mut self, field: &Field, mark_bits: &mut u32) -> Result<Slot> {
        Self::check_name(&field.name)?;
        let copies = if field.per_side { Side::ALL.len() } else { 1 };
        let keyed = if field.role == Role::State { copies } else { 0 };
        let sided = |first: usize| Sided { first: first as u16, per_side: field.per_side };
        Ok(match field.class {
            Class::Variable { start } => {
                let first = self.start_values.len();
                self.start_values.resize(first + copies, start);
                self.keyed_values.extend(first..first + keyed);
                Slot::Variable(sided(first))
            }
            Class::SquareMark => {
                let first = self.sets;
                self.sets += copies;
                self.keyed_sets.extend(first..first + keyed);
                Slot::SquareMark(sided(first))
            }
            Class::PieceMark { max } => {
                let bits = Bits { shift: *mark_bits as u8, max: max.max(1) };
                *mark_bits += Bits::width(bits.max);
                if *mark_bits > u64::BITS {
                    return Err(Fault::new(
                        "the piece marks need more than the 64 bits that a piece has",
                    )
                    .with_help("use fewer marks, or a lower `max`"));
                }
                self.keyed_marks |= if keyed > 0 { bits.mask() } else { 0 };
                self.has_piece_marks = true;
                Slot::PieceMark(bits)
            }
            Class::Link { fleeting } => {
                Slot::Link(LinkKind { index: self.fields.len() as u8, fleeting })
            }
        })
    }

    /// Names go into FEN as they are.
    fn check_name(name: &str) -> Result<()> {
        let plain = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '+'));
        if plain && Coord::parse(name).is_none() && !Self::RESERVED.contains(&name) {
            return Ok(());
        }
        Err(Fault::new(format!("`{name}` cannot name a variable or a mark")).with_help(format!(
            "use letters, digits and `_`, and neither a square's name nor one of: {}",
            Self::RESERVED.join(", ")
        )))
    }

    pub fn fields(&self) -> impl Iterator<Item = (&Field, Slot)> {
        self.fields.iter().map(|(field, slot)| (field, *slot))
    }

    /// The variable that is FEN's first counter.
    pub fn clock(&self) -> Option<Sided> {
        self.fields().find_map(|(field, slot)| match slot {
            Slot::Variable(variable) if field.spelling == Some(Spelling::Clock) => Some(variable),
            _ => None,
        })
    }

    /// Finds a field that `pick` accepts; `what` names that sort of field for the error.
    fn find<T>(&self, what: &str, name: &str, pick: impl Fn(Slot) -> Option<T>) -> Result<T> {
        let named = self.fields().find(|(field, _)| field.name == name);
        named.and_then(|(_, slot)| pick(slot)).ok_or_else(|| {
            let others = self.fields().filter(|&(_, slot)| pick(slot).is_some());
            let fault = Fault::unknown(what, name, others.map(|(field, _)| &field.name));
            match fault.help() {
                Some(_) => fault,
                None => fault.with_help("declare it with `game.variable`, `game.piece_mark`, `game.square_mark` or `game.link`"),
            }
        })
    }

    pub fn variable(&self, name: &str) -> Result<Sided> {
        self.find("variable", name, |slot| match slot {
            Slot::Variable(variable) => Some(variable),
            _ => None,
        })
    }

    /// A piece mark, a square mark or a link.
    pub fn mark(&self, name: &str) -> Result<Slot> {
        self.find("mark", name, |slot| (!matches!(slot, Slot::Variable(_))).then_some(slot))
    }

    pub fn piece_mark(&self, name: &str) -> Result<Bits> {
        self.find("piece mark", name, |slot| match slot {
            Slot::PieceMark(bits) => Some(bits),
            _ => None,
        })
    }

    pub fn link(&self, name: &str) -> Result<LinkKind> {
        self.find("link", name, |slot| match slot {
            Slot::Link(kind) => Some(kind),
            _ => None,
        })
    }

    pub fn check_kind(&self, kind: Kind) -> Result<Kind> {
        if self.kinds.contains(kind) { Ok(kind) } else { Err(kind.unknown(self.kinds)) }
    }

    /// A kind's number among those that the game has.
    pub(super) fn order(&self, kind: Kind) -> usize {
        self.kind_order[kind.index() % 64].into()
    }

    pub(super) fn kind_set(&self, kind: Kind) -> usize {
        set::FIRST_KIND + self.order(kind)
    }

    /// Past the last value if the game has no hands.
    pub(super) fn hand(&self, side: Side, kind: Kind) -> usize {
        self.first_hand + self.order(kind) * Side::ALL.len() + side.index()
    }
}
