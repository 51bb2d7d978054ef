//! A [`ActionRule`], with what the generator needs to know about it.

use std::sync::OnceLock;

use super::action_rule::{ActionRule, Mover};
use super::bind::{Binder, Reads};
use super::condition::Condition;
use super::fault::Result;
use super::flow::Phase;
use super::plan::Plan;
use super::region::Region;
use super::rule::RuleId;
use super::schema::Slot;

pub(super) struct Route {
    pub rule: RuleId,
    pub action_rule: ActionRule,
    /// The parts of its condition that are the same for all its actions.
    pub gate: Condition,
    /// The other parts.
    pub proviso: Condition,
    /// Whether its targets' regions have to be worked out for each piece.
    pub aims_per_piece: bool,
    /// Whether its moves are in the one table of each kind, and not tried by themselves.
    pub merged: bool,
    /// Whether another route may already have offered the same move.
    pub overlaps: bool,
    /// Whether its attacks are in the tables.
    pub probed: bool,
    /// The marks of which an attacker must have one, if any.
    pub mark: u64,
    /// Whether the tables and `mark` say all about its attacks.
    pub certain: bool,
    /// For each kind, as [`Plan::slot`] numbers them.
    pub plans: Vec<OnceLock<Box<Plan>>>,
}

impl Route {
    pub fn new(
        rule: RuleId,
        action_rule: &mut ActionRule,
        earlier: &[Self],
        binder: &mut Binder<'_>,
        reads: &mut Reads,
    ) -> Result<Self> {
        action_rule.validate()?;
        binder.kinds(action_rule.pieces)?;
        action_rule.pieces = action_rule.pieces & binder.words.schema.kinds;
        binder.phase(&mut action_rule.phase)?;
        let mut aim = Reads::NOTHING;
        for region in action_rule.to.iter_mut().chain(&mut action_rule.onto) {
            aim |= binder.region(region)?;
        }
        for region in action_rule
            .partner
            .iter_mut()
            .chain(&mut action_rule.takes)
            .chain([&mut action_rule.from])
        {
            *reads |= binder.region(region)?;
        }
        *reads |= aim | binder.condition(&mut action_rule.when)?;
        if let Some(effect) = &mut action_rule.effect {
            *reads |= binder.edit(effect)?;
        }
        if action_rule.choices.is_some() {
            *reads |= Reads::HISTORY;
        }
        let (mut gate, mut proviso) = (Vec::new(), Vec::new());
        for mut part in action_rule.when.clone().into_parts() {
            if binder.condition(&mut part)?.has(Reads::ACTION) { &mut proviso } else { &mut gate }
                .push(part);
        }
        let (gate, proviso) = (Condition::all(gate), Condition::all(proviso));
        let aims_per_piece = aim.has(Reads::ACTION);
        let fixed_aim = action_rule.to.as_ref().is_none_or(Region::is_fixed);
        let by_gait = action_rule.mover == Mover::Own
            && action_rule.gait.is_some()
            && action_rule.onto.is_none();
        let mark = match &action_rule.from {
            Region::Marked(mark) => match *mark.get() {
                Slot::PieceMark(bits) => bits.mask(),
                _ => 0,
            },
            _ => 0,
        };
        Ok(Self {
            merged: by_gait
                && *action_rule.phase.text == *Phase::MAIN
                && action_rule.from.is_fixed()
                && (fixed_aim || aims_per_piece)
                && gate.constant() == Some(true),
            probed: by_gait && action_rule.lands_plainly() && action_rule.gives_check(),
            certain: (action_rule.from.is_fixed() || mark != 0)
                && fixed_aim
                && action_rule.when.constant() == Some(true),
            plans: (0..binder.words.schema.kinds.len().max(1) * Plan::PER_KIND)
                .map(|_| OnceLock::new())
                .collect(),
            overlaps: action_rule.is_ordinary()
                && (action_rule.mover != Mover::Hand
                    || earlier.iter().any(|other| {
                        other.action_rule.mover == Mover::Hand
                            && !(other.action_rule.pieces & action_rule.pieces).is_empty()
                    })),
            action_rule: action_rule.clone(),
            rule,
            gate,
            proviso,
            aims_per_piece,
            mark,
        })
    }
}
