//! How the server's thread reaches a table without ever waiting for it.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;

use serde::Serialize;
use tokio::sync::watch;

use super::Origin;
use super::thread::Host;
use crate::host::thread::spawn;
use crate::kernel::{Fault, Result};
use crate::web::message::{Command, Reply};
use crate::web::store::{Slot, Summary};

type Requests = SyncSender<(Command, Reply)>;

const MAX_QUEUED: usize = 64;

/// All that a game's tabs share. A tab that joins gets the latest, however busy the table is.
#[derive(Clone, Default, PartialEq)]
pub struct Snapshot {
    pub(super) summary: Summary,
    /// Whether all that there is of the game is on disk.
    pub(super) is_kept: bool,
    /// Each part as JSON.
    parts: BTreeMap<&'static str, Arc<str>>,
}

impl Snapshot {
    pub(super) fn set(&mut self, part: &'static str, value: &impl Serialize) {
        self.parts
            .insert(part, serde_json::to_string(value).expect("every key is a string").into());
    }

    /// Becomes `newer`, and tells whether that is a change.
    pub(super) fn update(&mut self, newer: &Self) -> bool {
        *newer != std::mem::replace(self, newer.clone())
    }

    /// A JSON object of the parts that differ.
    fn changes_since(&self, old: &Self) -> String {
        let changed = self.parts.iter().filter(|&(part, json)| old.parts.get(part) != Some(json));
        let members: Vec<String> = changed.map(|(part, json)| format!("{part:?}:{json}")).collect();
        format!("{{{}}}", members.join(","))
    }
}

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
    sent: Snapshot,
}

impl Handle {
    /// Starts the thread of game `id` of this folder.
    pub fn start(id: u32, folder: String, origin: Origin, slot: Result<Slot>) -> Result<Self> {
        let (requests, queue) = mpsc::sync_channel(MAX_QUEUED);
        let blank =
            Snapshot { summary: origin.summary.clone(), is_kept: true, ..Snapshot::default() };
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
        let mut snapshots = self.snapshots.subscribe();
        if !snapshots.borrow().parts.is_empty() {
            snapshots.mark_changed();
        }
        Seating { requests: Arc::downgrade(&self.requests), snapshots, sent: Snapshot::default() }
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
    /// Waits for the game to change, and gives what the tab has yet to see. `None` once the table is gone.
    pub async fn changes(&mut self) -> Option<String> {
        self.snapshots.changed().await.ok()?;
        let now = self.snapshots.borrow_and_update().clone();
        let old = std::mem::replace(&mut self.sent, now);
        Some(self.sent.changes_since(&old))
    }

    pub fn ask(&self, command: Command, reply: Reply) {
        let sent = self.requests.upgrade().map(|requests| requests.try_send((command, reply)));
        if let Some(Err(TrySendError::Full((_, reply)))) = sent {
            reply.send(Err(Fault::new("the game is busy: try again in a moment")));
        }
    }
}
