//! A game as its scripts have declared it, before anything is checked.

use std::collections::BTreeMap;

use super::equipment::{Army, PieceType};
use super::phase::Phase;
use super::region::Region;
use super::rule::Rule;
use crate::fault::{Place, Result};
use crate::kernel::board::{Board, Side};
use crate::kernel::state::{Field, Kind, Kinds};

/// All that the kernel is told about a game.
#[derive(Clone, Debug)]
pub struct Definition {
    pub board: Board,
    /// What the game calls a side's hand, if it has hands.
    pub hands: Option<String>,
    /// What the game calls a hole, if it has a word of its own.
    pub hole_name: Option<String>,
    /// The rule, group or variable that plays each role which the layers above know.
    pub roles: BTreeMap<&'static str, String>,
    /// Tells this game from all others. There is none once the rules have changed since their load.
    pub key: Option<String>,
    pub side_names: [String; 2],
    pub armies: [Army; Side::ALL.len()],
    /// The line that gave the game more than two sides.
    pub seated_at: Option<Place>,
    pub pieces: Vec<PieceType>,
    /// The kinds that were removed. Inherited rules may still name them.
    pub retired: Kinds,
    pub fields: Vec<Field>,
    pub phases: Vec<Phase>,
    pub events: Vec<String>,
    pub rules: Vec<Rule>,
    /// The rules that a later script has removed or replaced.
    pub superseded: Vec<Rule>,
    /// The names of all the rules that there have been, and of those that modifiers ruled out.
    pub mentioned: Vec<String>,
}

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

    /// The kinds that can be in check.
    pub fn royal_kinds(&self) -> Kinds {
        let declared: Kinds = self.pieces.iter().map(|piece| piece.kind).collect();
        let regions = self.rules.iter().filter_map(Rule::royal_region);
        regions.map(Region::possible_kinds).fold(Kinds::NONE, |all, kinds| all | kinds) & declared
    }

    pub fn army(&self, side: Side) -> &Army {
        &self.armies[side.index()]
    }
}
