//! Who decides next: turns, and the phases within and between them.

use super::action::Action;
use super::action_rule::Mover;
use super::context::Context;
use super::fault::{Fault, Result};
use super::history::History;
use super::outcome::Outcome;
use super::piece::Side;
use super::position::Position;
use super::rule::Stage;
use super::rules::{Clause, Rules};

/// A sort of decision.
#[derive(Clone, Debug)]
pub struct Phase {
    pub name: String,
    /// What a player is asked to do.
    pub prompt: Option<String>,
    pub timing: Timing,
    pub decider: Decider,
    /// It is passed over when it has no action.
    pub optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timing {
    Before,
    Main,
    After,
    /// Outside any turn. A script begins it, it lasts while it has actions, and the opponent's turn
    /// follows. The game cannot end in it, and only rules that name a phase apply to its actions.
    Interlude,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decider {
    Player,
    Chance,
    /// Either side, at any time. The phase never ends, and each action counts as a turn.
    Both,
}

impl Phase {
    pub const MAIN: &str = "move";

    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            prompt: None,
            timing: Timing::Main,
            decider: Decider::Player,
            optional: false,
        }
    }

    pub fn is_interlude(&self) -> bool {
        self.timing == Timing::Interlude
    }
}

/// Who takes the next action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Turn {
    /// One player.
    Side(Side),
    /// Chance: each action is as likely as any other.
    Chance,
    /// Whichever player is quicker.
    Both,
}

impl Turn {
    /// `white`, `black`, `chance` or `both`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Side(side) => side.name(),
            Self::Chance => "chance",
            Self::Both => "both",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flow {
    /// Whose turn it is.
    pub side: Side,
    /// An index into the rules' phases.
    pub phase: u8,
    /// Actions made in this phase.
    pub made: u16,
    /// Actions left in this phase, the next included.
    pub left: u16,
    /// The move number, which goes up after Black's turn.
    pub number: u32,
    /// A result that the rest of the position does not show.
    pub outcome: Option<Outcome>,
}

impl Flow {
    pub(super) fn new(phase: u8) -> Self {
        Self { side: Side::White, phase, made: 0, left: 1, number: 1, outcome: None }
    }

    pub(super) fn key(&self) -> u64 {
        self.side as u64
            | u64::from(self.phase) << 8
            | u64::from(self.made) << 16
            | u64::from(self.left) << 32
    }
}

impl Position {
    pub fn flow(&self) -> &Flow {
        &self.flow
    }

    pub fn phase(&self) -> &Phase {
        &self.rules.phases()[usize::from(self.flow.phase)]
    }

    pub fn turn(&self) -> Turn {
        match self.phase().decider {
            Decider::Player => Turn::Side(self.flow.side),
            Decider::Chance => Turn::Chance,
            Decider::Both => Turn::Both,
        }
    }

    pub fn is_simultaneous(&self) -> bool {
        self.phase().decider == Decider::Both
    }

    pub fn may_act(&self, side: Side) -> bool {
        self.flow.side == side || self.is_simultaneous()
    }

    /// Puts play at the start of a side's phase, with no trigger run: for setting a position up.
    pub fn set_turn(&mut self, side: Side, phase: &str) -> Result<()> {
        let rules = self.rules.clone();
        self.flow.side = side;
        self.enter(&rules, rules.words.phase(phase)?)
    }

    /// For reading a position. The phase stays as it is.
    pub fn set_progress(&mut self, made: u16, left: u16, number: u32, outcome: Option<Outcome>) {
        self.flow = Flow { made, left: left.max(1), number, outcome, ..self.flow };
    }

    /// Has play go on with a side's phase, or its whole turn, once the running rules are done.
    pub fn begin(&mut self, side: Side, phase: Option<&str>) -> Result<()> {
        self.effects.next =
            Some((side, phase.map(|name| self.rules.words.phase(name)).transpose()?));
        Ok(())
    }

    /// Has the next decision's position kept, for [`restore`](Self::restore). History starts afresh there.
    pub fn keep_checkpoint(&mut self) {
        self.effects.wants_checkpoint = true;
    }

    /// Returns to the checkpoint, which at first is the start. Only the move number goes on.
    pub fn restore(&mut self) {
        if let Some(checkpoint) = self.checkpoint.take() {
            let number = self.flow.number;
            self.copy_state(&checkpoint);
            (self.flow.number, self.checkpoint, self.history) =
                (number, Some(checkpoint), History::default());
            // The action's squares may have been numbered for another board.
            (self.effects.action, self.effects.next) = (None, None);
            self.effects.moved.clear();
        }
    }

    /// Moves on after an action.
    #[inline]
    pub(super) fn count_action(&mut self, rules: &Rules) -> Result<()> {
        let phase = self.phase();
        if self.effects.next.is_some() || phase.is_interlude() {
            return Ok(());
        }
        if phase.decider == Decider::Both {
            let action = self
                .effects
                .action
                .filter(|&action| rules.action_rule(action).mover != Mover::Clock);
            return action.map_or(Ok(()), |action| self.run(rules, Stage::TurnEnd, action.side));
        }
        self.flow.made = self.flow.made.saturating_add(1);
        self.flow.left = self.flow.left.saturating_sub(1);
        if self.flow.left == 0 { self.end_phase(rules) } else { Ok(()) }
    }

    pub(super) fn end_phase(&mut self, rules: &Rules) -> Result<()> {
        let (side, next) = (self.flow.side, self.flow.phase + 1);
        if !self.phase().is_interlude() {
            if rules.phases().get(usize::from(next)).is_some_and(|phase| !phase.is_interlude()) {
                return self.enter(rules, next);
            }
            self.run(rules, Stage::TurnEnd, side)?;
            self.flow.number = self.flow.number.saturating_add((side == Side::Black).into());
        }
        if self.effects.next.is_some() { Ok(()) } else { self.start_turn(rules, side.opponent()) }
    }

    fn start_turn(&mut self, rules: &Rules, side: Side) -> Result<()> {
        self.flow.side = side;
        self.run(rules, Stage::TurnStart, side)?;
        self.enter(rules, 0)
    }

    fn enter(&mut self, rules: &Rules, phase: u8) -> Result<()> {
        (self.flow.phase, self.flow.made, self.flow.left) = (phase, 0, 1);
        if phase == rules.main_phase && !rules.book.extras.is_empty() {
            let (context, mut left) = (Context::new(self, self.flow.side), 1_i64);
            for (rule, extra) in &rules.book.extras {
                left = left.saturating_add(rules.under(*rule, || extra.value(&context))?);
            }
            self.flow.left = left.clamp(1, u16::MAX.into()) as u16;
        }
        Ok(())
    }

    /// Goes where scripts have sent play, and runs the triggers that come before a decision.
    #[inline]
    pub(super) fn prepare(&mut self, rules: &Rules) -> Result<()> {
        for _ in 0..MAX_DETOURS {
            match self.effects.next.take() {
                Some((side, None)) => self.start_turn(rules, side)?,
                Some((side, Some(phase))) => {
                    self.flow.side = side;
                    self.enter(rules, phase)?;
                }
                None => {
                    if !self.phase().is_interlude() {
                        self.run(rules, Stage::Decision, self.flow.side)?;
                    }
                    if self.effects.next.is_none() {
                        return Ok(());
                    }
                }
            }
        }
        Err(never_settles())
    }

    /// Ends a phase in which an action has been made, if one of `cuts` says so.
    #[inline]
    pub(super) fn cut_short(
        &mut self,
        rules: &Rules,
        cuts: &[Clause],
        legal: Option<&[Action]>,
    ) -> Result<bool> {
        for cut in if self.flow.made > 0 { cuts } else { &[] } {
            if rules.under(cut.rule, || {
                cut.when.holds(&Context { legal, ..Context::new(self, self.flow.side) })
            })? {
                self.effects.fired.push(cut.rule);
                return self.end_phase(rules).map(|()| true);
            }
        }
        Ok(false)
    }
}

/// How often play may pass on without an action.
pub(super) const MAX_DETOURS: usize = 200;

#[cold]
pub(super) fn never_settles() -> Fault {
    Fault::new("play passes on and on without reaching a decision").with_help(
        "look for phases that all have no action, or a rule that always begins another turn",
    )
}
