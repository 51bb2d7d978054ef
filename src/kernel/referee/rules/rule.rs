//! A named rule, and the sorts of rule that there are.

use std::sync::Arc;

use super::action_rule::ActionRule;
use super::condition::Condition;
use super::edit::Edit;
use super::number::Number;
use super::region::Region;
use crate::fault::Place;
use crate::kernel::state::{Action, Kind, Kinds, Opaque};

/// A named rule. One that is named `group: part` belongs to `group`.
#[derive(Clone, Debug)]
pub struct Rule {
    pub name: String,
    pub place: Option<Place>,
    /// The line that called the library which declared it, if a library did.
    pub caller: Option<Place>,
    /// Which script of the base declared it: 0 for the base itself, 1 for its parent, and so on.
    pub generation: usize,
    /// The modifier that declared it.
    pub modifier: Option<String>,
    /// The script's own words for what it does.
    pub words: Option<Arc<str>>,
    pub body: Body,
}

impl Rule {
    /// The kinds that some rules could make royal.
    pub fn royal_kinds(rules: &[Self]) -> Kinds {
        rules.iter().fold(Kinds::NONE, |all, rule| match &rule.body {
            Body::Royal(region) => all | region.possible_kinds(),
            _ => all,
        })
    }
}

/// What a rule does.
#[derive(Clone, Debug)]
pub enum Body {
    /// Offers actions.
    Action(Box<ActionRule>),
    /// No action of this sort is legal.
    Forbid(Condition),
    /// While an action of this sort is legal, no other is. With a score, nor is one that scores less.
    Compel(Condition, Option<Number>),
    Transform(Transform),
    /// An action of this sort may also be made with a tag, which other rules can ask for.
    Variation {
        tag: String,
        when: Condition,
    },
    /// Takes the place of a piece's going to its target.
    Instead {
        when: Condition,
        edit: Edit,
    },
    /// Runs at a [`Stage`], or when a script announces an event of its own.
    Trigger {
        event: String,
        when: Condition,
        edit: Edit,
    },
    Ending(Ending),
    /// The pieces that can be in check.
    Royal(Region),
    /// Squares on which a royal piece is never in check.
    Shelter(Region),
    /// Squares that a side sees. Where there is no such rule, it sees them all.
    Sight(Region),
    /// Pieces that a side takes for another kind, or with no kind does not see at all.
    Disguise(Region, Option<Kind>),
    /// So many more actions in a turn.
    Extra(Number),
    /// Ends a phase before its last action.
    Cut(Condition),
    /// Suspends another rule or a group, or with no name, every action of a piece on the board.
    Except {
        rule: Option<String>,
        when: Condition,
    },
    /// In place of a draw, the side with the most of this wins.
    TieBreak(Number),
    /// How much better a side stands for it, in hundredths of the weakest piece.
    Hint(Number),
    Impossible(Impossible),
    /// Says how positions or actions are written, which has no bearing on play.
    Notation(Opaque),
}

/// Something that play cannot bring about for a side.
#[derive(Clone, Debug)]
pub struct Impossible {
    pub when: Condition,
    /// The side's pieces that it is about. Without them it is about the side itself.
    pub pieces: Option<Region>,
    /// The end of a sentence that begins with the side or the piece.
    pub says: String,
}

/// A piece becomes another as it moves.
#[derive(Clone, Debug)]
pub struct Transform {
    pub pieces: Kinds,
    pub into: Vec<Kind>,
    pub may: Condition,
    /// Where this holds, the piece may change and may not stay as it is.
    pub must: Condition,
    /// Once it is bound: for each action rule, whether its actions can change a piece in this way.
    pub action_rules: Vec<bool>,
}

impl Transform {
    pub fn applies_to(&self, action: Action) -> bool {
        self.pieces.contains(action.kind) && self.action_rules[usize::from(action.action_rule)]
    }
}

/// A way for the game to end, judged for each side.
#[derive(Clone, Debug)]
pub struct Ending {
    pub verdict: Verdict,
    pub when: Condition,
    /// It ends a game in play, but perft and records go on past it.
    pub counted: bool,
    /// What the sides score, if not the verdict's whole or half point.
    pub score: Option<Score>,
}

#[derive(Clone, Debug)]
pub enum Score {
    /// The side of which the ending is true gets so many [parts](Scores::POINT) of the point.
    Share(i32),
    /// Each side gets the whole points that this comes to for it.
    Points(Number),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win,
    Lose,
    Draw,
}

/// A moment at which triggers run. An action passes from `Before` to `After`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Before,
    Move,
    Aftermath,
    /// The last stage that bears on legality.
    Transfer,
    After,
    TurnEnd,
    TurnStart,
    /// Before each decision, also in a position that was set up by hand.
    Decision,
    Outcome,
    /// Once, with the seed at hand.
    Setup,
    /// For each side, once the set-up is complete.
    Ready,
    /// For a side that has lost while others play on.
    SideOut,
    /// For a side whose attempt is not legal.
    Refused,
}

impl Stage {
    pub const OF_ACTION: [Self; 5] =
        [Self::Before, Self::Move, Self::Aftermath, Self::Transfer, Self::After];

    /// Whether the piece has moved by then, and the action can still be found illegal.
    pub fn bears_on_check(self) -> bool {
        (Self::Move..=Self::Transfer).contains(&self)
    }
}
