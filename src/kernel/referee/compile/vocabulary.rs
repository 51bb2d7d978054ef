//! The names that rules may use, each with the index that stands for it.

use std::sync::Arc;

use crate::fault::{Fault, Result};
use crate::kernel::board::{Board, Side, Squares};
use crate::kernel::referee::rules::Phase;
use crate::kernel::state::{Kind, Schema};

/// The names that rules may use.
#[derive(Clone)]
pub struct Vocabulary {
    pub board: Board,
    pub schema: Arc<Schema>,
    /// Those of a turn in their order, then the interludes.
    pub phases: Vec<Phase>,
    /// The stages, then the scripts' own events.
    pub events: Vec<String>,
    pub variations: Vec<String>,
    /// Where a side's army has its pieces of a kind, on a board of any size.
    pub homes: Arc<Homes>,
    /// Whether the set-up may have put any piece elsewhere.
    pub is_rearranged: bool,
}

type Homes = dyn Fn(&Board, Side, Kind) -> Squares + Send + Sync;

fn index_of<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a String> + Clone,
) -> Result<usize> {
    known.clone().position(|known| known == name).ok_or_else(|| Fault::unknown(what, name, known))
}

impl Vocabulary {
    pub fn phase(&self, name: &str) -> Result<u8> {
        Ok(index_of("phase", name, self.phases.iter().map(|phase| &phase.name))? as u8)
    }

    pub fn event(&self, name: &str) -> Result<usize> {
        index_of("stage or event", name, self.events.iter())
    }

    pub fn variation(&self, tag: &str) -> Result<u8> {
        Ok(index_of("variation", tag, self.variations.iter())? as u8 + 1)
    }
}
