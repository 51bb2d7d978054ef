//! A game as its scripts have declared it, before anything is checked.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Field;
use super::equipment::{Army, PieceType};
use crate::kernel::{
    Action, ActionRule, Board, Body, Kinds, Phase, Place, Rule, RuleId, Rules, Side,
};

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

/// What [`Rules`] keep for the layers above the kernel.
pub struct Declarations {
    /// With no name bound.
    pub definition: Arc<Definition>,
    /// Its rules, bound and with their exceptions worked in, and then the null move.
    pub bound: Vec<Rule>,
}

impl Rules {
    pub fn declarations(&self) -> &Declarations {
        self.source.downcast_ref().expect("rules are compiled from declarations")
    }

    pub fn definition(&self) -> &Definition {
        &self.declarations().definition
    }

    /// Every rule of the game, [bound](Declarations::bound) and in the order declared.
    pub fn iter(&self) -> impl Iterator<Item = (RuleId, &Rule)> {
        let bound = &self.declarations().bound;
        (0..).map(RuleId).zip(&bound[..bound.len() - 1])
    }

    pub fn rule(&self, id: RuleId) -> &Rule {
        &self.declarations().bound[id.index()]
    }

    /// The rule that offers an action, as [`iter`](Self::iter) has it.
    pub fn action_rule(&self, action: Action) -> &ActionRule {
        match &self.rule(self.rule_of(action)).body {
            Body::Action(action_rule) => action_rule,
            _ => unreachable!("only an action rule is compiled as one"),
        }
    }

    pub fn army(&self, side: Side) -> &Army {
        self.definition().army(side)
    }

    /// What the game calls a side's hand, if it has hands.
    pub fn hands(&self) -> Option<&str> {
        self.definition().hands.as_deref()
    }
}
