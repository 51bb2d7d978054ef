//! The actions on offer in a position.

use std::sync::OnceLock;

use multiversion::multiversion;

use super::context::Context;
use crate::fault::{Fault, Result};
use crate::kernel::board::{Bitboard, Square, word_of};
use crate::kernel::referee::compile::Rules;
use crate::kernel::state::{Action, Details, Opaque};

/// The most actions that a position may have.
pub const MAX_ACTIONS: usize = 60_000;

pub fn too_many_actions() -> Fault {
    Fault::new(format!("a position may have {MAX_ACTIONS} actions at most"))
}

/// Actions that differ only in their squares, of which the targets lie in one word. Bit `i` stands
/// for the square `i` after the target of `first`. For the knight on b1, `first` goes to a1, and the
/// bits are 16 and 18: a3 and c3. An action that has details is a group with bit 0 alone.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    pub first: Action,
    /// Whether the origin moves up with the bit as the target does, as when all pawns step forward.
    pub is_parallel: bool,
    pub targets: u64,
    /// The targets on which it captures what stands there.
    pub captures: u64,
}

impl Group {
    pub fn single(first: Action) -> Self {
        Self { first, is_parallel: false, targets: 1, captures: 0 }
    }

    /// Has a group with any `first` stand for the moves to one word. They start on `from`, or with an
    /// `offset`, so many bits before their targets.
    #[inline(always)]
    pub(super) fn place(&mut self, from: Square, offset: Option<isize>, word: usize) -> &mut Self {
        self.first.from =
            offset.map_or(from, |it| Square::new((64 * word).wrapping_add_signed(-it)));
        (self.first.to, self.is_parallel) = (Square::new(64 * word), offset.is_some());
        self
    }

    /// The word in which its targets lie.
    pub fn word(&self) -> usize {
        word_of(self.first.to)
    }

    #[inline(always)]
    pub fn action(&self, bit: usize) -> Action {
        let Action { from, to, .. } = self.first;
        let from = Square::new(from.index() + if self.is_parallel { bit } else { 0 });
        Action { from, ..self.first }
            .going(Square::new(to.index() + bit), self.captures >> bit & 1 != 0)
    }

    #[inline(always)]
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        Bitboard::from_words([self.targets]).iter().map(move |bit| self.action(bit.index()))
    }

    /// The bits of its quiet moves, and those of its captures.
    #[inline(always)]
    pub fn sorts(&self) -> [u64; 2] {
        [self.targets & !self.captures, self.targets & self.captures]
    }

    /// The action of one of these bits.
    #[inline(always)]
    pub fn any(&self, bits: u64) -> Option<Action> {
        (bits != 0).then(|| self.action(bits.trailing_zeros() as usize))
    }

    /// Its action with this target.
    #[inline(always)]
    pub fn to(&self, square: Square) -> Option<Action> {
        let bit = square.index().wrapping_sub(self.first.to.index());
        (bit < 64 && self.targets >> bit & 1 != 0).then(|| self.action(bit))
    }

    /// Those of some bits for whose actions `keep` gives `true`.
    #[inline(always)]
    pub fn filter(&self, bits: u64, mut keep: impl FnMut(Action) -> Result<bool>) -> Result<u64> {
        let mut kept = 0;
        for bit in Bitboard::from_words([bits]).iter().map(Square::index) {
            kept |= u64::from(keep(self.action(bit))?) << bit;
        }
        Ok(kept)
    }
}

#[multiversion(targets("x86_64+popcnt"))]
fn count(groups: &[Group]) -> usize {
    groups.iter().map(|group| group.targets.count_ones() as usize).sum()
}

#[derive(Clone, Debug, Default)]
pub struct ActionList {
    /// None is empty.
    pub groups: Vec<Group>,
    /// The details of the actions that have any, each with its action as listed.
    details: Vec<(Action, Details)>,
    /// The groups' actions one by one, once they have been [spelt out](Self::expand).
    pub(in crate::kernel) actions: Vec<Action>,
    /// What a layer above has worked out about these actions: the ids that had to be told apart.
    pub memo: OnceLock<Opaque>,
}

impl ActionList {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.groups.clear();
        self.details.clear();
        self.actions.clear();
        self.memo.take();
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    pub fn len(&self) -> usize {
        count(&self.groups)
    }

    pub fn iter(&self) -> impl Iterator<Item = Action> {
        self.groups.iter().flat_map(|group| group.actions())
    }

    #[inline]
    pub fn expand(&mut self) {
        self.actions.clear();
        self.groups.iter().for_each(|group| group.actions().for_each(|it| self.actions.push(it)));
    }

    #[inline(always)]
    pub fn details(&self, rules: &Rules, action: Action) -> Option<&Details> {
        let index = usize::from(action.argument.checked_sub(1)?);
        let found = match rules.offering(action).takes_amount {
            // The argument is taken up by the amount, so the details have to be searched for.
            true => self.details.iter().find(|(listed, _)| *listed == action.with_argument(1)),
            false => self.details.get(index),
        };
        found.map(|(_, details)| details)
    }

    /// Adds some of the actions of a group. Only a [single](Group::single) action can have details.
    #[inline(always)]
    pub fn push(
        &mut self,
        rules: &Rules,
        group: &Group,
        targets: u64,
        details: Option<&Details>,
    ) -> Result<()> {
        if self.groups.len() >= MAX_ACTIONS {
            return Err(too_many_actions());
        }
        let group = match details {
            Some(details) => Group::single(self.keep(rules, group.first, details)?),
            None => Group { targets, ..*group },
        };
        self.groups.push(group);
        Ok(())
    }

    /// Whether the groups from the `first` on have the same action. Of two ways there, it keeps the one
    /// whose stops sort first.
    #[inline(never)]
    pub fn has_already(&mut self, first: usize, context: &Context<'_>, action: Action) -> bool {
        let rules = &*context.position.rules;
        // A pass is the same action whichever piece makes it.
        let rival = |group: &Group| match action.to == action.from {
            true => group.to(group.first.to),
            false => group.to(action.to).filter(|it| it.from == action.from),
        };
        let is_same =
            |it: &Action| rules.repeats((*it, self.details(rules, *it)), (action, context.details));
        let mut groups = self.groups.iter().enumerate().skip(first);
        let found = groups.find_map(|(index, group)| Some((index, rival(group).filter(is_same)?)));
        let Some((index, listed)) = found else { return false };
        let is_better = listed.action_rule == action.action_rule
            && context
                .details
                .zip(self.details(rules, listed))
                .is_some_and(|(new, old)| new.via < old.via);
        if is_better {
            self.groups.remove(index);
        }
        !is_better
    }

    /// Keeps an action's details if it needs them, and gives the action that points to them.
    #[inline(never)]
    fn keep(&mut self, rules: &Rules, mut action: Action, details: &Details) -> Result<Action> {
        if !details.adds_nothing() {
            if !rules.offering(action).takes_amount {
                action.argument =
                    u16::try_from(self.details.len() + 1).map_err(|_| too_many_actions())?;
            }
            self.details.push((action, details.clone()));
        }
        Ok(action)
    }
}

impl Rules {
    /// Whether a later action would only repeat an earlier one, and so is not listed.
    fn repeats(
        &self,
        earlier: (Action, Option<&Details>),
        later: (Action, Option<&Details>),
    ) -> bool {
        let ((one, its_details), (other, details)) = (earlier, later);
        let (its_rule, rule) = (self.offering(one), self.offering(other));
        let is_same_sort = match one.action_rule == other.action_rule {
            true => one.partner == other.partner,
            false => rule.is_ordinary() && its_rule.tag == rule.tag,
        };
        let result = |action: Action, details: Option<&Details>| {
            let details = details.filter(|it| !it.adds_nothing()).cloned().unwrap_or_default();
            // The stops of a chain are the player's choice, even if two ways take the same pieces.
            let via = rule.chain.filter(|_| !rule.merges_chains).map(|_| details.via);
            // A rule with a part of its own takes the place of a plain move between the same squares.
            let is_replaced = one.action_rule != other.action_rule && !its_rule.is_ordinary();
            let victim = (!is_replaced).then_some(action.victim);
            (details.choice, via, victim.map(|victim| (victim, details.victims)))
        };
        let squares = |it: Action| (it.from, it.to, it.kind, it.becomes);
        is_same_sort
            && one.variation == other.variation
            && ((self.is_pass(one) && self.is_pass(other))
                || (squares(one) == squares(other)
                    && result(one, its_details) == result(other, details)))
    }
}
