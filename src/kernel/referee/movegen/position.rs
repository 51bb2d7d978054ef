//! A state together with the rules that give it a meaning.

use std::sync::Arc;

use derive_more::{Deref, DerefMut};

use crate::kernel::board::{Board, Side, Square, Squares};
use crate::kernel::referee::compile::{CompiledAction, Rules, Tables};
use crate::kernel::referee::play::History;
use crate::kernel::referee::rules::{ActionRule, Decider, Mover, Phase};
use crate::kernel::state::{Action, State, share};

/// A [`State`] under a game's rules, with the game that led to it. It has all the methods of its state.
#[derive(Clone, Deref, DerefMut)]
pub struct Position {
    #[deref]
    #[deref_mut]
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

    /// Takes on another state of the same game, on any board. The effects and the history stay.
    pub fn replace_state(&mut self, state: &State) {
        self.effects = std::mem::replace(&mut self.state, state.clone()).effects;
        self.tables = self.rules.tables(*state.board());
    }

    /// The same position under other rules, which have the same actions and the same fields.
    pub fn under(self, rules: &Arc<Rules>) -> Self {
        Self { rules: rules.clone(), tables: rules.tables(*self.board()), ..self }
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn phase(&self) -> &Phase {
        self.rules.phase(self.flow.phase)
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
        self.rules.offering(action).takes_amount.then_some(action.argument)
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
        let occupant = self.occupant(square);
        let homes = occupant.side().map(|side| self.homes(side, occupant.kind()));
        homes.is_some_and(|it| {
            it.contains(square) || self.rules.vocabulary.is_rearranged || it.is_empty()
        })
    }
}
