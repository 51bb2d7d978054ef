//! A sort of action that a script offers.

use std::sync::Arc;

use super::condition::Condition;
use super::context::{Name, Query};
use super::edit::Edit;
use super::fault::{Fault, Result};
use super::flow::Phase;
use super::gait::Gait;
use super::piece::{Kinds, Side};
use super::region::Region;

/// Its parts are worked out in order: the piece, its target, its partner, its victim, a choice.
#[derive(Clone, Debug)]
pub struct ActionRule {
    pub mover: Mover,
    pub pieces: Kinds,
    pub phase: Name<u8>,
    pub from: Region,
    pub gait: Option<Gait>,
    /// Narrows the targets. Without a gait, they are the empty or enemy squares in it.
    pub to: Option<Region>,
    /// The targets, whatever stands on them. Nothing is captured for standing there.
    pub onto: Option<Region>,
    pub partner: Option<Region>,
    pub takes: Option<Region>,
    pub choices: Option<Query<Vec<Arc<str>>>>,
    pub takes_amount: bool,
    pub when: Condition,
    /// Takes the place of capturing the victim and going to the target.
    pub effect: Option<Edit>,
    pub tag: Option<String>,
    /// Its own spelling in SAN.
    pub san: Option<String>,
    /// Whether it gives check. By default, what it could capture is attacked.
    pub attacks: Option<bool>,
}

/// What acts.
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
    pub const MAX_STRIDES: usize = 256;

    pub fn new(mover: Mover, pieces: Kinds) -> Self {
        Self {
            mover,
            pieces,
            phase: Name::new(Phase::MAIN),
            from: Region::All,
            gait: None,
            to: None,
            onto: None,
            partner: None,
            takes: None,
            choices: None,
            takes_amount: false,
            when: Condition::ALWAYS,
            effect: None,
            tag: None,
            san: None,
            attacks: None,
        }
    }

    pub fn starts_on_board(&self) -> bool {
        matches!(self.mover, Mover::Own | Mover::Enemy | Mover::Neutral)
    }

    /// The side whose way the gait is turned, when `side` acts.
    pub(super) fn facing(&self, side: Side) -> Side {
        if self.mover == Mover::Enemy { side.opponent() } else { side }
    }

    pub(super) fn has_target(&self) -> bool {
        self.gait.is_some() || self.to.is_some() || self.onto.is_some() || self.mover == Mover::Hand
    }

    /// Whether a piece just goes to a square, capturing what stands there.
    pub fn is_ordinary(&self) -> bool {
        (self.starts_on_board() || self.mover == Mover::Hand)
            && self.has_target()
            && self.lands_plainly()
            && self.effect.is_none()
    }

    /// Whether its gait says all about it.
    pub fn is_gait_alone(&self) -> bool {
        let is_anywhere = matches!(self.from, Region::All) && self.to.is_none();
        self.is_ordinary() && is_anywhere && self.when.constant() == Some(true)
    }

    pub(super) fn lands_plainly(&self) -> bool {
        self.onto.is_none()
            && self.partner.is_none()
            && self.takes.is_none()
            && self.choices.is_none()
            && !self.takes_amount
    }

    pub(super) fn gives_check(&self) -> bool {
        let captures = self
            .gait
            .as_ref()
            .map_or(self.to.is_some(), |gait| gait.strides.iter().any(|stride| stride.captures));
        let by_default = match self.takes {
            Some(_) => self.mover != Mover::Clock,
            None => {
                captures && self.onto.is_none() && matches!(self.mover, Mover::Own | Mover::Neutral)
            }
        };
        self.attacks.unwrap_or(by_default && *self.phase.text == *Phase::MAIN)
    }

    pub(super) fn validate(&self) -> Result<()> {
        if self.gait.is_some() && !self.starts_on_board() {
            return Err(Fault::new("a gait needs a piece on the board to start from")
                .with_help("name it with `piece`"));
        }
        if self.gait.as_ref().is_some_and(|gait| gait.strides.len() > Self::MAX_STRIDES) {
            return Err(Fault::new(format!(
                "a gait may have {} directions at most",
                Self::MAX_STRIDES
            )));
        }
        if self.takes_amount && self.choices.is_some() {
            return Err(Fault::new("an action has `choices` or an `amount`, but not both"));
        }
        self.tag.iter().try_for_each(|tag| check_tag(&tag.replace("{partner}", "a1")))
    }
}

/// Tags and choices become part of an id, which stands in PGN and on command lines as it is.
const RESERVED: &str = "{}()[];,$%!?\"";

fn is_unfit(c: char) -> bool {
    c.is_whitespace() || c.is_control() || RESERVED.contains(c)
}

/// A rule's name in a form that can be part of an id.
pub(super) fn as_tag(name: &str) -> String {
    let words = name.split(|c| is_unfit(c) || "+#:".contains(c)).filter(|word| !word.is_empty());
    Some(words.collect::<Vec<_>>().join("-")).filter(|tag| !tag.is_empty()).unwrap_or("rule".into())
}

pub(super) fn check_tag(tag: &str) -> Result<()> {
    if tag.is_empty() || tag.len() > 200 || tag.contains(is_unfit) {
        return Err(Fault::new(format!("`{tag}` cannot be part of an action's id"))
            .with_help(format!("use a short word with no spaces and none of {RESERVED}")));
    }
    Ok(())
}
