//! What a guest may do: play one side, and look at what that side may see.

use super::Table;
use crate::kernel::{Fault, Result, Side, Turn};
use crate::web::message::{Command, Notice};

impl Table {
    pub(super) fn check_guest(&mut self, command: &Command, seat: Option<Side>) -> Result<()> {
        use Command::*;
        // An edit may have taken the side away, and a tab with no side would see another's view.
        let side = seat.filter(|&side| self.board().sides().contains(side));
        let side = side.ok_or_else(|| Fault::new("this game no longer has your side"))?;
        match command {
            Play { .. } if self.now().turn() == Some(Turn::Chance) => {
                Err(Fault::new("it is chance's turn, which nobody plays"))
            }
            Play { .. } | Explain { .. } | Why { .. } | Preview { .. } | Look { .. } => Ok(()),
            Fen { .. } | Picture { .. } | Save | Hint => Ok(()),
            Share if !self.session.has_secrets() => Ok(()),
            // A pause is the host's to end, but the end of a round waits for anyone.
            Run { running: true } if self.is_held => Ok(()),
            Undo => {
                let name = crate::view::svg::capital(self.now().rules().side_name(side));
                self.remarks = vec![Notice::news(&format!("{name} asks to take a move back."))];
                Err(Fault::new("the host has been asked, and can take the move back with Undo"))
            }
            Seek { .. }
            | Redo
            | Restart
            | Set { .. }
            | Setup { .. }
            | Engine { .. }
            | Run { .. }
            | Edit { .. }
            | Arrange(_)
            | Share => Err(Fault::new("only the host can do that")),
        }
    }
}
