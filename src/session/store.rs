//! The games that the REPL and the page keep: in the state folder, or in the browser.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use super::Kept;
use crate::host::shelf::{Lock, Shelf};
use crate::kernel::{Fault, Result};

/// So many games with nothing in them are kept, as a tab may still show one.
const EMPTY_KEPT: usize = 20;

/// The games of the current folder, or of the browser. Clones share what they hold.
#[derive(Clone)]
pub struct Store(Arc<Inner>);

struct Inner {
    shelf: Result<Shelf>,
    held: Mutex<Held>,
}

#[derive(Default)]
struct Held {
    locks: BTreeMap<u32, Weak<Lock>>,
    /// The games that could not be written, and why. They last as long as the program.
    unwritten: BTreeMap<u32, (String, Fault)>,
    /// The highest number that has been given out.
    newest: u32,
}

/// The right to write one game, which no other program has for as long as this lasts.
pub struct Slot {
    store: Store,
    id: u32,
    _lock: Option<Arc<Lock>>,
    /// The text that was last read or written through it.
    known: Option<String>,
}

impl Store {
    pub fn open() -> Self {
        Self(Arc::new(Inner { shelf: Shelf::open(), held: Mutex::default() }))
    }

    /// A store that writes nothing.
    #[cfg(test)]
    pub fn in_memory() -> Self {
        Self(Arc::new(Inner { shelf: Err(Fault::new("this is a test")), held: Mutex::default() }))
    }

    fn shelf(&self) -> Result<&Shelf> {
        self.0.shelf.as_ref().map_err(Fault::clone)
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.0.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A word that differs from one working folder to the next.
    pub fn name(&self) -> Result<String> {
        self.shelf().map(Shelf::name)
    }

    /// The numbers of all games, closed and damaged ones too, the latest to change first.
    pub fn ids(&self) -> Vec<u32> {
        let mut ids = self.shelf().map(Shelf::ids).unwrap_or_default();
        ids.extend(self.held().unwritten.keys());
        ids.sort_by_cached_key(|&id| Reverse((self.changed(id), id)));
        ids.dedup();
        ids
    }

    /// When a game was last changed or closed, as the time since 1970.
    pub fn changed(&self, id: u32) -> Option<Duration> {
        self.shelf().ok()?.changed(id)
    }

    pub fn is_closed(&self, id: u32) -> bool {
        self.shelf().is_ok_and(|shelf| shelf.is_closed(id))
    }

    fn text(&self, held: &Held, id: u32) -> Result<Option<String>> {
        match (held.unwritten.get(&id), self.shelf()) {
            (Some((text, _)), _) => Ok(Some(text.clone())),
            (None, Ok(shelf)) => shelf.read(id),
            (None, Err(_)) => Ok(None),
        }
    }

    fn parse(&self, id: u32, text: &str) -> Result<Kept> {
        Kept::parse(&self.shelf().map_or(format!("game {id}"), |shelf| shelf.place(id)), text)
    }

    pub fn has(&self, id: u32) -> bool {
        self.text(&self.held(), id) != Ok(None)
    }

    pub fn read(&self, id: u32) -> Result<Kept> {
        let text = self.text(&self.held(), id)?;
        self.parse(id, &text.ok_or_else(|| Fault::new(format!("there is no game {id}")))?)
    }

    /// Fails if another program has the game open.
    pub fn claim(&self, id: u32) -> Result<Slot> {
        let mut held = self.held();
        let lock = match held.locks.get(&id).and_then(Weak::upgrade) {
            Some(lock) => Some(lock),
            None => match self.shelf().and_then(|shelf| shelf.lock(id)) {
                Ok(Some(lock)) => Some(Arc::new(lock)),
                Ok(None) => {
                    return Err(Fault::new("another `heterodox` in this folder has the game open")
                        .with_help("go on with it there, or stop that one"));
                }
                // A game that cannot be written can still be played, and its slot says so.
                Err(_) => None,
            },
        };
        held.locks.extend(lock.iter().map(|lock| (id, Arc::downgrade(lock))));
        Ok(Slot { store: self.clone(), id, _lock: lock, known: None })
    }

    /// Keeps a game under a number that is higher than any in use.
    pub fn add(&self, kept: &Kept) -> Slot {
        self.drop_old_empty_games();
        loop {
            let highest = self.ids().into_iter().max().unwrap_or(0);
            let id = {
                let mut held = self.held();
                held.newest = held.newest.max(highest).wrapping_add(1);
                held.newest
            };
            if let Ok(mut slot) = self.claim(id)
                && slot.write(kept)
            {
                return slot;
            }
        }
    }

    fn drop_old_empty_games(&self) {
        let is_empty = |&id: &u32| self.read(id).is_ok_and(|kept| kept.summary.is_empty);
        let is_held = |id: &u32| self.held().locks.get(id).is_some_and(|it| it.strong_count() > 0);
        for id in self.ids().into_iter().filter(is_empty).skip(EMPTY_KEPT).filter(|id| !is_held(id))
        {
            // What cannot be deleted merely takes up a little room.
            drop(self.delete(id));
        }
    }

    /// Takes a game off the list of those in progress, or puts it back.
    pub fn set_closed(&self, id: u32, is_closed: bool) -> Result<()> {
        let slot = self.claim(id)?;
        match slot.unwritten() {
            Some(_) => Err(Fault::new("it cannot be kept, so closing would lose it")),
            None if !self.has(id) => Err(Fault::new(format!("there is no game {id}"))),
            None => self.shelf()?.set_closed(id, is_closed),
        }
    }

    pub fn delete(&self, id: u32) -> Result<()> {
        self.claim(id).and_then(|_slot| self.shelf()?.remove(id))
    }

    /// Changes a game, which a table may have open. `change` tells whether there is anything to write.
    pub fn update(
        &self,
        id: u32,
        mut change: impl FnMut(&mut Kept) -> Result<bool>,
    ) -> Result<bool> {
        let mut slot = self.claim(id)?;
        loop {
            let mut kept = slot.read()?;
            if !change(&mut kept)? {
                return Ok(false);
            }
            if slot.write(&kept) {
                return Ok(true);
            }
        }
    }
}

impl Slot {
    pub fn id(&self) -> u32 {
        self.id
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn read(&mut self) -> Result<Kept> {
        self.reread().unwrap_or_else(|| self.store.read(self.id))
    }

    /// The game, if someone else has changed it since it was last read or written here.
    pub fn reread(&mut self) -> Option<Result<Kept>> {
        let text = self.store.text(&self.store.held(), self.id).ok()??;
        (self.known.as_ref() != Some(&text))
            .then(|| self.store.parse(self.id, self.known.insert(text)))
    }

    /// Replaces the game, and tells whether it did: not if someone else has changed it meanwhile.
    pub fn write(&mut self, kept: &Kept) -> bool {
        let (mut held, text) = (self.store.held(), kept.to_json());
        if self.store.text(&held, self.id).is_ok_and(|it| it.is_some() && it != self.known) {
            return false;
        }
        match self.store.shelf().and_then(|shelf| shelf.write(self.id, &text)) {
            Ok(()) => held.unwritten.remove(&self.id),
            Err(fault) => held.unwritten.insert(self.id, (text.clone(), fault)),
        };
        self.known = Some(text);
        true
    }

    /// Why the game will not outlast the program, if it will not.
    pub fn unwritten(&self) -> Option<Fault> {
        self.store.held().unwritten.get(&self.id).map(|(_, fault)| fault.clone())
    }
}
