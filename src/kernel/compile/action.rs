//! An action rule, with what the move generator needs to know about it.

use std::sync::OnceLock;

use super::bind::Binder;
use super::plan::Plan;
use crate::kernel::fault::Result;
use crate::kernel::rules::{ActionRule, Condition, Gait, Mover, Phase, Reads, Region};
use crate::kernel::state::{RuleId, Slot};

pub struct CompiledAction {
    pub rule: RuleId,
    pub action_rule: ActionRule,
    /// The parts of its condition that are the same for all its actions in a position.
    pub position_condition: Condition,
    /// The other parts, which are asked about each action.
    pub action_condition: Condition,
    /// Whether the region of its targets depends on the piece that acts.
    pub aims_per_piece: bool,
    /// Whether its moves are in the move table that all the plain rules of a kind share.
    pub in_move_table: bool,
    /// Whether the captures of its gait are in the attack tables.
    pub in_attack_table: bool,
    /// The piece marks of which an attacker needs one, or 0.
    pub attacker_marks: u64,
    /// Whether an attack needs no more than the table and `attacker_marks` say.
    pub attacks_unconditionally: bool,
    /// Whether another rule may offer the same move, which is then listed only once.
    pub overlaps: bool,
    /// Whether its ids name the squares where it captures on the way.
    pub names_captures: bool,
    /// The plans for its actions, which are made as they are needed.
    pub(super) plans: Vec<OnceLock<Box<Plan>>>,
}

impl CompiledAction {
    /// Binds the rule, and adds what it reads to `reads`.
    pub fn new(
        rule: RuleId,
        action_rule: &mut ActionRule,
        binder: &mut Binder<'_>,
        reads: &mut Reads,
    ) -> Result<Self> {
        action_rule.gait.iter_mut().try_for_each(|gait| binder.gait(gait))?;
        action_rule.validate()?;
        let kinds = binder.vocabulary.schema.kinds;
        binder.kinds(action_rule.pieces)?;
        action_rule.pieces = action_rule.pieces & kinds;
        binder.phase(&mut action_rule.phase)?;
        let ActionRule { from, to, onto, partner, takes, also_takes, when, effect, .. } =
            action_rule;
        let mut aim = Reads::NOTHING;
        for region in to.iter_mut().chain(onto) {
            aim |= binder.region(region)?;
        }
        for region in partner.iter_mut().chain(takes).chain(also_takes).chain([from]) {
            *reads |= binder.region(region)?;
        }
        *reads |= aim | binder.condition(when)?;
        if let Some(effect) = effect {
            *reads |= binder.edit(effect)?;
        }
        if action_rule.choices.is_some() {
            *reads |= Reads::HISTORY;
        }
        let (mut of_position, mut of_action) = (Vec::new(), Vec::new());
        for mut part in action_rule.when.clone().into_parts() {
            let reads_action = binder.condition(&mut part)?.has(Reads::ACTION);
            if reads_action { &mut of_action } else { &mut of_position }.push(part);
        }
        let position_condition = Condition::all(of_position);

        let ActionRule { mover, from, to, onto, gait, when, .. } = &*action_rule;
        let aims_per_piece = aim.has(Reads::ACTION);
        let is_fixed = |region: &Region| region.is_fixed(&binder.vocabulary.board);
        let has_fixed_aim = to.as_ref().is_none_or(is_fixed);
        let goes_by_gait = *mover == Mover::Own && gait.is_some() && onto.is_none();
        let attacker_marks = if let Region::Marked(mark) = from
            && let Slot::PieceMark(bits) = mark.get()
        {
            bits.mask()
        } else {
            0
        };
        Ok(Self {
            rule,
            in_move_table: goes_by_gait
                && *action_rule.phase.text == *Phase::MAIN
                && is_fixed(from)
                && (has_fixed_aim || aims_per_piece)
                && position_condition.constant() == Some(true)
                && (action_rule.chain.is_none() || has_fixed_aim),
            in_attack_table: goes_by_gait
                && action_rule.lands_plainly()
                && action_rule.gives_check(),
            attacks_unconditionally: (is_fixed(from) || attacker_marks != 0)
                && has_fixed_aim
                && when.constant() == Some(true),
            attacker_marks,
            overlaps: false,
            names_captures: action_rule.chain.is_none()
                && !gait.iter().all(Gait::is_told_by_its_ends),
            plans: (0..kinds.len().max(1) * Plan::PER_KIND).map(|_| OnceLock::new()).collect(),
            position_condition,
            action_condition: Condition::all(of_action),
            aims_per_piece,
            action_rule: action_rule.clone(),
        })
    }

    /// Sets `overlaps` for each rule, which takes all the others to know.
    pub fn find_overlaps(all: &mut [Self]) {
        for index in 0..all.len() {
            let own = &all[index].action_rule;
            let is_alike = |(_, other): (usize, &Self)| {
                let other = &other.action_rule;
                !(other.pieces & own.pieces).is_empty()
                    && other.tag == own.tag
                    && (other.mover == Mover::Hand) == (own.mover == Mover::Hand)
            };
            // The rules of the move table are asked first, and then the others in their order.
            let mut earlier =
                all.iter().enumerate().filter(|(at, it)| *at < index || it.in_move_table);
            all[index].overlaps = own.is_ordinary() && earlier.any(is_alike);
        }
    }
}
