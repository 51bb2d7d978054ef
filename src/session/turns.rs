//! Follows a game that another program runs. That one counts in turns, and decides when it is drawn.

use super::{Session, opening};
use crate::kernel::{Action, Result};

impl Session {
    /// As [`play`](Self::play), but also past a counted ending such as repetition.
    pub fn play_on(&mut self, action: Action) -> Result<()> {
        let (ply, id) = (self.ply(), self.now().id(action));
        opening::play(&mut self.game, action)?;
        self.line.ids.splice(ply.., [id]);
        self.line.plies = ply + 1;
        Ok(())
    }

    /// The actions of each turn so far: all that a side did before another acted.
    pub fn turns(&self) -> impl Iterator<Item = &[Action]> {
        self.game().actions().chunk_by(|one, next| one.side() == next.side())
    }

    /// Goes back to the position after so many turns.
    pub fn seek_turn(&mut self, turns: usize) -> Result<()> {
        self.seek(self.turns().take(turns).map(<[Action]>::len).sum())
    }
}
