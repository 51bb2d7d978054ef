//! What a game's script calls things, and how it declared its rules. None of this bears on play.

use crate::kernel::{Board, Kind, Rule, Rules, Side};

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

    /// A rule with its names bound, but without the exceptions to it.
    pub fn without_exceptions(&self, rule: &Rule) -> Rule {
        let mut declared =
            self.declared().iter().find(|it| it.name == rule.name).unwrap_or(rule).clone();
        self.vocabulary.bind_rule(&mut declared.body).expect("it was bound with its exceptions");
        declared
    }

    /// The rules as the scripts declared them, with no name bound.
    pub fn declared(&self) -> &[Rule] {
        &self.definition.rules
    }
}

impl Board {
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
