//! The game and the rules that scripts start from, and what they ask about it while they declare.

use std::collections::BTreeMap;

use crate::game::{Definition, NULL_MOVE, PieceType};
use crate::kernel::{
    ActionRule, Board, Body, Condition, Decider, Kind, Kinds, Mover, Name, Phase, Region, Result,
    Rule, Side, Timing,
};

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

impl ActionRule {
    pub fn new(mover: Mover, pieces: Kinds) -> Self {
        Self {
            mover,
            pieces,
            phase: Name::new(Phase::MAIN),
            from: Region::All,
            gait: None,
            chain: None,
            merges_chains: false,
            onward: None,
            to: None,
            onto: None,
            partner: None,
            takes: None,
            also_takes: None,
            choices: None,
            takes_amount: false,
            when: Condition::ALWAYS,
            effect: None,
            tag: None,
            san: None,
            attacks: None,
        }
    }
}

impl Phase {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            prompt: None,
            timing: Timing::Main,
            decider: Decider::Player,
            optional: false,
            has_endings: true,
            attempts: None,
        }
    }
}

impl Rule {
    /// The rule that every game has last. It offers no action, and stands for the null move, in
    /// which a side lets its turn go by for the sake of analysis.
    pub(super) fn null_move() -> Self {
        let mut rule = ActionRule::new(Mover::Own, Kinds::NONE);
        rule.tag = Some(NULL_MOVE.into());
        Self {
            name: "null move".into(),
            place: None,
            caller: None,
            generation: 0,
            modifier: None,
            words: None,
            body: Body::Action(rule.into()),
        }
    }
}
