//! The games that have a table. A kept game gets one when a tab asks for it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::handle::{Handle, Place};
use crate::host::thread::spawn;
use crate::kernel::{Fault, Result};
use crate::session::Viewer;
use crate::web::lobby::Lobby;
use crate::web::message::{Part, Question, Reply};
use crate::web::table::Table;

const MAX_TABLES: usize = 100;

pub struct Tables {
    pub lobby: Lobby,
    /// The game that the command line asked for, which a tab gets if it names none.
    pub first: u32,
    /// What the links of guests begin with.
    pub guest_address: Option<String>,
    open: Mutex<BTreeMap<u32, Handle>>,
}

impl Tables {
    pub fn new(
        lobby: Lobby,
        first: u32,
        table: Table,
        guest_address: Option<String>,
    ) -> Result<Self> {
        let open = Mutex::new([(first, Handle::start(table)?)].into());
        Ok(Self { lobby, first, guest_address, open })
    }

    /// A place at a game's table.
    pub fn join(
        &self,
        id: u32,
        viewer: Viewer,
        secret: Option<String>,
        greeting: Vec<Part>,
    ) -> Result<Place> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        // All that there is of a game is in the store, so a table that nobody looks at can go.
        open.retain(|&other, table| [id, self.first].contains(&other) || table.has_tabs());
        if !open.contains_key(&id) {
            if open.len() >= MAX_TABLES {
                return Err(Fault::new(format!("tabs have {MAX_TABLES} games open already"))
                    .with_help("close one of them"));
            }
            open.insert(id, Handle::start(Table::of(&self.lobby.store, id)?)?);
        }
        Ok(open[&id].join(viewer, secret, greeting))
    }

    /// The place to which the secret part of a guest's link leads: a game's number, a dash and a secret.
    pub fn admit(&self, seat: &str) -> Option<Place> {
        let (id, secret) = seat.split_once('-')?;
        let id = id.parse().ok()?;
        let side = self.lobby.store.read(id).ok()?.invited(secret)?;
        self.join(id, Viewer::Guest(side), Some(secret.into()), vec![Part::Guest(Some(side))]).ok()
    }

    /// Answers from a thread of its own, as the lobby runs scripts and reads files.
    pub fn ask_lobby(self: &Arc<Self>, question: Question, reply: Reply) {
        let tables = self.clone();
        // If no thread starts, the reply is dropped, which the tab is told.
        drop(spawn("lobby", move || reply.send(tables.lobby.answer(question))));
    }
}
