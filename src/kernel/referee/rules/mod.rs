//! What a script declares, and what it means: gaits, regions, conditions, edits and endings.
//!
//! Start with [`Body`], which lists the sorts of rule.

mod action_rule;
mod condition;
mod edit;
mod gait;
mod hook;
mod number;
mod phase;
mod region;
mod rule;
mod walk;

pub use action_rule::{ActionRule, Chain, Mover};
pub use condition::Condition;
pub use edit::{Edit, Touch, Way};
pub use gait::{Gait, Leg, Path, Recipe};
pub use hook::{Command, Hook, Name, Uses};
pub use number::Number;
pub use phase::{Decider, Phase, Timing};
pub use region::{Axis, Point, Region};
pub use rule::{Body, Ending, Impossible, Rule, Score, Stage, Transform, Verdict};
pub use walk::{Part, PartMut, Reads};
