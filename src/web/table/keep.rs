//! Keeps a table and the store in step.

use super::{Game, State, Table};
use crate::kernel::Result;
use crate::session::{Bookmark, Kept, Summary};
use crate::web::scripts;

impl Table {
    /// Takes up what the lobby or another tab has done to the stored game.
    pub(super) fn follow_store(&mut self) {
        let (store, id) = (self.slot.store(), self.slot.id());
        match (store.is_closed(id), &self.state) {
            (true, _) => self.state = State::Closed,
            (false, State::Closed) if store.has(id) => self.state = State::Unopened,
            _ => {}
        }
        match self.slot.reread() {
            None => {}
            Some(Ok(kept)) => {
                if kept.session != self.kept.session && !matches!(self.state, State::Closed) {
                    (self.state, self.opener) = (State::Unopened, None);
                }
                self.edition +=
                    u64::from(scripts::kept_text(&kept) != scripts::kept_text(&self.kept));
                self.kept = kept;
            }
            Some(Err(fault)) => self.fail("This game cannot be opened.", &fault),
        }
    }

    /// Writes the game to the store, if it has changed.
    pub(super) fn keep(&mut self, was_asked: bool) {
        loop {
            let State::Open(game) = &mut self.state else { return };
            let revision = Some(game.live.revision());
            if !was_asked && game.kept_revision == revision {
                return;
            }
            let kept = match game.stored_form(&self.kept) {
                Ok(kept) => kept,
                Err(fault) => {
                    game.kept_revision = revision;
                    return game.live.stop(fault);
                }
            };
            if kept == self.kept || self.slot.write(&kept) {
                self.edition += u64::from(kept.session.spec() != self.kept.session.spec());
                (game.kept_revision, self.kept) = (revision, kept);
                self.tried.take_if(|_| self.kept.draft.is_none());
                return;
            }
            self.follow_store();
        }
    }
}

impl Game {
    /// What the store should hold in place of `old`.
    fn stored_form(&mut self, old: &Kept) -> Result<Kept> {
        let session = self.live.session();
        self.history.follow(session)?;
        let mut kept = Kept { session: Bookmark::of(session)?, ..old.clone() };
        let source = session.variant().spec.source.as_ref();
        kept.draft.take_if(|draft| source.is_some_and(|it| it.text == *draft));
        self.untouched.take_if(|untouched| *untouched != kept.session || old.draft.is_some());
        kept.command.take_if(|_| self.untouched.is_none());
        let is_empty = self.untouched.is_some() && kept.session.is_blank();
        kept.summary = Summary::of(session, &self.history, is_empty);
        // The link of a guest who has lost the seat leads nowhere.
        kept.invitations
            .retain(|&side, _| !old.session.has_guest(side) || kept.session.has_guest(side));
        if kept.session != old.session {
            kept.news.clear();
        }
        Ok(kept)
    }
}
