//! What a game's script calls things, and how it declared its rules. None of this bears on play.

use crate::kernel::{Board, Coord, Fault, Kind, Place, Result, Rule, Rules, Side, Square, Turn};

impl Rules {
    /// What people call a side in this game. Programs use [`Board::side_id`].
    pub fn side_name(&self, side: Side) -> &str {
        self.board()
            .seat(side)
            .map_or_else(|| &self.definition.side_names[side.index() % 2], |seat| &seat.name)
    }

    /// The rules that one script declared and a later one removed or replaced.
    pub fn superseded(&self) -> &[Rule] {
        &self.definition.superseded
    }

    pub fn role(&self, role: &str) -> Option<&str> {
        self.definition.roles.get(role).map(String::as_str)
    }

    /// What the game calls a hole.
    pub fn hole_name(&self) -> &str {
        self.definition.hole_name.as_deref().unwrap_or("hole")
    }

    /// See [`Definition::key`](crate::kernel::Definition::key).
    pub fn key(&self) -> Option<&str> {
        self.definition.key.as_deref()
    }

    /// The rules as the scripts declared them, with no name bound.
    pub fn declared(&self) -> &[Rule] {
        &self.definition.rules
    }
}

impl Board {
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

impl Rule {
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
