//! Shows one game to its tabs, and keeps it in the store. The game itself is a [`Live`] session.

mod arrange;
mod commands;
mod explain;
mod keep;
mod load;
mod show;
mod snapshot;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::message::{Command, Part, Reply};
use super::notice::Notice;
use crate::host::Instant;
use crate::kernel::{Fault, Result, Side, Sides};
use crate::script::LoadError;
use crate::session::{Bookmark, History, Kept, Live, Seat, Session, Slot, Store, Viewer, Watcher};
use crate::view::svg;
pub use arrange::{Arranged, Arrangement};
#[cfg(any(studio, test))]
pub use load::Caution;
use show::Shown;
pub use show::{Clocks, Moves, Pace, Players};
pub use snapshot::{Sent, Snapshot};

/// Who acts when the table does something by itself.
const HOST: Viewer = Viewer::Tab(None);

/// A command, who sent it, and where its answer goes.
pub type Asked = (Command, Viewer, Reply);
/// Opens the game that the command line asks for. It is tried again after each edit.
pub type Opener = Box<dyn FnMut() -> Result<Session, LoadError> + Send>;

pub struct Table {
    slot: Slot,
    /// The game as the store has it.
    kept: Kept,
    pub opener: Option<Opener>,
    /// With its cause.
    pub caution: Option<(load::Caution, Fault)>,
    state: State,
    /// The files whose change may mend a broken game.
    awaited: Watcher,
    /// The editor's text that was last tried.
    tried: Option<String>,
    /// Counts the changes to the scripts.
    edition: u64,
    /// Why the scripts do not load, or else their warnings.
    of_script: Vec<Notice>,
    /// Whether the game has the scripts as they are by now.
    is_settled: bool,
    /// These last until a person changes the game.
    remarks: Vec<Notice>,
    /// The guests who have come, and have yet to be seated.
    arrivals: Sides,
    last_looked: Instant,
    snapshot: Snapshot,
}

enum State {
    Unopened,
    /// It waits for a file to be saved, or for another text from the editor.
    Broken,
    Closed,
    Open(Box<Game>),
}

struct Game {
    live: Live,
    history: History,
    /// The game as it was opened, for as long as nobody has done anything in it.
    untouched: Option<Bookmark>,
    /// The revision that the store has.
    kept_revision: Option<u64>,
    shown: Shown,
}

impl Table {
    /// Runs no script yet.
    pub fn of(store: &Store, id: u32) -> Result<Self> {
        if !store.has(id) {
            return Err(Fault::new(format!("there is no game {id}"))
                .with_help("“New game” lists those that there are"));
        }
        let mut slot = store.claim(id)?;
        let kept = slot.read()?;
        let mut snapshot = Snapshot::default();
        snapshot.set(Part::Game(id));
        snapshot.invitations.clone_from(&kept.invitations);
        Ok(Self {
            slot,
            kept,
            opener: None,
            caution: None,
            state: State::Unopened,
            awaited: Watcher::default(),
            tried: None,
            edition: 0,
            of_script: Vec::new(),
            is_settled: false,
            remarks: Vec::new(),
            arrivals: Sides::default(),
            last_looked: Instant::now(),
            snapshot,
        })
    }

    /// How long the table can be left before it has to be [served](Self::serve) again.
    pub fn patience(&self, is_watched: bool) -> Duration {
        match &self.state {
            State::Open(game) if is_watched => game.live.patience(),
            _ => Watcher::PERIOD,
        }
    }

    /// Does what is due, and answers a request if there is one. The tabs see each change only once
    /// it is kept, and before the answer to the request that made it.
    pub fn serve(
        &mut self,
        asked: Option<Asked>,
        is_watched: bool,
        publish: &mut dyn FnMut(&Snapshot),
    ) {
        let is_due = is_watched && self.last_looked.elapsed() >= Watcher::PERIOD;
        if asked.is_some() || is_due {
            self.last_looked = Instant::now();
            self.follow_store();
            self.follow_scripts();
        }
        if matches!(self.state, State::Unopened) {
            // The script may take long, and its text has to be within reach meanwhile.
            self.show();
            publish(&self.snapshot);
            self.open();
            self.caution = None;
        }
        if let State::Open(game) = &mut self.state {
            game.live.attend(is_watched);
        }
        let answered = asked.map(|(command, viewer, reply)| (reply, self.answer(command, viewer)));
        self.seat_arrivals();
        self.keep(answered.is_some());
        self.show();
        publish(&self.snapshot);
        answered.into_iter().for_each(|(reply, answer)| reply.send(answer));
    }

    /// A side that a guest has taken is no longer the host's.
    fn seat_arrivals(&mut self) {
        let State::Open(game) = &mut self.state else { return };
        let session = game.live.session();
        let is_new = |&side: &Side| session.seat(side) != Seat::Guest;
        let arrivals: Vec<Side> = std::mem::take(&mut self.arrivals).iter().collect();
        let seats: Vec<_> =
            arrivals.iter().copied().filter(is_new).map(|it| (it, Seat::Guest)).collect();
        for side in arrivals {
            let who = session.player_name(side).unwrap_or("A guest");
            let news = format!("{who} has joined as {}.", svg::capital(session.side_name(side)));
            self.remarks = vec![Notice::news(&news)];
        }
        if !seats.is_empty() {
            // Only taking a side from a guest can fail.
            drop(game.live.change(|prompt| prompt.session_mut().set_seats(&seats)));
        }
    }
}
