//! A rule that offers actions.

use std::sync::Arc;

use super::condition::Condition;
use super::edit::Edit;
use super::gait::Gait;
use super::hook::{Hook, Name};
use super::phase::Phase;
use super::region::Region;
use crate::kernel::state::Kinds;

/// An action's parts are worked out in this order: the piece, its target, its partner, its victims
/// and a choice. Each region can refer to the parts before it.
#[derive(Clone, Debug)]
pub struct ActionRule {
    pub mover: Mover,
    pub pieces: Kinds,
    pub phase: Name<u8>,
    /// Where the piece has to stand.
    pub from: Region,
    pub gait: Option<Gait>,
    /// Whether the piece goes on capturing within the same action.
    pub chain: Option<Chain>,
    /// Whether chains with the same ends and victims are one action.
    pub merges_chains: bool,
    /// In place of more captures, its chain is one step to an empty square of this region.
    pub onward: Option<Region>,
    /// Narrows the targets. Without a gait, they are the empty or enemy squares in it.
    pub to: Option<Region>,
    /// The targets, whatever stands on them. Nothing is captured for standing there.
    pub onto: Option<Region>,
    /// There is an action for each square of this region.
    pub partner: Option<Region>,
    /// The action captures every piece here, and is only offered if there is one.
    pub takes: Option<Region>,
    /// The action captures every piece here, if there is any.
    pub also_takes: Option<Region>,
    /// There is an action for each of these words.
    pub choices: Option<Hook<Vec<Arc<str>>>>,
    /// Whether the player adds a number to the action.
    pub takes_amount: bool,
    pub when: Condition,
    /// Takes the place of capturing the victim and going to the target.
    pub effect: Option<Edit>,
    /// A word that is added to the id of each of its actions.
    pub tag: Option<String>,
    /// How people write its actions, if not as moves.
    pub san: Option<String>,
    /// Whether it gives check. By default, what it could capture is attacked.
    pub attacks: Option<bool>,
}

/// Whether a piece that has captured, and could capture again from where it landed, has a choice.
/// The pieces that it has jumped stay in its way until the action is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chain {
    May,
    Must,
}

/// Who or what acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mover {
    Own,
    Enemy,
    Neutral,
    /// A piece from the side's hand.
    Hand,
    /// The side itself, with no piece.
    Player,
    /// Time, which belongs to neither side and is above every rule.
    Clock,
}

impl ActionRule {
    pub fn starts_on_board(&self) -> bool {
        matches!(self.mover, Mover::Own | Mover::Enemy | Mover::Neutral)
    }

    pub fn has_target(&self) -> bool {
        self.gait.is_some() || self.to.is_some() || self.onto.is_some() || self.mover == Mover::Hand
    }

    /// Whether a piece just goes to a square and captures, with no effect of the rule's own.
    pub fn is_ordinary(&self) -> bool {
        (self.starts_on_board() || self.mover == Mover::Hand)
            && self.has_target()
            && self.lands_plainly()
            && self.effect.is_none()
    }

    /// Whether a move may capture more than one step of its gait does.
    pub fn captures_further(&self) -> bool {
        self.also_takes.is_some() || self.chain.is_some()
    }

    /// Whether what it could capture can only be told with the victims on the board.
    pub fn needs_victims(&self) -> bool {
        let captures_on_the_way = self.gait.iter().any(Gait::captures_on_the_way);
        self.takes.is_some() || self.captures_further() || captures_on_the_way
    }

    /// Whether a piece and a target are all that an action needs.
    pub fn goes_plainly(&self) -> bool {
        self.partner.is_none()
            && self.takes.is_none()
            && self.choices.is_none()
            && !self.takes_amount
    }

    /// Whether besides, it captures what stands on its target.
    pub fn lands_plainly(&self) -> bool {
        self.onto.is_none() && self.goes_plainly()
    }

    /// Whether the squares on which it could capture count as attacked.
    pub fn gives_check(&self) -> bool {
        let captures = self.gait.as_ref().map_or(self.to.is_some(), Gait::captures);
        let by_default = match self.takes.is_some() || self.also_takes.is_some() {
            true => self.mover != Mover::Clock,
            false => {
                captures && self.onto.is_none() && matches!(self.mover, Mover::Own | Mover::Neutral)
            }
        };
        self.attacks.unwrap_or(by_default && *self.phase.text == *Phase::MAIN)
    }
}
