//! A game as its scripts have declared it, before anything is checked.

use std::collections::BTreeMap;

use super::equipment::{Army, PieceType};
use crate::kernel::{Board, Field, Kinds, Phase, Place, Rule, Rules, Side};

/// All that scripts have said about a game.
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

impl Definition {
    /// The kinds that can be in check.
    pub fn royal_kinds(&self) -> Kinds {
        Rule::royal_kinds(&self.rules) & self.pieces.iter().map(|piece| piece.kind).collect()
    }

    pub fn army(&self, side: Side) -> &Army {
        &self.armies[side.index()]
    }
}

impl Rules {
    /// What these rules were compiled from, with no name bound.
    pub fn definition(&self) -> &Definition {
        self.source.downcast_ref().expect("rules are compiled from a definition")
    }

    pub fn army(&self, side: Side) -> &Army {
        self.definition().army(side)
    }

    /// What the game calls a side's hand, if it has hands.
    pub fn hands(&self) -> Option<&str> {
        self.definition().hands.as_deref()
    }
}
