//! The commands that step back and forth through a game.

use super::Prompt;
use super::words::number;
use crate::kernel::{Fault, Result};
use crate::script::Spec;
use crate::session::{Proposed, Session, Sight};
use crate::view::text::counted;

impl Prompt {
    pub(super) fn undo(&mut self, count: &str) -> Result<()> {
        let (viewer, ply) = (self.viewer(), self.session.ply());
        let is_conceded = self.session.concession().is_some();
        if count.is_empty() && !self.session.to_ask(viewer, Proposed::TakeBack).is_empty() {
            return self.propose(Proposed::TakeBack);
        }
        self.check_alone()?;
        let rules = self.session.variant().spec.clone();
        if self.unfinished.take().is_some() {
            return self.have_jumped("undo", &rules);
        }
        if !(count.is_empty() || count == "1" && is_conceded) {
            let too_many = || Fault::new(format!("the game has only {}", counted(ply, "action")));
            self.session.seek(ply.checked_sub(number("undo", count)?).ok_or_else(too_many)?)?;
            return self.have_jumped(&format!("undo {count}"), &rules);
        }
        let games = self.session.earlier_games();
        if !self.session.undo(viewer)? {
            return Err(Fault::new("there is nothing to undo"));
        }
        if self.session.earlier_games() == games && !is_conceded {
            return self.have_jumped(&format!("undo {}", ply - self.session.ply()), &rules);
        }
        if !is_conceded && self.session.ply() > 0 {
            self.hint("This is the game before. `redo` returns to the later one.");
        }
        self.have_jumped("undo", &rules)
    }

    /// Records a step. It may have led to another game, whose rules differ from `old`.
    fn have_jumped(&mut self, line: &str, old: &Spec) -> Result<()> {
        self.trail.push(line.into());
        self.is_stale = true;
        if self.session.variant().spec == *old { Ok(()) } else { self.take_up_rules() }
    }

    pub(super) fn redo(&mut self, count: &str) -> Result<()> {
        self.check_alone()?;
        let (viewer, ply) = (self.viewer(), self.session.ply());
        let (undone, games) = (self.session.undone().count(), self.session.earlier_games());
        let wanted = if count.is_empty() { 1 } else { number("redo", count)? };
        let rules = self.session.variant().spec.clone();
        if count.is_empty() && self.session.can_redo() {
            self.replay(|session| session.redo(viewer).map(drop))?;
        } else if wanted <= undone {
            self.replay(|session| session.seek(ply + wanted))?;
        } else {
            return Err(Fault::new(match undone {
                0 => "there is nothing to redo".into(),
                _ => format!("there is only {} to redo", counted(undone, "action")),
            }));
        }
        if self.session.earlier_games() != games || self.session.ply() <= ply {
            return self.have_jumped("redo", &rules);
        }
        self.have_played(ply);
        Ok(())
    }

    /// Plays undone actions again. The fault for one that has become illegal names it.
    fn replay(&mut self, step: impl FnOnce(&mut Session) -> Result<()>) -> Result<()> {
        step(&mut self.session).map_err(|fault| match self.knowledge() {
            Sight::All => fault,
            _ => Fault::new("the rules no longer allow what was played next"),
        })
    }

    pub(super) fn branch(&mut self, ply: &str) -> Result<()> {
        self.check_alone()?;
        let (ply, played) = (number("branch", ply)?, self.session.ply());
        if ply >= played {
            return Err(Fault::new(format!("the game has only {}", counted(played, "action"))));
        }
        self.session.branch(ply)?;
        self.trail.push(format!("undo {}", played - ply));
        self.hint("The whole game is kept. Undo returns to it from here.");
        (self.is_stale, self.is_reply_due) = (true, true);
        Ok(())
    }
}
