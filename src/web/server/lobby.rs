//! The server's games. A game that is kept on disk gets a table when a tab first asks for it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde_json::{Value, json};

use super::invitations::Invitations;
use super::named::NamedScripts;
use super::store::{Slot, Store};
use crate::host::thread::spawn;
use crate::kernel::{Fault, Result};
use crate::script::catalog::Kind;
use crate::web::kept::Summary;
use crate::web::menu::Menu;
use crate::web::message::{Choice, Notice, Reply};
use crate::web::table::{Handle, Origin, Seating};
use crate::web::upload::{self, Opened};

const MAX_TABLES: usize = 100;
/// How many closed games the list shows. The others can still be reached by their addresses.
const CLOSED_SHOWN: usize = 20;

pub struct Lobby {
    pub menu: Menu,
    pub invitations: Invitations,
    pub scripts: NamedScripts,
    store: Store,
    /// The game that the command line asked for.
    pub first: u32,
    tables: Mutex<Tables>,
}

#[derive(Default)]
struct Tables {
    open: BTreeMap<u32, Handle>,
    /// The game that this server began last, which a tab gets if it names none.
    newest: u32,
}

#[derive(Serialize)]
struct Listed {
    id: u32,
    #[serde(flatten)]
    summary: Summary,
    changed: Option<u64>,
    closed: bool,
}

impl Lobby {
    pub fn new(origin: Origin) -> Result<Self> {
        let store = Store::new();
        // What the same command began before is replaced if nobody did anything in it.
        let is_same = |id| {
            !store.is_closed(id)
                && origin.command.is_some()
                && store.read(id).is_ok_and(|kept| kept.command == origin.command)
        };
        let reused = store.ids().into_iter().filter(|&id| is_same(id)).find_map(|id| {
            let slot = store.claim(id).ok()??;
            is_same(id).then_some((id, Ok(slot)))
        });
        let (first, slot) = reused.unwrap_or_else(|| store.claim_new(0));
        let tables = Mutex::new(Tables { newest: first, ..Tables::default() });
        let (invitations, scripts) = (Invitations::default(), NamedScripts::new(&origin.spec));
        let lobby = Self { menu: Menu::default(), invitations, scripts, store, first, tables };
        lobby.lay(&mut lobby.tables(), first, origin, slot)?;
        Ok(lobby)
    }

    fn tables(&self) -> MutexGuard<'_, Tables> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The numbers of the games on disk that are not closed and have no table here.
    fn resting(&self) -> Vec<u32> {
        let (mut ids, tables) = (self.store.ids(), self.tables());
        ids.retain(|&id| !tables.open.contains_key(&id) && !self.store.is_closed(id));
        ids
    }

    /// How many games of earlier runs are waiting to be played on.
    pub fn kept(&self) -> usize {
        let is_begun = |&id: &u32| self.store.read(id).is_ok_and(|kept| !kept.summary.is_empty);
        self.resting().into_iter().filter(is_begun).count()
    }

    /// What stands in the way of keeping games, or of bringing one back.
    pub fn warnings(&self) -> Vec<Fault> {
        let unreadable = self.resting().into_iter().filter_map(|id| self.store.read(id).err());
        self.store.key().err().into_iter().chain(unreadable).collect()
    }

    fn lay(&self, tables: &mut Tables, id: u32, origin: Origin, slot: Result<Slot>) -> Result<()> {
        self.menu.add(&origin.spec);
        let folder = self.store.key().unwrap_or_default();
        tables.open.insert(id, Handle::start(id, folder, origin, slot)?);
        Ok(())
    }

    /// A place at the game that a tab names, or else the message that tells the tab why there is none.
    ///
    /// `folder` is the one in which the tab has been playing, if it has.
    pub fn join(&self, game: &str, folder: &str) -> Result<Seating, Value> {
        let mut tables = self.tables();
        let id = if game.is_empty() { Some(tables.newest) } else { game.parse().ok() };
        let absent = |headline: String, fault: Fault, closed: bool| {
            let mut message =
                json!({ "notices": [Notice::halt(&headline, &fault)], "closed": closed });
            id.into_iter().for_each(|id| message["game"] = id.into());
            message
        };
        if !folder.is_empty() && self.store.key().is_ok_and(|key| key != folder) {
            let advice =
                Fault::new("Run `heterodox serve` in the game's own folder to go on with it.");
            return Err(absent(
                "The server has been started in another folder.".into(),
                advice,
                false,
            ));
        }
        let Some(id) = id.filter(|&id| tables.open.contains_key(&id) || self.store.has(id)) else {
            let advice =
                Fault::new("“New game” lists the games of the folder in which the server runs.");
            return Err(absent(format!("There is no game {game}."), advice, false));
        };
        if self.store.is_closed(id) {
            let advice = Fault::new("It is kept, and can be reopened.");
            return Err(absent(format!("Game {id} is closed."), advice, true));
        }
        let seating = self.wake(&mut tables, id).map(Handle::join);
        seating.map_err(|fault| absent(format!("Game {id} cannot be opened."), fault, false))
    }

    fn wake<'a>(&self, tables: &'a mut Tables, id: u32) -> Result<&'a mut Handle> {
        if !tables.open.contains_key(&id) {
            check_room(tables)?;
            // A game that cannot be written can still be played, and its table says so.
            let slot = self.store.claim(id).transpose().ok_or_else(taken)?;
            self.lay(tables, id, Origin::kept(self.store.read(id)?), slot)?;
        }
        Ok(tables.open.get_mut(&id).expect("it has just been laid"))
    }

    fn add(&self, origin: Origin) -> Result<Value> {
        let (id, slot) = {
            let tables = self.tables();
            self.store.claim_new(tables.newest)
        };
        self.discard_empty_games();
        let mut tables = self.tables();
        check_room(&tables)?;
        // With nowhere to keep games, no lock has kept two requests from getting one number.
        let id = if slot.is_ok() { id } else { id.max(tables.newest + 1) };
        self.lay(&mut tables, id, origin, slot)?;
        tables.newest = tables.newest.max(id);
        Ok(id.into())
    }

    /// Forgets the games that were looked at and left with nothing done in them.
    fn discard_empty_games(&self) {
        let is_left = |&id: &u32, table: &mut Handle| {
            id != self.first && !self.invitations.lead_to(id) && table.is_disposable()
        };
        let left: Vec<_> = self.tables().open.extract_if(.., is_left).collect();
        left.into_iter().filter_map(|(_, table)| table.stop()).for_each(Slot::discard);
        let is_empty = |id| self.store.read(id).is_ok_and(|kept| kept.summary.is_empty);
        for id in self.resting().into_iter().filter(|&id| is_empty(id)) {
            let _tables = self.tables();
            let slot = self.store.claim(id).ok().flatten();
            slot.filter(|_| is_empty(id)).into_iter().for_each(Slot::discard);
        }
    }

    /// Takes a game off the list of those in progress. It stays on disk.
    pub fn close(&self, id: u32) -> Result<Value> {
        let mut tables = self.tables();
        match tables.open.get(&id) {
            Some(table) if table.is_safe() && !self.store.has(id) => {}
            Some(table) if table.is_safe() => self.store.set_closed(id, true)?,
            Some(_) => {
                return Err(Fault::new("it cannot be kept on disk, so closing would lose it"));
            }
            None if self.store.has(id) => {
                let _slot = self.store.claim(id)?.ok_or_else(taken)?;
                self.store.set_closed(id, true)?;
            }
            None => return Err(Fault::new(format!("there is no game {id}"))),
        }
        let table = tables.open.remove(&id);
        drop(tables);
        // Waiting for its lock to be free lets the game be reopened at once.
        table.and_then(Handle::stop);
        Ok(Value::Null)
    }

    pub fn reopen(&self, id: u32) -> Result<Value> {
        self.store.set_closed(id, false).map(|()| Value::Null)
    }

    /// Answers from a thread of its own, as `work` runs scripts or reads files.
    pub fn aside(
        self: &Arc<Self>,
        reply: Reply,
        work: impl FnOnce(&Self) -> Result<Value> + Send + 'static,
    ) {
        let lobby = self.clone();
        // If no thread starts, the reply is dropped, which the tab is told.
        drop(spawn("lobby", move || reply.send(work(&lobby))));
    }

    pub fn catalog(&self) -> Value {
        json!({
            "variants": self.menu.entries(Kind::Variant),
            "modifiers": self.menu.entries(Kind::Modifier),
            "games": self.games(),
        })
    }

    /// The games in progress, newest first, and then those that were closed last.
    fn games(&self) -> Vec<Listed> {
        let list = |id, summary: Option<Summary>| {
            let stored = || match self.store.read(id) {
                Ok(kept) => kept.summary,
                Err(fault) => Summary {
                    title: "Cannot be read".into(),
                    details: vec![fault.to_string()],
                    is_empty: false,
                },
            };
            let (changed, closed) = (self.store.changed(id), self.store.is_closed(id));
            Listed { id, summary: summary.unwrap_or_else(stored), changed, closed }
        };
        let mut open: BTreeMap<_, _> = self.resting().into_iter().map(|id| (id, None)).collect();
        open.extend(self.tables().open.iter().map(|(&id, table)| (id, Some(table.summary()))));
        let mut closed = self.store.ids();
        closed.retain(|&id| self.store.is_closed(id));
        closed.sort_by_cached_key(|&id| Reverse((self.store.changed(id), id)));
        let closed = closed.into_iter().take(CLOSED_SHOWN).map(|id| (id, None));
        open.into_iter().rev().chain(closed).map(|(id, summary)| list(id, summary)).collect()
    }

    pub fn follow(&self, link: &str) -> Result<Value> {
        self.add(upload::follow(link)?.into())
    }

    pub fn start(&self, choice: Choice) -> Result<Value> {
        self.add(self.menu.load(choice)?.into())
    }

    /// Gives the number of the new game, or the titles of a record's games if one must be picked.
    pub fn open(&self, name: &str, base64: &str, number: Option<NonZeroUsize>) -> Result<Value> {
        match upload::open(name, base64, number)? {
            Opened::Game(session) => self.add((*session).into()),
            Opened::Titles(titles) => Ok(titles.into()),
        }
    }
}

fn check_room(tables: &Tables) -> Result<()> {
    if tables.open.len() < MAX_TABLES {
        return Ok(());
    }
    Err(Fault::new(format!("there are {MAX_TABLES} games in progress already"))
        .with_help("close one in the list under “New game”"))
}

fn taken() -> Fault {
    Fault::new("another `heterodox serve` in this folder has the game open")
        .with_help("go to that server's address, or stop it")
}
