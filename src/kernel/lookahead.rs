//! Playing an action on a scratch copy, to see what would follow.

use std::cell::RefCell;

use super::action::{Action, Menu};
use super::condition::Condition;
use super::context::Context;
use super::effort::Nested;
use super::fault::{Fault, Result};
use super::generate::Wanted;
use super::piece::Code;
use super::position::{Position, placement_key};
use super::rule::Stage;

thread_local! {
    #[expect(clippy::vec_box, reason = "a position is moved out and back for every look")]
    static SPARE: RefCell<Vec<Box<Position>>> = const { RefCell::new(Vec::new()) };
}

impl Context<'_> {
    fn pending_action(&self) -> Result<Action> {
        let complete = |action: &Action| {
            action.to().is_some() || !self.position.rules.action_rule(*action).has_target()
        };
        self.action.filter(|action| self.pending && complete(action)).ok_or_else(|| {
            Fault::new("there is no action to look ahead to here")
                .with_help("look ahead in `game.forbid`, or in the `when` of an action")
        })
    }

    /// Asks about the position after the action has passed `stage`, or at the next decision.
    pub fn look_ahead<T>(
        &self,
        stage: Option<Stage>,
        ask: impl FnOnce(&Context<'_>) -> Result<T>,
    ) -> Result<T> {
        let (action, _nested) = (self.pending_action()?, Nested::enter()?);
        let mut next =
            SPARE.with_borrow_mut(Vec::pop).unwrap_or_else(|| Box::new(self.position.clone()));
        next.copy_state(self.position);
        let played = match stage {
            Some(stage) => next.perform(&self.position.rules, action, self.choice(), stage),
            None => next.foresee(&self.position.rules, action, self.choice()),
        };
        let answer = played
            .and_then(|()| ask(&Context { plain: self.plain, ..Context::new(&next, self.side) }));
        SPARE.with_borrow_mut(|spare| spare.push(next));
        answer
    }

    /// Calls `visit` with a context for each of the side's legal actions, until it answers `true`.
    pub fn any_legal(&self, mut visit: impl FnMut(&Context<'_>) -> Result<bool>) -> Result<bool> {
        let (_nested, mut menu) = (Nested::enter()?, Menu::default());
        let (legal, choices) = match self.legal {
            Some(legal) => (legal, self.choices),
            None => {
                self.position.generate_for(self.side, &mut menu, Wanted::All)?;
                (&menu.actions[..], &menu.choices[..])
            }
        };
        for &action in legal.iter().filter(|action| action.side == self.side) {
            if visit(&self.considering(action).with_choices(choices))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Variations are tried last, since a rule may ask this again to judge one.
    pub(super) fn has_action(&self) -> Result<bool> {
        let (_nested, mut menu) = (Nested::enter()?, Menu::default());
        self.position.generate_for(self.side, &mut menu, Wanted::OnePlain)?;
        if menu.actions.is_empty() && !self.position.rules.book.variations.is_empty() {
            self.position.generate_for(self.side, &mut menu, Wanted::One)?;
        }
        Ok(!menu.actions.is_empty())
    }

    pub(super) fn can(&self, sort: &Condition) -> Result<bool> {
        self.any_legal(|context| sort.holds(context))
    }

    /// Whether the action would bring about an earlier position.
    pub(super) fn repeats(&self) -> Result<bool> {
        let (position, action) = (self.position, self.pending_action()?);
        if !self.plain && position.rules.plan(action).predictable {
            let arriving = Code::new(Some(action.side), action.becomes().unwrap_or(action.kind));
            let leaving = action.from().into_iter().chain(action.victim());
            let placement = leaving
                .fold(position.placement ^ placement_key(action.to, arriving), |key, square| {
                    key ^ placement_key(square, position.code(square))
                });
            if placement != position.placement && !position.history.has_seen(placement) {
                return Ok(false);
            }
        }
        self.look_ahead(None, |after| Ok(after.position.repetitions().0 > 1))
    }
}
