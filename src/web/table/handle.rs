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
use crate::kernel::{Fault, Result, Side};
use crate::web::message::{Command, Reply};
use crate::web::store::{Slot, Summary};

/// A command, the seat of the tab that sent it, and where its answer goes.
pub(super) type Request = (Command, Option<Side>, Reply);
type Requests = SyncSender<Request>;

const MAX_QUEUED: usize = 64;

/// All that a game's tabs share. A tab that joins gets the latest, however busy the table is.
#[derive(Clone, Default, PartialEq)]
pub struct Snapshot {
    pub(super) summary: Summary,
    /// Whether all that there is of the game is on disk.
    pub(super) is_kept: bool,
    /// Each part as JSON, for each seat.
    parts: BTreeMap<(Option<Side>, &'static str), Arc<str>>,
}

fn json(value: &impl Serialize) -> Arc<str> {
    serde_json::to_string(value).expect("every key is a string").into()
}

/// Each side's seat, and none for a tab that plays both.
fn seats() -> impl Iterator<Item = Option<Side>> {
    Side::ALL.map(Some).into_iter().chain([None])
}

impl Snapshot {
    pub(super) fn set(&mut self, part: &'static str, value: &impl Serialize) {
        let json = json(value);
        self.parts.extend(seats().map(|seat| ((seat, part), json.clone())));
    }

    /// Sets a part that depends on whose view a seat has.
    pub(super) fn set_by_viewer<T: Serialize>(
        &mut self,
        part: &'static str,
        viewer: impl Fn(Option<Side>) -> Option<Side>,
        value: impl Fn(Option<Side>) -> T,
    ) {
        let mut made = BTreeMap::new();
        for seat in seats() {
            let json = made.entry(viewer(seat)).or_insert_with_key(|&viewer| json(&value(viewer)));
            self.parts.insert((seat, part), json.clone());
        }
    }

    /// Becomes `newer`, and tells whether that is a change.
    pub(super) fn update(&mut self, newer: &Self) -> bool {
        *newer != std::mem::replace(self, newer.clone())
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
    /// The one side that the tab plays, if it does not play both.
    seat: Option<Side>,
    sent: BTreeMap<&'static str, Arc<str>>,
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
        let (requests, snapshots) = (Arc::downgrade(&self.requests), self.snapshots.subscribe());
        Seating { requests, snapshots, seat: None, sent: BTreeMap::new() }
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
        self.seat = seat;
        if !self.snapshots.borrow().parts.is_empty() {
            self.snapshots.mark_changed();
        }
    }

    /// Waits for the game to change, and gives what the tab has yet to see. `None` once the table is gone.
    pub async fn changes(&mut self) -> Option<String> {
        self.snapshots.changed().await.ok()?;
        let mut members = Vec::new();
        for (&(seat, part), json) in &self.snapshots.borrow_and_update().parts {
            if seat == self.seat && self.sent.insert(part, json.clone()).as_ref() != Some(json) {
                members.push(format!("{part:?}:{json}"));
            }
        }
        Some(format!("{{{}}}", members.join(",")))
    }

    pub fn ask(&self, command: Command, reply: Reply) {
        let sent =
            self.requests.upgrade().map(|requests| requests.try_send((command, self.seat, reply)));
        if let Some(Err(TrySendError::Full((.., reply)))) = sent {
            reply.send(Err(Fault::new("the game is busy: try again in a moment")));
        }
    }
}
