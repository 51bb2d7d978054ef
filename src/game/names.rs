//! What a game's script calls things, and how it declared its rules. None of this bears on play.

use super::Turn;
use crate::kernel::{
    Bits, Board, Coord, Fault, Kind, LinkKind, Place, Result, Rule, Rules, Schema, Side, Sided,
    Slot, Square, Stage,
};

impl Rules {
    /// What people call a side in this game. Programs use [`Board::side_id`].
    pub fn side_name(&self, side: Side) -> &str {
        self.board()
            .seat(side)
            .map_or_else(|| &self.definition().side_names[side.index() % 2], |seat| &seat.name)
    }

    /// The rules that one script declared and a later one removed or replaced.
    pub fn superseded(&self) -> &[Rule] {
        &self.definition().superseded
    }

    pub fn role(&self, role: &str) -> Option<&str> {
        self.definition().roles.get(role).map(String::as_str)
    }

    /// What the game calls a hole.
    pub fn hole_name(&self) -> &str {
        self.definition().hole_name.as_deref().unwrap_or("hole")
    }

    /// See [`Definition::key`](crate::game::Definition::key).
    pub fn key(&self) -> Option<&str> {
        self.definition().key.as_deref()
    }

    /// The rules as the scripts declared them, with no name bound.
    pub fn declared(&self) -> &[Rule] {
        &self.definition().rules
    }
}

impl Schema {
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
}

impl Stage {
    /// In the order of the variants.
    pub const NAMES: [&str; 13] = [
        "before",
        "move",
        "aftermath",
        "transfer",
        "after",
        "turn end",
        "turn start",
        "decision",
        "outcome",
        "setup",
        "ready",
        "side out",
        "refused",
    ];

    /// One of the stages that an action passes through.
    pub fn of_action(name: &str) -> Result<Self> {
        let found = Self::OF_ACTION.into_iter().find(|&stage| Self::NAMES[stage as usize] == name);
        found.ok_or_else(|| Fault::unknown("stage", name, &Self::NAMES[..Self::OF_ACTION.len()]))
    }
}

impl Board {
    pub fn files(&self) -> u8 {
        self.size[0]
    }

    pub fn ranks(&self) -> u8 {
        self.size[1]
    }

    /// The square with a [`Cell::address`].
    pub fn at(&self, address: Coord) -> Option<Square> {
        self.cells.binary_search_by_key(&address, |cell| cell.address).ok().map(Square::new)
    }

    /// See [`Sight::at`].
    pub fn seen_by(&self, side: Side, square: Square) -> Coord {
        self.sight(side, square).at
    }

    /// What scripts and programs call a side. In a game of two, that is always white or black.
    pub fn side_id(&self, side: Side) -> &'static str {
        self.seat(side).map_or(side.name(), |seat| &seat.name)
    }

    /// See [`Seat::facing`].
    pub fn facing(&self, side: Side) -> u16 {
        self.seat(side).map_or(if side == Side::White { 0 } else { 180 }, |seat| seat.facing)
    }

    pub fn side_named(&self, name: &str) -> Result<Side> {
        let found = self.sides().iter().find(|&side| self.side_id(side) == name);
        found.ok_or_else(|| {
            Fault::unknown("side", name, self.sides().iter().map(|it| self.side_id(it)))
        })
    }

    /// The square's name as it stands in an action id.
    pub fn label(&self, square: Square) -> Coord {
        let at = self.coord(square);
        if self.flat_ids { at.flat() } else { at }
    }

    /// The first letter of a side's name, which stands for it in a FEN.
    pub fn initial(&self, side: Side) -> char {
        self.side_id(side).chars().next().unwrap_or_default()
    }
}

impl Kind {
    /// The letter in small type and without its `+`, as the id of a promotion has it.
    pub fn small_letter(self) -> String {
        self.to_string().trim_start_matches('+').to_lowercase()
    }
}

impl Turn {
    /// As [`name`](Self::name), but where there are more than two sides, each has its own.
    pub(crate) fn id(self, board: &Board) -> &'static str {
        if let Self::Side(side) = self { board.side_id(side) } else { self.name() }
    }

    /// `chance`, `both`, or the [name of the side](Side::name).
    pub fn name(self) -> &'static str {
        match self {
            Self::Side(side) => side.name(),
            Self::Chance => "chance",
            Self::Both => "both",
        }
    }
}

/// The group in a rule's name, or all of a name that has no parts.
pub fn group_of(name: &str) -> &str {
    name.split_once(':').map_or(name, |(group, _)| group)
}

pub fn in_group(name: &str, group: &str) -> bool {
    name.strip_prefix(group).is_some_and(|rest| rest.is_empty() || rest.starts_with(':'))
}

impl Rule {
    /// Whether `name` is its own or its group's.
    pub fn answers_to(&self, name: &str) -> bool {
        in_group(&self.name, name)
    }

    /// The line of a variant or a modifier that brought it into the game.
    pub fn author(&self) -> Option<&Place> {
        self.caller.as_ref().or(self.place.as_ref())
    }
}

impl Side {
    pub(crate) fn named(name: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|side| side.name() == name);
        found.ok_or_else(|| Fault::unknown("side", name, Self::BOTH.map(Self::name)))
    }
}

impl Coord {
    pub fn is_number(self) -> bool {
        self.file == Self::NO_LETTER
    }
}
