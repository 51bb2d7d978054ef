//! How the server's thread reaches a table without ever waiting for it.

use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;

use tokio::sync::watch;

use super::thread::Host;
use super::{Asker, Origin, Sent, Snapshot};
use crate::host::thread::spawn;
use crate::kernel::{Fault, Result, Side};
use crate::web::kept::Summary;
use crate::web::message::{Command, Reply};
use crate::web::server::store::Slot;

/// A command, who sent it, and where its answer goes.
pub(super) type Request = (Command, Asker, Reply);
type Requests = SyncSender<Request>;

const MAX_QUEUED: usize = 64;

/// The table's thread ends once this is gone, and its tabs are then cut off.
pub struct Handle {
    requests: Arc<Requests>,
    snapshots: watch::Sender<Snapshot>,
    thread: JoinHandle<Option<Slot>>,
    /// Whether a tab has ever joined.
    was_seen: bool,
}

/// One tab's place at a table.
pub struct Seating {
    requests: Weak<Requests>,
    snapshots: watch::Receiver<Snapshot>,
    asker: Asker,
    sent: Sent,
}

impl Handle {
    /// Starts the thread of game `id` of this folder.
    pub fn start(id: u32, folder: String, origin: Origin, slot: Result<Slot>) -> Result<Self> {
        let (requests, queue) = mpsc::sync_channel(MAX_QUEUED);
        let mut blank = Snapshot::default();
        (blank.summary, blank.is_kept) = (origin.summary.clone(), true);
        let (snapshots, mut snapshot) = (watch::Sender::new(blank.clone()), blank);
        snapshot.set("game", &id);
        snapshot.set("folder", &folder);
        let host = Host { requests: queue, tabs: snapshots.clone(), slot, snapshot };
        let thread = spawn("table", move || host.run(origin))?;
        Ok(Self { requests: Arc::new(requests), snapshots, thread, was_seen: false })
    }

    /// Waits for the table's thread to end, and gives the slot that it wrote to.
    pub fn stop(self) -> Option<Slot> {
        drop(self.requests);
        self.thread.join().ok()?
    }

    pub fn join(&mut self) -> Seating {
        self.was_seen = true;
        let (requests, snapshots) = (Arc::downgrade(&self.requests), self.snapshots.subscribe());
        Seating { requests, snapshots, asker: Asker::default(), sent: Sent::default() }
    }

    pub fn summary(&self) -> Summary {
        self.snapshots.borrow().summary.clone()
    }

    /// Whether stopping it would lose nothing.
    pub fn is_safe(&self) -> bool {
        let snapshot = self.snapshots.borrow();
        snapshot.is_kept || snapshot.summary.is_empty
    }

    /// Whether it was looked at and left, with nothing done.
    pub fn is_disposable(&self) -> bool {
        self.was_seen && self.snapshots.receiver_count() == 0 && self.summary().is_empty
    }
}

impl Seating {
    /// Takes a seat, and has the tab brought up to date with what that seat sees.
    pub fn sit(&mut self, seat: Option<Side>) {
        self.asker.seat = seat;
        if !self.snapshots.borrow().is_blank() {
            self.snapshots.mark_changed();
        }
    }

    /// Takes a seat as a guest, who learns nothing of the host's files.
    pub fn sit_as_guest(&mut self, side: Side) {
        (self.asker.is_guest, self.sent.withheld) = (true, &["scripts", "folder"]);
        self.sit(Some(side));
    }

    /// Has the next message hold the members of this object too.
    pub fn greet(&mut self, greeting: &serde_json::Value) {
        self.sent.extras = greeting
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, value)| format!("{name:?}:{value}"))
            .collect();
    }

    /// Waits for the game to change, and gives what the tab has yet to see. `None` once the table is gone.
    pub async fn changes(&mut self) -> Option<String> {
        self.snapshots.changed().await.ok()?;
        Some(self.sent.catch_up(&self.snapshots.borrow_and_update(), self.asker.seat))
    }

    pub fn ask(&self, command: Command, reply: Reply) {
        let sent =
            self.requests.upgrade().map(|requests| requests.try_send((command, self.asker, reply)));
        if let Some(Err(TrySendError::Full((.., reply)))) = sent {
            reply.send(Err(Fault::new("the game is busy: try again in a moment")));
        }
    }
}
