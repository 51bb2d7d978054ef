//! The opponent's search, on a thread. `background_in_worker.rs` takes its place in the studio.

use super::Session;
use super::search::{LazyEngine, Order, Search};
use crate::kernel::{Node, Result};

/// It is stopped when nobody waits for it any longer.
pub struct Background {
    search: Search,
    root: Node,
}

impl Background {
    pub fn start(session: &Session, engine: &LazyEngine, order: Order) -> Result<Self> {
        let root = session.now().clone();
        Ok(Self { search: Search::start(engine, &root, order, None)?, root })
    }

    /// The id of its choice, once it has made one.
    pub fn poll(&self) -> Option<Result<String>> {
        Some(self.search.poll()?.map(|choice| self.root.id(choice.action)))
    }
}
