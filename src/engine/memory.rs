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
    /// The table and the worker. The first search to need them makes them, and so does a far longer one.
    pub fn tools(&mut self, engine: &Engine, request: &Request<'_>) -> (&Table, &mut Worker) {
        /// A larger table would only be slower, as it would not stay in the processor's cache.
        const BYTES_PER_NODE: u64 = 64;
        const MEGABYTES: usize = 8;
        let nodes = request.expected_nodes();
        let most = (request.hash.unwrap_or(MEGABYTES) as u64).clamp(1, 1 << 14) << 20;
        let wanted = nodes.saturating_mul(BYTES_PER_NODE).min(most);
        let wanted = usize::try_from(wanted).unwrap_or(usize::MAX);
        self.search.take_if(|(table, _)| wanted / 2 > table.bytes);
        let (table, worker) =
            self.search.get_or_insert_with(|| (Table::new(wanted), Worker::new(engine, nodes)));
        (table, worker)
    }
}
