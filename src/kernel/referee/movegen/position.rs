//! A state together with the rules that give it a meaning.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::context::Context;
use crate::fault::Result;
use crate::kernel::board::{Board, Side, Square, Squares};
use crate::kernel::referee::compile::{Clause, CompiledAction, Rules, Tables};
use crate::kernel::referee::play::History;
use crate::kernel::referee::rules::{ActionRule, Decider, Edit, Mover, Phase, Stage, Turn};
use crate::kernel::state::{Action, State, share};

/// A [`State`] under a game's rules, with the game that led to it. It has all the methods of its state.
#[derive(Clone)]
pub struct Position {
    state: State,
    pub(in crate::kernel) rules: Arc<Rules>,
    pub(in crate::kernel) tables: Arc<Tables>,
    /// It is only kept where a rule may ask about it.
    pub(in crate::kernel) history: History,
    /// The state that [`restore`](Self::restore) goes back to.
    pub(in crate::kernel) checkpoint: Option<Arc<State>>,
    /// If this is one side's view of a position, the squares that it does not see.
    pub unseen: Option<Arc<Squares>>,
}

impl Deref for Position {
    type Target = State;
    fn deref(&self) -> &State {
        &self.state
    }
}

impl DerefMut for Position {
    fn deref_mut(&mut self) -> &mut State {
        &mut self.state
    }
}

/// Positions are equal when their state is, whatever led to them.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl Position {
    /// An empty board, with White to move and every variable at its first value.
    pub fn empty(rules: &Arc<Rules>, board: Board) -> Self {
        Self {
            state: State::new(&rules.vocabulary.schema, board, rules.main_phase),
            rules: rules.clone(),
            tables: rules.tables(board),
            history: History::default(),
            checkpoint: None,
            unseen: None,
        }
    }

    /// Becomes a copy of `other`, but for its [`Effects`], in the memory that it already has.
    #[inline(always)]
    pub fn copy_state(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.tables, &other.tables) {
            self.clone_from(other);
        }
        self.state.overwrite(other);
        self.history.copy_from(&other.history);
        share(&mut self.checkpoint, &other.checkpoint);
    }

    /// Becomes a full copy of `other`, in the memory that it already has.
    pub fn copy_from(&mut self, other: &Self) {
        self.copy_state(other);
        self.effects.copy_from(&other.effects);
    }

    /// Goes back to an earlier state of the same game.
    pub(in crate::kernel) fn go_back_to(&mut self, state: &State) {
        self.effects = std::mem::replace(&mut self.state, state.clone()).effects;
        self.tables = self.rules.tables(*state.board());
    }

    /// See [`State::move_onto`].
    pub fn reframe(&mut self, board: Board, files: i64, ranks: i64) -> Result<()> {
        let moved = self.state.move_onto(board, files, ranks);
        self.tables = self.rules.tables(*self.board());
        moved
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn phase(&self) -> &Phase {
        self.rules.phase(self.flow.phase)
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

    /// The rules that offer actions in this phase, in the order in which they are asked.
    pub fn action_rules(&self) -> impl Iterator<Item = &CompiledAction> {
        let indices = self.rules.by_phase[usize::from(self.flow.phase)].iter();
        indices.map(|&index| &self.rules.sorted.actions[index])
    }

    /// The side from whose point of view an action's gait is walked. An enemy's piece keeps its own.
    pub fn facing(&self, rule: &ActionRule, side: Side, from: Square) -> Side {
        let owner = || self.occupant(from).side();
        (rule.mover == Mover::Enemy).then(owner).flatten().unwrap_or(side)
    }

    pub fn may_act(&self, side: Side) -> bool {
        self.flow.side == side || self.is_simultaneous()
    }

    /// The number that an action carries, if its rule asks for one.
    pub fn amount(&self, action: Action) -> Option<u16> {
        self.rules.action_rule(action).takes_amount.then_some(action.argument)
    }

    /// The null move, if it is one side's turn to move.
    pub fn null_move(&self) -> Option<Action> {
        let Turn::Side(side) = self.turn() else { return None };
        (self.flow.phase == self.rules.main_phase).then(|| self.rules.null_move(side))
    }

    /// How often this position has stood, now included, and how many actions ago it first did.
    pub fn repetitions(&self) -> (usize, usize) {
        self.history.repetitions(self.placement, || self.key())
    }

    /// The actions that were played since this position first stood, in their order.
    pub fn cycle(&self) -> Vec<Action> {
        let mut actions: Vec<Action> = self.history.actions().take(self.repetitions().1).collect();
        actions.reverse();
        actions
    }

    /// Whether the piece on a square may have started the game there. That is so if its army has
    /// its kind on that square, or does not tell where its kind starts.
    pub fn is_home(&self, square: Square) -> bool {
        let (rules, occupant) = (&self.rules, self.occupant(square));
        let Some(side) = occupant.side() else { return false };
        let army = self.tables.homes[side.index()].iter().copied();
        let mut homes = army.filter(|&(_, kind)| kind == occupant.kind()).peekable();
        // A modifier's declared edit is written without knowing the armies, so it leaves them be.
        let rearranges = |trigger: &Clause<Arc<Edit>>| {
            rules.rule(trigger.rule).modifier.is_none() || matches!(*trigger.then, Edit::Script(_))
        };
        homes.peek().is_none()
            || homes.any(|(home, _)| home == square)
            || rules.triggers(Stage::Setup).iter().any(rearranges)
    }

    pub fn in_check(&self, side: Side) -> Result<bool> {
        Context::new(self, side).in_check()
    }
}
