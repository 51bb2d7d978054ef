//! A named rule, and the sorts of rule that there are.

use std::sync::Arc;

use super::action_rule::{ActionRule, Mover};
use super::condition::Condition;
use super::edit::Edit;
use super::number::Number;
use super::region::Region;
use crate::fault::Place;
use crate::kernel::state::{Kind, Kinds, Opaque};

/// The id of the null move.
pub const NULL_MOVE: &str = "--";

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
    /// The rule that every game has last. It offers no action, and stands for the null move, in
    /// which a side lets its turn go by for the sake of analysis.
    pub(in crate::kernel) fn null_move(phase: u8) -> Self {
        let mut rule = ActionRule::new(Mover::Own, Kinds::NONE);
        (rule.tag, rule.phase.meaning) = (Some(NULL_MOVE.into()), Some(phase));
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

    /// The pieces that it makes royal, if it is such a rule.
    pub fn royal_region(&self) -> Option<&Region> {
        if let Body::Royal(region) = &self.body { Some(region) } else { None }
    }

    /// Whether `name` is its own or its group's.
    pub fn answers_to(&self, name: &str) -> bool {
        in_group(&self.name, name)
    }
}

/// The group in a rule's name, or all of a name that has no parts.
pub fn group_of(name: &str) -> &str {
    name.split_once(':').map_or(name, |(group, _)| group)
}

pub fn in_group(name: &str, group: &str) -> bool {
    name.strip_prefix(group).is_some_and(|rest| rest.is_empty() || rest.starts_with(':'))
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

    /// Whether the piece has moved by then, and the action can still be found illegal.
    pub fn bears_on_check(self) -> bool {
        (Self::Move..=Self::Transfer).contains(&self)
    }
}
