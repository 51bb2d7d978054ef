//! Who decides next: turns, and the phases within and between them.

use super::history::History;
use crate::fault::{Fault, Result};
use crate::kernel::board::Side;
use crate::kernel::referee::compile::{Clause, Rules};
use crate::kernel::referee::movegen::{ActionList, Context, Position};
use crate::kernel::referee::rules::{Decider, Mover, Stage};

impl Position {
    /// Puts play at the start of a side's phase, with no trigger run: for setting a position up.
    pub fn set_turn(&mut self, side: Side, phase: &str) -> Result<()> {
        let rules = self.rules.clone();
        self.flow.side = side;
        self.enter(&rules, rules.vocabulary.phase(phase)?)
    }

    /// Has the next decision's position kept, for [`restore`](Self::restore). History starts afresh there.
    pub fn keep_checkpoint(&mut self) {
        self.effects.wants_checkpoint = true;
    }

    pub fn forget_history(&mut self) {
        (self.history, self.checkpoint) = (History::default(), None);
    }

    /// Returns to the checkpoint, which at first is the start. Only the move number goes on.
    pub fn restore(&mut self) {
        if let Some(checkpoint) = self.checkpoint.take() {
            let number = self.flow.number;
            self.replace_state(&checkpoint);
            (self.flow.number, self.checkpoint, self.history) =
                (number, Some(checkpoint), History::default());
            // The action's squares may have been numbered for another board.
            (self.effects.action, self.effects.next) = (None, None);
            self.effects.moved.clear();
        }
    }

    /// Moves on after an action.
    #[inline(always)]
    pub(super) fn count_action(&mut self, rules: &Rules) -> Result<()> {
        let phase = rules.phase(self.flow.phase);
        if self.effects.next.is_some() || phase.is_interlude() {
            return Ok(());
        }
        if phase.decider == Decider::Both {
            let action =
                self.effects.action.filter(|&action| rules.offering(action).mover != Mover::Clock);
            return action.map_or(Ok(()), |action| self.run(rules, Stage::TurnEnd, action.side));
        }
        self.flow.made = self.flow.made.saturating_add(1);
        self.flow.left = self.flow.left.saturating_sub(1);
        if self.flow.left == 0 { self.end_phase(rules) } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn end_phase(&mut self, rules: &Rules) -> Result<()> {
        let (side, next) = (self.flow.side, self.flow.phase + 1);
        if !rules.phase(self.flow.phase).is_interlude() {
            if rules.phases().get(usize::from(next)).is_some_and(|phase| !phase.is_interlude()) {
                return self.enter(rules, next);
            }
            self.run(rules, Stage::TurnEnd, side)?;
        }
        self.pass_turn(rules)
    }

    /// Has the next side that is not out begin its turn, unless a script has sent play elsewhere.
    #[inline(always)]
    pub(super) fn pass_turn(&mut self, rules: &Rules) -> Result<()> {
        let next = self.sides().after(self.flow.side);
        let is_new_move = next < self.flow.side && !rules.phase(self.flow.phase).is_interlude();
        self.flow.number = self.flow.number.saturating_add(is_new_move.into());
        if self.effects.next.is_some() { Ok(()) } else { self.start_turn(rules, next) }
    }

    #[inline(always)]
    fn start_turn(&mut self, rules: &Rules, side: Side) -> Result<()> {
        self.flow.side = side;
        self.run(rules, Stage::TurnStart, side)?;
        self.enter(rules, 0)
    }

    #[inline(always)]
    fn enter(&mut self, rules: &Rules, phase: u8) -> Result<()> {
        (self.flow.phase, self.flow.made, self.flow.left) = (phase, 0, 1);
        if phase == rules.main_phase && !rules.sorted.extras.is_empty() {
            self.flow.left = self.actions_in_turn(rules)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn actions_in_turn(&self, rules: &Rules) -> Result<u16> {
        let (context, mut count) = (Context::new(self, self.flow.side), 1_i64);
        for (rule, extra) in &rules.sorted.extras {
            count = count.saturating_add(rules.under(*rule, || extra.value(&context))?);
        }
        Ok(count.clamp(1, u16::MAX.into()) as u16)
    }

    /// Goes where scripts have sent play, and runs the triggers that come before a decision.
    #[inline(always)]
    pub(super) fn prepare(&mut self, rules: &Rules) -> Result<()> {
        let is_ready = self.effects.next.is_none() && rules.triggers(Stage::Decision).is_empty();
        if is_ready { Ok(()) } else { self.detour(rules) }
    }

    #[inline(never)]
    fn detour(&mut self, rules: &Rules) -> Result<()> {
        for _ in 0..MAX_DETOURS {
            match self.effects.next.take() {
                Some((side, None)) => self.start_turn(rules, side)?,
                Some((side, Some(phase))) => {
                    self.flow.side = side;
                    self.enter(rules, phase)?;
                }
                None => {
                    if !rules.phase(self.flow.phase).is_interlude() {
                        self.run(rules, Stage::Decision, self.flow.side)?;
                    }
                    if self.effects.next.is_none() {
                        return Ok(());
                    }
                }
            }
        }
        Err(never_resolves())
    }

    /// Ends a phase in which an action has been made, if one of `cuts` says so.
    #[inline(always)]
    pub(super) fn cut_short(
        &mut self,
        rules: &Rules,
        cuts: &[Clause],
        legal: Option<&ActionList>,
    ) -> Result<bool> {
        if self.flow.made == 0 {
            return Ok(false);
        }
        for cut in cuts {
            if rules.under(cut.rule, || {
                cut.when.holds(&Context::new(self, self.flow.side).knowing(legal))
            })? {
                self.effects.fired.push(cut.rule);
                return self.end_phase(rules).map(|()| true);
            }
        }
        Ok(false)
    }
}

/// How often play may pass on without an action.
pub const MAX_DETOURS: usize = 200;

#[cold]
pub fn never_resolves() -> Fault {
    Fault::new("play passes on and on without reaching a decision").with_help(
        "look for phases that all have no action, or a rule that always begins another turn",
    )
}
