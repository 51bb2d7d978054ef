//! A game as its scripts have declared it, before anything is checked.

use std::collections::BTreeMap;

use super::equipment::{Army, PieceType};
use super::phase::Phase;
use super::region::Region;
use super::rule::Rule;
use crate::fault::Place;
use crate::kernel::board::{Board, Side};
use crate::kernel::state::{Field, Kinds};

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

impl Definition {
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
