//! The opponent's search, in another worker. The page carries the job there, and the choice back.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::search::{LazyEngine, Order};
use super::{Bookmark, Opponent, Session};
use crate::engine::Player;
use crate::host::browser;
use crate::kernel::{Fault, Result, Side};
use crate::script::Variant;

thread_local! {
    static TICKETS: Cell<u64> = const { Cell::new(0) };
    /// The searches that are awaited, each with its choice once that has come.
    static AWAITED: RefCell<BTreeMap<u64, Option<Result<String>>>> = const { RefCell::new(BTreeMap::new()) };
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub game: Bookmark,
    side: Option<Side>,
    player: Player,
    patience: Option<Duration>,
}

impl Job {
    /// Searches under rules that are loaded already, and gives the id of the choice.
    pub fn run(&self, variant: Variant, opponent: &mut Opponent) -> Result<String> {
        let session = self.game.open_under(variant)?;
        let choice = opponent.choose(&session, self.side, self.player, self.patience)?;
        Ok(session.now().id(choice.action))
    }
}

/// Takes what a worker has answered.
pub fn deliver(ticket: u64, choice: Result<String, String>) {
    let choice = choice.map_err(Fault::new);
    AWAITED.with_borrow_mut(|all| all.get_mut(&ticket).map(|slot| *slot = Some(choice)));
}

pub struct Background {
    ticket: u64,
}

impl Background {
    pub fn start(session: &Session, _: &LazyEngine, order: Order) -> Result<Self> {
        let Order { side, player, limits, .. } = order;
        let job = Job { game: Bookmark::of(session)?, side, player, patience: limits.time };
        let ticket = TICKETS.replace(TICKETS.get() + 1);
        AWAITED.with_borrow_mut(|all| all.insert(ticket, None));
        // The job travels as text, as JavaScript would round a large seed.
        let job = json!(job).to_string();
        browser::send(&json!({ "search": ticket, "side": side, "job": job }).to_string());
        Ok(Self { ticket })
    }

    /// The id of its choice, once it has made one.
    pub fn poll(&self) -> Option<Result<String>> {
        AWAITED.with_borrow_mut(|all| all.get_mut(&self.ticket)?.take())
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        AWAITED.with_borrow_mut(|all| all.remove(&self.ticket));
        browser::send(&json!({ "search": self.ticket, "job": null }).to_string());
    }
}
