//! The names that rules may use, each with the index that stands for it.

use std::sync::Arc;

use crate::fault::{Fault, Result};
use crate::kernel::board::Board;
use crate::kernel::referee::rules::Phase;
use crate::kernel::state::Schema;

/// The names that rules may use.
pub struct Vocabulary {
    pub board: Board,
    pub schema: Arc<Schema>,
    /// Those of a turn in their order, then the interludes.
    pub phases: Vec<Phase>,
    /// The stages, then the scripts' own events.
    pub events: Vec<String>,
    pub variations: Vec<String>,
}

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
