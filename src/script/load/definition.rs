//! The game that scripts start from, and what they ask about it while they declare.

use std::collections::BTreeMap;

use crate::kernel::{Board, Definition, Kind, Kinds, Phase, PieceType, Result, Side};

impl Default for Definition {
    fn default() -> Self {
        Self {
            board: Board::default(),
            hands: None,
            hole_name: None,
            roles: BTreeMap::new(),
            key: None,
            side_names: Side::BOTH.map(|side| side.name().to_owned()),
            armies: Default::default(),
            seated_at: None,
            pieces: Vec::new(),
            retired: Kinds::NONE,
            fields: Vec::new(),
            phases: vec![Phase::new(Phase::MAIN)],
            events: Vec::new(),
            rules: Vec::new(),
            superseded: Vec::new(),
            mentioned: Vec::new(),
        }
    }
}

impl Definition {
    pub fn has_field(&self, name: &str) -> bool {
        self.fields.iter().any(|field| field.name == name)
    }

    /// Whether a rule or a group has this name.
    pub fn has_rule(&self, name: &str) -> bool {
        self.rules.iter().any(|rule| rule.answers_to(name))
    }

    pub fn rule_names(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().map(|rule| rule.name.as_str())
    }

    pub fn pieces(&self) -> &[PieceType] {
        &self.pieces
    }

    pub fn piece(&self, kind: Kind) -> Result<&PieceType> {
        let found = self.pieces.iter().find(|piece| piece.kind == kind);
        found.ok_or_else(|| kind.unknown(self.pieces.iter().map(|piece| piece.kind).collect()))
    }
}
