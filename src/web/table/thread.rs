//! A table's thread: it waits for the game to load, answers the tabs, and keeps the game on disk.

use std::sync::mpsc::{Receiver, RecvTimeoutError};

use tokio::sync::watch;

use super::handle::Request;
use super::{Origin, Snapshot, Table};
use crate::kernel::{Fault, Result};
use crate::session::Watcher;
use crate::web::kept::Kept;
use crate::web::message::{Notice, Reply};
use crate::web::scripts;
use crate::web::server::store::Slot;

pub struct Host {
    pub requests: Receiver<Request>,
    pub tabs: watch::Sender<Snapshot>,
    pub slot: Result<Slot>,
    /// What the tabs are shown next.
    pub snapshot: Snapshot,
}

impl Host {
    /// Runs until the table's handle is gone, and gives back the slot.
    pub fn run(mut self, origin: Origin) -> Option<Slot> {
        let command = origin.command.clone();
        if let Some(table) = self.wait_for(origin) {
            self.serve(table, command);
        }
        self.slot.ok()
    }

    fn is_watched(&self) -> bool {
        self.tabs.receiver_count() > 0
    }

    fn publish(&self) {
        self.tabs.send_if_modified(|shared| shared.update(&self.snapshot));
    }

    fn wait_for(&mut self, mut origin: Origin) -> Option<Table> {
        let mut watcher = Watcher::default();
        loop {
            let error = match (origin.open)() {
                Ok(table) => return Some(table),
                Err(error) => error,
            };
            // A file that was not watched yet may have been saved again since it was read.
            let has_new_files = !watcher.files().eq(&error.files);
            watcher.follow(&error.files);
            let headline = "The script did not load. The game will appear when it is mended.";
            self.snapshot.set("notices", &[Notice::error(headline, &error.fault)]);
            self.snapshot.set("scripts", &scripts::own(&origin.spec));
            self.publish();
            loop {
                match self.requests.recv_timeout(Watcher::PERIOD) {
                    Ok((.., reply)) => reply.send(Err(Fault::new("the script has not loaded"))),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return None,
                }
                if has_new_files || self.is_watched() && watcher.changed() {
                    break;
                }
            }
        }
    }

    fn serve(&mut self, mut table: Table, command: Option<String>) {
        let mut written: Option<Kept> = None;
        let mut answered: Option<(Reply, _)> = None;
        loop {
            // An action is on disk before any tab sees it.
            if let Some(kept) = table.changes(command.as_deref()) {
                let outcome = kept.and_then(|kept| self.keep(kept, &mut written));
                self.snapshot.is_kept = outcome.is_ok();
                table.unkept = outcome.err();
            }
            table.show(&mut self.snapshot);
            self.publish();
            if let Some((reply, answer)) = answered.take() {
                reply.send(answer);
            }
            let request = match self.requests.recv_timeout(table.patience(self.is_watched())) {
                Ok(request) => Some(request),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return,
            };
            table.attend(self.is_watched());
            answered =
                request.and_then(|(command, asker, reply)| table.answer(command, asker, reply));
        }
    }

    fn keep(&mut self, kept: Kept, written: &mut Option<Kept>) -> Result<()> {
        self.snapshot.summary = kept.summary.clone();
        if written.as_ref() != Some(&kept) {
            self.slot.as_ref().map_err(Fault::clone)?.write(&kept)?;
            *written = Some(kept);
        }
        Ok(())
    }
}
