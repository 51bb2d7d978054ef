//! A table's thread, and how the server's thread reaches it without ever waiting for it.

use std::sync::mpsc::{self, RecvTimeoutError, SyncSender, TrySendError};

use tokio::sync::watch;

use crate::host::thread::spawn;
use crate::kernel::{Fault, Result};
use crate::session::Viewer;
use crate::web::message::{Command, Part, Reply};
use crate::web::table::{Asked, Sent, Snapshot, Table};

const MAX_QUEUED: usize = 64;

/// The table's thread ends once this and all its places are gone.
pub struct Handle {
    requests: SyncSender<Asked>,
    snapshots: watch::Sender<Option<Snapshot>>,
}

/// One tab's place at a table.
pub struct Place {
    requests: SyncSender<Asked>,
    snapshots: watch::Receiver<Option<Snapshot>>,
    viewer: Viewer,
    /// A guest's place lasts for as long as this is the secret of its side.
    secret: Option<String>,
    sent: Sent,
}

impl Handle {
    pub fn start(mut table: Table) -> Result<Self> {
        let (requests, queue) = mpsc::sync_channel(MAX_QUEUED);
        let snapshots = watch::Sender::new(None);
        let tabs = snapshots.clone();
        spawn("table", move || {
            let is_watched = || tabs.receiver_count() > 0;
            let mut publish = |snapshot: &Snapshot| {
                let is_new = |shared: &mut Option<_>| {
                    shared.replace(snapshot.clone()).as_ref() != Some(snapshot)
                };
                tabs.send_if_modified(is_new);
            };
            let mut asked = None;
            loop {
                table.serve(asked, is_watched(), &mut publish);
                asked = match queue.recv_timeout(table.patience(is_watched())) {
                    Ok(asked) => Some(asked),
                    Err(RecvTimeoutError::Timeout) => None,
                    Err(RecvTimeoutError::Disconnected) => return,
                };
            }
        })?;
        Ok(Self { requests, snapshots })
    }

    pub fn has_tabs(&self) -> bool {
        self.snapshots.receiver_count() > 0
    }

    /// Seats a tab. `greeting` goes out with its first message.
    pub fn join(&self, viewer: Viewer, secret: Option<String>, greeting: Vec<Part>) -> Place {
        let (requests, snapshots) = (self.requests.clone(), self.snapshots.subscribe());
        let mut place = Place { requests, snapshots, viewer, secret, sent: Sent::default() };
        place.sent.extras = greeting;
        let side = if let Viewer::Tab(side) = viewer { side } else { None };
        place.ask(Command::Sit { side }, Reply::new(0, drop));
        place
    }
}

impl Place {
    /// Waits for something that the tab has yet to see. `None` once it has lost its place.
    pub async fn changes(&mut self) -> Option<String> {
        loop {
            self.snapshots.changed().await.ok()?;
            let Some(snapshot) = &*self.snapshots.borrow_and_update() else { continue };
            if let Viewer::Guest(side) = self.viewer
                && snapshot.invitations.get(&side) != self.secret.as_ref()
            {
                return None;
            }
            if let Some(message) = self.sent.catch_up(snapshot, self.viewer) {
                return Some(message);
            }
        }
    }

    pub fn ask(&mut self, command: Command, reply: Reply) {
        if let (Command::Sit { side }, Viewer::Tab(own)) = (&command, &mut self.viewer) {
            *own = *side;
        }
        if matches!(command, Command::Sit { .. }) {
            self.snapshots.mark_changed();
        }
        if let Err(TrySendError::Full((.., reply))) =
            self.requests.try_send((command, self.viewer, reply))
        {
            reply.refuse(Fault::new("the game is busy: try again in a moment"));
        }
    }
}
