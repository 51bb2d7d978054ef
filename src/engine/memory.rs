//! What the engine keeps from one choice to the next.

use std::sync::{Mutex, PoisonError};

use super::hidden::Belief;
use super::search::Worker;
use super::table::Table;
use super::{Engine, Player, Request};
use crate::kernel::Side;

/// The memory of one engine in one game. Each side has its own part, so none gains from what
/// another has seen or searched.
#[derive(Default)]
pub struct Memory(Mutex<[Kept; Side::ALL.len() + 1]>);

#[derive(Default)]
pub(super) struct Kept {
    size: Option<Size>,
    search: Option<(Table, Worker)>,
    pub belief: Option<Belief>,
}

/// What a table was made for. A weak player must not find a strong one's results in it.
#[derive(Clone, Copy, PartialEq)]
enum Size {
    Megabytes(usize),
    For(Player),
}

impl Memory {
    /// Gives `work` a side's part of the request's memory, or the part that all share. A second
    /// search that asks for it meanwhile starts afresh.
    pub(super) fn lend<T>(
        request: &Request<'_>,
        side: Option<Side>,
        work: impl FnOnce(&mut Kept) -> T,
    ) -> T {
        let swap = |kept: &mut Kept| {
            if let Some(memory) = request.memory {
                let mut all = memory.0.lock().unwrap_or_else(PoisonError::into_inner);
                std::mem::swap(kept, &mut all[side.map_or(Side::ALL.len(), Side::index)]);
            }
        };
        let mut kept = Kept::default();
        swap(&mut kept);
        let size = Some(request.hash.map_or(Size::For(request.player), Size::Megabytes));
        if kept.size != size {
            kept = Kept { size, ..Kept::default() };
        }
        let result = work(&mut kept);
        swap(&mut kept);
        result
    }
}

impl Kept {
    /// The table and the worker, which the first search to need them makes.
    pub fn tools(&mut self, engine: &Engine, request: &Request<'_>) -> (&Table, &mut Worker) {
        /// A table that is kept has room for the nodes of so many searches.
        const SEARCHES: u64 = 8;
        let (table, worker) = self.search.get_or_insert_with(|| {
            let searches = if request.memory.is_some() { SEARCHES } else { 1 };
            let nodes = request.expected_nodes().saturating_mul(searches);
            let table = request.hash.map_or_else(|| Table::for_nodes(nodes), Table::of_megabytes);
            (table, Worker::new(engine, nodes))
        });
        (table, worker)
    }
}
