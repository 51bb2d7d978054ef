//! Keeps a tab from learning what its side may not see, for as long as the game lasts.
//!
//! All that a tab is told about the board comes from [`Table::seen`], and no command that could tell
//! more gets past [`Table::check_discreet`].

use super::Table;
use crate::kernel::{Action, Fault, Node, Result, Side};
use crate::notation::san;
use crate::web::message::Command;

impl Table {
    /// The side whose view a tab in this seat gets, or `None` if it may see everything. A tab with no
    /// seat has the view of the person who is to act, and sees all of a game between engines.
    pub(super) fn viewer(&self, seat: Option<Side>) -> Option<Side> {
        let due = self.now().position().flow().side;
        let person = Some(if self.people().contains(due) { due } else { self.people().after(due) });
        let seat = seat.filter(|&side| self.board().sides().contains(side));
        seat.or(person.filter(|_| self.has_person())).filter(|_| self.session.has_secrets())
    }

    /// The position after so many actions, as a viewer sees it.
    pub(super) fn seen(&self, ply: usize, viewer: Option<Side>) -> Result<Node> {
        let node = match ply < self.session.ply() {
            true => self.session.game().node_at(ply)?,
            false => self.now().clone(),
        };
        match viewer {
            Some(side) => node.seen_by(side),
            None => Ok(node),
        }
    }

    /// Refuses a command whose answer or effect would show the tab something that is hidden from it.
    pub(super) fn check_discreet(&self, command: &Command, seat: Option<Side>) -> Result<()> {
        use Command::*;
        let cause = match command {
            _ if self.viewer(seat).is_none() => return Ok(()),
            // In the studio a link is the only way to a friend, and the browser holds all anyway.
            Share if cfg!(studio) || self.session.ply() == 0 => return Ok(()),
            Arrange(_) if self.session.ply() == 0 => return Ok(()),
            Why { .. } | Preview { .. } | Save | Share | Arrange(_) => {
                "that would show what is hidden"
            }
            Seek { .. } | Undo | Redo if seat.is_some() => {
                "that would let you look behind the opponent's moves"
            }
            Explain { .. } => return Err(not_legal()),
            Play { .. }
            | Look { .. }
            | Fen { .. }
            | Picture { .. }
            | Hint
            | Edit { .. }
            | Seek { .. }
            | Undo
            | Redo
            | Restart
            | Set { .. }
            | Setup { .. }
            | Engine { .. }
            | Run { .. } => return Ok(()),
        };
        Err(Fault::new(cause).with_help("wait until the game is over"))
    }

    /// Reads one of the viewer's actions. A refusal gives no reason, as the reason may be hidden.
    pub(super) fn read_seen(&self, text: &str, seat: Option<Side>) -> Result<Action> {
        let view = self.seen(usize::MAX, self.viewer(seat))?;
        let action = san::read(&view, text).map_err(|error| match error {
            san::Error::Ambiguous(fault) => fault,
            _ => not_legal(),
        })?;
        view.actions().contains(&action).then_some(action).ok_or_else(not_legal)
    }
}

fn not_legal() -> Fault {
    Fault::new("that is not one of your legal actions now")
}
