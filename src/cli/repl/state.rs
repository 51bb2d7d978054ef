//! The games that `resume` takes up. Each run of the REPL keeps its own in the store.

use crate::cli::output;
use crate::kernel::{Fault, Result};
use crate::session::{Bookmark, History, Kept, Session, Slot, Store, Summary};

/// How many games `resume list` shows.
const LISTED: usize = 50;

#[derive(Default)]
pub struct KeptGames {
    /// It is opened when it is first needed, so that a pipe leaves no trace.
    store: Option<Store>,
    /// Whether this run's game is written down. A pipe's is not.
    is_keeping: bool,
    /// This run's place in the store, and what it holds.
    own: Option<(Slot, Kept)>,
    history: History,
    /// The games as the user last saw them numbered, since other runs may change their order.
    listed: Vec<u32>,
}

impl KeptGames {
    pub fn new(is_keeping: bool) -> Self {
        Self { is_keeping, ..Self::default() }
    }

    fn store(&mut self) -> Store {
        self.store.get_or_insert_with(Store::open).clone()
    }

    /// A few words on each game that can be taken up, in the order of their numbers. It warns of any
    /// that cannot be read.
    pub fn list(&mut self) -> Vec<String> {
        let (store, own) = (self.store(), self.own.as_ref().map(|(slot, _)| slot.id()));
        let others = store.ids().into_iter().filter(|&id| Some(id) != own && !store.is_closed(id));
        let read = |id| Some((store.read(id).inspect_err(output::warning).ok()?, id));
        let games = others.filter_map(read).filter(|(kept, _)| !kept.summary.is_empty);
        let summaries;
        (summaries, self.listed) =
            games.take(LISTED).map(|(kept, id)| (kept.session.summary(), id)).unzip();
        summaries
    }

    /// Hands the game of this number to `open`, and then keeps this run's game in its place.
    pub fn resume(
        &mut self,
        number: usize,
        open: impl FnOnce(&Bookmark) -> Result<()>,
    ) -> Result<()> {
        if number > self.listed.len() {
            self.list();
        }
        let Some(&id) = number.checked_sub(1).and_then(|index| self.listed.get(index)) else {
            return Err(match self.listed.len() {
                0 => Fault::new("there is no earlier game in this folder to take up"),
                _ => Fault::new(format!("there is no game {number} to take up"))
                    .with_help("`resume list` shows them"),
            });
        };
        let store = self.store();
        open(&store.read(id)?.session)?;
        // A program that has the game open keeps it, and this one goes on with a copy.
        if self.is_keeping
            && self.own.is_none()
            && let Ok(mut slot) = store.claim(id)
            && let Some(Ok(kept)) = slot.reread()
        {
            self.own = Some((slot, kept));
        }
        Ok(())
    }

    /// Writes the game down, if there is anything new in it.
    pub fn keep(&mut self, session: &Session) {
        if self.is_keeping
            && let Err(fault) = self.write(session)
        {
            output::warning(&fault.with_note("`resume` will not have this game"));
            self.is_keeping = false;
        }
    }

    fn write(&mut self, session: &Session) -> Result<()> {
        let bookmark = Bookmark::of(session)?;
        let old = self.own.as_ref().map(|(_, kept)| kept);
        if bookmark.is_blank() || old.is_some_and(|old| old.session == bookmark) {
            return Ok(());
        }
        // The list can do without the latest actions, should Ctrl-C cut this short.
        drop(self.history.follow(session));
        let mut kept = old.cloned().unwrap_or_else(|| Kept::unopened(bookmark.clone()));
        (kept.session, kept.command) = (bookmark, None);
        kept.summary = Summary::of(session, &self.history, false);
        let own = self.own.take().and_then(|(mut slot, _)| slot.write(&kept).then_some(slot));
        let slot = own.unwrap_or_else(|| self.store().add(&kept));
        self.own.insert((slot, kept)).0.unwritten().map_or(Ok(()), Err)
    }
}
