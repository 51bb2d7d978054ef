//! A search in another worker. The page carries the game there, and the choice back.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use serde_json::json;

use super::opponent::Order;
use crate::host::browser;
use crate::kernel::{Fault, Result};
use crate::session::Bookmark;

type Choice = Result<Option<String>>;

thread_local! {
    static TICKETS: Cell<u64> = const { Cell::new(0) };
    /// The searches that are awaited, each with its choice once that has come.
    static AWAITED: RefCell<BTreeMap<u64, Option<Choice>>> = const { RefCell::new(BTreeMap::new()) };
}

pub struct Search {
    ticket: u64,
}

/// Takes what a worker has answered.
pub fn deliver(ticket: u64, action: Option<String>, error: Option<String>) {
    let choice = error.map_or(Ok(action), |cause| Err(Fault::new(cause)));
    AWAITED.with_borrow_mut(|all| all.get_mut(&ticket).map(|slot| *slot = Some(choice)));
}

impl Search {
    pub fn start(Order { session, clock, side, player, limit, .. }: Order<'_>) -> Result<Self> {
        let mut session = session.clone();
        clock.apply(&mut session)?;
        let session = json!(Bookmark::of(&session)?).to_string();
        let job =
            json!({ "session": session, "side": side.name(), "player": player, "limit": limit });
        let ticket = TICKETS.replace(TICKETS.get() + 1);
        AWAITED.with_borrow_mut(|all| all.insert(ticket, None));
        browser::send(&json!({ "search": ticket, "job": job }).to_string());
        Ok(Self { ticket })
    }

    /// Its choice, once it has made one.
    pub fn poll(&mut self) -> Option<Choice> {
        AWAITED.with_borrow_mut(|all| all.get_mut(&self.ticket)?.take())
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        AWAITED.with_borrow_mut(|all| all.remove(&self.ticket));
        browser::send(&json!({ "search": self.ticket, "job": null }).to_string());
    }
}
