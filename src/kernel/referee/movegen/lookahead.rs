//! Playing an action on a scratch copy, to see what would follow.

use std::cell::{Cell, RefCell};

use super::context::Context;
use super::list::ActionList;
use super::position::Position;
use super::sieve::Wanted;
use crate::fault::{Fault, Result};
use crate::kernel::board::Squares;
use crate::kernel::effort::Nested;
use crate::kernel::referee::rules::Stage;
use crate::kernel::state::Action;

thread_local! {
    /// Copies that earlier looks have finished with, so that a look need not allocate.
    #[expect(clippy::vec_box, reason = "a position is moved out and back for every look")]
    static SPARE: RefCell<Vec<Box<Position>>> = const { RefCell::new(Vec::new()) };
}

/// What the last look ahead from a position came to, as several rules often ask about one action.
#[derive(Default)]
pub struct LastLook(Cell<Option<(Option<Progress>, Box<Position>)>>);

/// An action, and how many of its triggers have had their turn.
type Progress = (Action, usize);

impl Drop for LastLook {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some((_, position)) = self.0.get_mut().take() {
            SPARE.with_borrow_mut(|spare| spare.push(position));
        }
    }
}

impl Context<'_> {
    #[inline(always)]
    fn pending_action(&self) -> Result<Action> {
        let complete = |action: &Action| {
            action.to().is_some() || !self.position.rules.offering(*action).has_target()
        };
        self.action.filter(|action| self.pending && complete(action)).ok_or_else(|| {
            Fault::new("there is no action to look ahead to here")
                .with_help("look ahead in `game.forbid`, or in the `when` of an action")
        })
    }

    /// Asks about the position after the action has passed `stage`, or at the next decision.
    #[inline(never)]
    pub fn look_ahead<T>(
        &self,
        stage: Option<Stage>,
        ask: impl FnOnce(&Context<'_>) -> Result<T>,
    ) -> Result<T> {
        let (action, _nested) = (self.pending_action()?, Nested::enter()?);
        let (own, rules) = (LastLook::default(), &*self.position.rules);
        let last = self.last_look.unwrap_or(&own);
        let spare =
            || SPARE.with_borrow_mut(Vec::pop).unwrap_or_else(|| self.position.clone().into());
        let (known, mut next) = last.0.take().unwrap_or_else(|| (None, spare()));
        let progress = stage
            .filter(|&stage| stage > Stage::Before && self.details.is_none())
            .map(|stage| (action, rules.plan(action).triggers.partition_point(|it| it.0 <= stage)));
        if progress.is_none() || progress != known {
            next.copy_state(self.position);
            match stage {
                Some(stage) => next.make(rules, action, self.details, stage)?,
                None => next.make_fully(rules, action, self.details)?,
            }
        }
        let answer = ask(&Context::new(&next, self.side));
        last.0.set(Some((progress, next)));
        answer
    }

    /// Calls `visit` with a context for each of the side's legal actions, until it answers `true`.
    pub fn any_legal(&self, mut visit: impl FnMut(&Context<'_>) -> Result<bool>) -> Result<bool> {
        let (_nested, mut list) = (Nested::enter()?, ActionList::default());
        if self.legal.is_none() {
            self.position.generate_for(self.side, &mut list, Wanted::All)?;
        }
        let list = self.legal.unwrap_or(&list);
        for action in list.iter().filter(|action| action.side == self.side) {
            if visit(&self.considering(action, list.details(&self.position.rules, action)))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the side has a legal action. Variations are tried last, since a rule may ask this again to judge one.
    #[inline(never)]
    pub fn has_action(&self) -> Result<bool> {
        let (_nested, mut list) = (Nested::enter()?, ActionList::default());
        self.position.generate_for(self.side, &mut list, Wanted::OnePlain)?;
        if list.is_empty() && !self.position.rules.sorted.variations.is_empty() {
            self.position.generate_for(self.side, &mut list, Wanted::One)?;
        }
        Ok(!list.is_empty())
    }

    /// The squares that the side's legal actions would touch, were it to move. If it is to act in
    /// another phase, its actions there count too.
    #[cold]
    pub(super) fn reachable(&self) -> Result<Squares> {
        let (mut position, mut squares) = (self.position.clone(), Squares::default());
        let main = position.rules.main_phase;
        let present =
            Some(position.flow.phase).filter(|&it| it != main && position.may_act(self.side));
        for phase in present.into_iter().chain([main]) {
            (position.flow.side, position.flow.phase) = (self.side, phase);
            Context::new(&position, self.side).any_legal(|context| {
                let ends = context.action.into_iter().flat_map(|it| [it.from(), it.to()]).flatten();
                squares.extend(ends.chain(context.victims()));
                Ok(false)
            })?;
        }
        Ok(squares)
    }

    /// Whether the pieces have ever stood as they would after a [predictable](crate::kernel::referee::compile::Plan::is_predictable) action.
    #[inline(always)]
    pub(super) fn has_seen_result(&self, action: Action) -> bool {
        let change = self.position.placement_change(action);
        change == 0 || self.position.history.has_seen(self.position.placement ^ change)
    }
}
