//! What follows an action: the next decision and its legal actions, or the end of the game.

use std::sync::Arc;

use smallvec::SmallVec;

use super::endings::Fate;
use super::node::Node;
use super::turns::{MAX_DETOURS, never_resolves};
use crate::fault::Result;
use crate::kernel::referee::compile::{CompiledEnding, Rules};
use crate::kernel::referee::movegen::{ActionList, Context, Position, Wanted};
use crate::kernel::referee::rules::{Phase, Stage};
use crate::kernel::state::{Link, Outcome, State};

/// How much of a node has to be worked out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    All,
    /// Its actions may be put off: see [`Node::play_lazily`].
    Lazy,
    /// Only the number of its actions.
    Count,
}

impl Node {
    /// Passes play on until a side has a decision to take, or the game is over.
    #[inline(never)]
    pub(super) fn resolve(&mut self, rules: &Rules, need: Need) -> Result<()> {
        for _ in 0..MAX_DETOURS {
            if self.try_to_resolve(rules, need)? {
                return Ok(());
            }
        }
        Err(never_resolves())
    }

    /// Gives `false` if play has passed on, so that all has to be judged again.
    #[inline(always)]
    pub(super) fn try_to_resolve(&mut self, rules: &Rules, need: Need) -> Result<bool> {
        let (position, sorted) = (&mut self.position, &rules.sorted);
        self.list.clear();
        (self.outcome, self.key, self.is_deferred) = (position.flow.outcome, None, false);
        if self.outcome.is_some() {
            return Ok(true);
        }
        position.prepare(rules)?;
        let phase = rules.phase(position.flow.phase);
        if phase.may_end()
            && let Some((fate, by)) = position.find_ending(rules, &sorted.early.endings, None)?
        {
            return self.meet(rules, fate, by);
        }
        if position.cut_short(rules, &sorted.early.cuts, None)? {
            return Ok(false);
        }
        if need == Need::Lazy
            && rules.may_defer
            && !(phase.may_be_skipped() || position.effects.wants_checkpoint)
            && !(self.counts && position.has_fleeting_links())
            && !(self.counts
                && position.find_ending(rules, &sorted.counted_endings, None)?.is_some())
        {
            (self.key, self.is_deferred) = (Some(position.key()), true);
            return Ok(true);
        }
        position.generate(&mut self.list, Wanted::All)?;
        self.judge_actions(rules, phase, need)
    }

    /// The part of resolving that needs the list of actions.
    #[inline(always)]
    pub(super) fn judge_actions(
        &mut self,
        rules: &Rules,
        phase: &Phase,
        need: Need,
    ) -> Result<bool> {
        let (position, sorted) = (&mut self.position, &rules.sorted);
        let (may_end, is_stuck) = (phase.may_end(), self.list.is_empty());
        if is_stuck && phase.may_be_skipped() {
            return position.end_phase(rules).map(|()| false);
        }
        if position.cut_short(rules, &sorted.late.cuts, Some(&self.list))? {
            return Ok(false);
        }
        if may_end
            && let Some((fate, by)) =
                position.find_ending(rules, &sorted.late.endings, Some(&self.list))?
        {
            return self.meet(rules, fate, by);
        }
        if is_stuck {
            let draw = position.drawn();
            return self.conclude(rules, draw, None);
        }
        if need == Need::Count && !self.counts {
            return Ok(true);
        }
        if position.has_fleeting_links() {
            end_idle_links(position, &self.list);
        }
        if std::mem::take(&mut position.effects.wants_checkpoint) {
            position.forget_history();
            position.checkpoint = Some(Arc::new(State::clone(position)));
        }
        if self.counts || sorted.needs_history {
            self.key = Some(position.key());
        }
        if self.counts
            && may_end
            && let Some((fate, by)) =
                position.find_ending(rules, &sorted.counted_endings, Some(&self.list))?
        {
            return self.meet(rules, fate, by);
        }
        Ok(true)
    }

    #[cold]
    fn meet(&mut self, rules: &Rules, fate: Fate, by: &CompiledEnding) -> Result<bool> {
        match fate {
            Fate::Over(outcome) => self.conclude(rules, outcome, Some(by)),
            Fate::Out(sides) => {
                self.position.effects.fired.push(by.rule);
                self.position.put_out(rules, sides).map(|()| false)
            }
        }
    }

    /// Ends the game, unless a trigger has it go on.
    #[cold]
    fn conclude(
        &mut self,
        rules: &Rules,
        outcome: Outcome,
        by: Option<&CompiledEnding>,
    ) -> Result<bool> {
        let position = &mut self.position;
        let outcome = position.break_tie(rules, outcome)?;
        position.effects.fired.extend(outcome.rule);
        position.effects.outcome = Some(outcome);
        let fired = position.effects.fired.len();
        let may_go_on = !rules.triggers(Stage::Outcome).is_empty();
        let reached = may_go_on.then(|| Arc::new(position.clone()));
        let side = outcome.winner().unwrap_or(position.flow.side);
        position.run(rules, Stage::Outcome, side)?;
        self.outcome = position.effects.outcome.take();
        if self.outcome.is_none() {
            self.ended_in = reached;
        }
        let intercepted = position.effects.fired.len() > fired;
        if self.outcome.is_some() && (intercepted || !by.is_some_and(|by| by.ending.counted)) {
            self.list.clear();
            self.key = None;
            position.end_fleeting_links();
            if intercepted || by.is_some_and(|by| by.reads_action) {
                position.flow.outcome = self.outcome;
            }
        }
        Ok(self.outcome.is_some())
    }
}

/// Ends each fleeting link that no action captures through, so that it cannot tell two positions
/// apart which play the same.
#[inline(never)]
pub(super) fn end_idle_links(position: &mut Position, list: &ActionList) {
    let is_used = |link: &Link| {
        list.groups.iter().filter_map(|group| group.to(link.from)).any(|action| {
            let details = list.details(&position.rules, action);
            Context::new(position, action.side)
                .considering(action, details)
                .victims()
                .any(|it| it == link.to)
        })
    };
    let used: SmallVec<[Link; 2]> =
        position.all_links().filter(|it| it.kind.fleeting && is_used(it)).collect();
    position.remove_links(|link| link.kind.fleeting && !used.contains(&link));
}
