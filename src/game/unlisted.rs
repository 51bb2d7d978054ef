//! The actions that a record may hold although no node lists them, so that perft and search never
//! meet one.
//!
//! Each is the kernel's null move, with an argument that tells which [`Unlisted`] it is.

use crate::kernel::{Action, Node, Result, Side, Stage};

/// The id of the null move.
pub const NULL_MOVE: &str = "--";
/// What comes before the side's name in the id of its withdrawal.
pub const OUT: &str = "out:";
/// What follows an attempt's id in the id of its refusal.
pub const REFUSED: &str = ":refused";

#[derive(Clone, Copy)]
enum Unlisted {
    NullMove,
    /// The side gives up while several teams play on.
    Withdrawal,
    /// The side has attempted the action with this index in its view, and that was not legal.
    Refusal(usize),
}

impl Node {
    fn encode(&self, side: Side, unlisted: Unlisted) -> Action {
        self.rules().null_move(side).with_argument(match unlisted {
            Unlisted::NullMove => 0,
            Unlisted::Withdrawal => 1,
            Unlisted::Refusal(index) => index as u16 + 2,
        })
    }

    fn decode(&self, action: Action) -> Option<Unlisted> {
        let is_unlisted = action.with_argument(0) == self.rules().null_move(action.side());
        is_unlisted.then(|| match action.argument() {
            0 => Unlisted::NullMove,
            1 => Unlisted::Withdrawal,
            number => Unlisted::Refusal(usize::from(number) - 2),
        })
    }

    /// The node after any action that a record may hold.
    pub fn play(&self, action: Action) -> Result<Self> {
        if let Some((view, attempt)) = self.refused(action) {
            return self.refuse(&view, attempt);
        }
        match self.decode(action) {
            Some(Unlisted::Withdrawal) => self.withdraw(action.side()),
            _ => self.after(action),
        }
    }

    pub(super) fn unlisted_id(&self, action: Action) -> Option<String> {
        match self.decode(action)? {
            Unlisted::NullMove => Some(NULL_MOVE.into()),
            Unlisted::Withdrawal => {
                Some([OUT, self.position().board().side_id(action.side())].concat())
            }
            Unlisted::Refusal(_) => self.refused(action).map(|(view, it)| view.id(it) + REFUSED),
        }
    }

    pub(super) fn find_unlisted(&self, id: &str) -> Option<Action> {
        let position = self.position();
        if let Some(attempt) = id.strip_suffix(REFUSED) {
            self.attempt(attempt).filter(|&it| self.is_refusal(it))
        } else if let Some(side) = id.strip_prefix(OUT) {
            self.withdrawal(position.board().side_named(side).ok()?)
        } else if id == NULL_MOVE && !self.playable().is_empty() {
            position.null_move().filter(|it| position.in_check(it.side()) == Ok(false))
        } else {
            None
        }
    }

    /// There is none if the side's loss would end the game.
    pub fn withdrawal(&self, side: Side) -> Option<Action> {
        let (sides, board) = (self.position().sides(), self.position().board());
        let rest = sides - board.team(side);
        let goes_on = !self.playable().is_empty() && rest.iter().any(|it| board.team(it) != rest);
        (goes_on && sides.contains(side)).then(|| self.encode(side, Unlisted::Withdrawal))
    }

    fn withdraw(&self, side: Side) -> Result<Self> {
        let (mut next, team) = (self.without_effects(), self.position().board().team(side));
        next.position_mut().put_out(self.rules(), team)?;
        next.resolved()
    }

    /// What comes of a side's attempt with this id: the legal action, or else its refusal.
    pub fn attempt(&self, id: &str) -> Option<Action> {
        self.find(id).or_else(|| {
            self.position().phase().attempts.as_ref()?;
            self.position().sides().iter().find_map(|side| {
                let view = self.seen_by(side).ok()?;
                let index = view.playable().iter().position(|&it| view.id(it) == id)?;
                Some(self.encode(side, Unlisted::Refusal(index)))
            })
        })
    }

    pub fn is_refusal(&self, action: Action) -> bool {
        matches!(self.decode(action), Some(Unlisted::Refusal(_)))
    }

    /// If an action is a refusal, its attempt, with the view that lists it.
    pub fn refused(&self, action: Action) -> Option<(Self, Action)> {
        let Unlisted::Refusal(index) = self.decode(action)? else { return None };
        let view = self.seen_by(action.side()).ok()?;
        let attempt = *view.playable().get(index)?;
        Some((view, attempt))
    }

    /// Runs the triggers for a refused attempt. The side decides again, unless they send play on.
    fn refuse(&self, view: &Self, attempt: Action) -> Result<Self> {
        let mut next = self.without_effects();
        let position = next.position_mut();
        position.effects_mut().action = Some(attempt);
        position.effects_mut().details = view.details(attempt).cloned();
        position.run(self.rules(), Stage::Refused, attempt.side())?;
        let effects = position.effects_mut();
        (effects.action, effects.details) = (None, None);
        if effects.next.is_some() || position != self.position() {
            next = next.resolved()?;
        }
        if next.position().flow() == self.position().flow() {
            let refused = &mut next.position_mut().effects_mut().refused;
            refused.clone_from(&self.position().effects().refused);
            refused.push(view.id(attempt));
        }
        Ok(next)
    }

    fn without_effects(&self) -> Self {
        let mut next = self.clone();
        next.position_mut().effects_mut().clear();
        next
    }
}
