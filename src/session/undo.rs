//! Taking back and playing again: by decisions within a game, and beyond its ends to other games.

use super::replaced::Direction;
use super::{Seat, Session, Viewer};
use crate::game::Turn;
use crate::kernel::{Action, Node, Result, Sides};

impl Session {
    /// Whether chance acts without being asked to.
    pub fn rolls_by_itself(&self, viewer: Viewer) -> bool {
        viewer != Viewer::Program || self.has_seat(Seat::is_engine)
    }

    /// The sides at whose decisions the viewer's undo and redo stop.
    pub fn deciders(&self, viewer: Viewer) -> Sides {
        Some(self.sides_of(viewer)).filter(|own| !own.is_empty()).unwrap_or(self.sides())
    }

    /// Whether one of these sides chose an action, and not the engine, chance or the clock.
    fn is_decision(&self, viewer: Viewer, sides: Sides, before: &Node, action: Action) -> bool {
        match before.turn() {
            _ if before.is_clock(action) => !viewer.is_page(),
            Some(Turn::Chance) => !self.rolls_by_itself(viewer),
            _ => sides.contains(action.side()),
        }
    }

    /// Takes back a concession, or else the last decision of these sides with all that followed it.
    /// Before their first, it returns to the game that this one replaced or branched from. Tells
    /// whether there was any of these.
    pub fn take_back(&mut self, viewer: Viewer, sides: Sides) -> Result<bool> {
        if self.concession().is_some() {
            self.line.conceded.iter_mut().for_each(|it| it.is_undone = true);
            self.thinking = Default::default();
            return Ok(true);
        }
        let has_earlier = !self.others.earlier.is_empty();
        let first = if has_earlier { self.line.fork } else { 0 };
        for ply in (first..self.ply()).rev() {
            let (before, action) = (self.game.node_at(ply)?, self.game.actions()[ply]);
            if self.is_decision(viewer, sides, &before, action) {
                return self.seek(ply).map(|()| true);
            }
        }
        match self.ply().checked_sub(1) {
            Some(ply) if !has_earlier => self.seek(ply).map(|()| true),
            _ => self.change_game(Direction::Back),
        }
    }

    /// [Takes back](Self::take_back) for a viewer who needs nobody's consent.
    pub fn undo(&mut self, viewer: Viewer) -> Result<bool> {
        self.take_back(viewer, self.deciders(viewer))
    }

    /// How many games `undo` can go back through.
    pub fn earlier_games(&self) -> usize {
        self.others.earlier.len()
    }

    /// Whether [`redo`](Self::redo) has anything to try.
    pub fn can_redo(&self) -> bool {
        let is_conceded = self.line.conceded.is_some_and(|it| it.is_undone_at(self.ply()));
        self.ply() < self.line.ids.len() || is_conceded || !self.others.later.is_empty()
    }

    /// Does again what [`undo`](Self::undo) took back, and tells whether there was anything. At the
    /// end of this game, it moves on to the game that replaced it.
    pub fn redo(&mut self, viewer: Viewer) -> Result<bool> {
        let ply = self.ply();
        if let Some(conceded) = self.line.conceded.as_mut().filter(|it| it.is_undone_at(ply)) {
            conceded.is_undone = false;
            return Ok(true);
        }
        match self.seek(ply + 1) {
            Ok(()) if self.ply() > ply => {}
            Err(fault) if self.others.later.is_empty() => return Err(fault),
            _ => return self.change_game(Direction::Forward),
        }
        let is_automatic = |session: &Self| {
            let (now, sides) = (session.now(), session.deciders(viewer));
            let next = session.undone().next().and_then(|id| now.find(id));
            next.is_some_and(|action| !session.is_decision(viewer, sides, now, action))
        };
        while is_automatic(self) && self.seek(self.ply() + 1).is_ok() {}
        Ok(true)
    }

    /// Plays on from an earlier position. The whole game is kept, and undoing past that position
    /// returns to it.
    pub fn branch(&mut self, ply: usize) -> Result<()> {
        let whole = self.line.clone();
        self.seek(ply)?;
        self.others.push(whole);
        self.line.fork = self.ply();
        Ok(())
    }
}
