//! Perfect play in a game that starts as an endgame, which is how one is practised.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::Session;
use super::opponent::PATIENCE;
use crate::analysis::solve::Progress;
use crate::analysis::solve::endgame::{MAX_PIECES, Material, Summary, Tables};
use crate::engine::{Choice, Player};
use crate::host::Instant;
use crate::host::thread::in_pool;
use crate::kernel::{Fault, Node, Result, Rules};
use crate::script::interrupt;

/// The tables of the rules that were used last. One set for the program keeps it to the limit on memory.
static KEPT: Mutex<Option<Kept>> = Mutex::new(None);

struct Kept {
    rules: Arc<Rules>,
    tables: Tables,
    /// With so many pieces or more, a table has failed, and is not tried again in play.
    too_many: usize,
}

fn with_tables<T: Send>(
    rules: &Arc<Rules>,
    work: impl FnOnce(&mut Kept) -> Result<T> + Send,
) -> Result<T> {
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let known = match kept.take().filter(|it| Arc::ptr_eq(&it.rules, rules)) {
        Some(known) => known,
        None => {
            Kept { rules: rules.clone(), tables: Tables::new(rules)?, too_many: MAX_PIECES + 1 }
        }
    };
    let known = kept.insert(known);
    in_pool(None, || work(known))
}

/// Builds the table of some pieces, written as in `KR-K`, and keeps it for play.
pub fn summary(rules: &Arc<Rules>, pieces: &str, progress: Progress<'_>) -> Result<Summary> {
    with_tables(rules, |kept| kept.tables.summary(&Material::parse(rules, pieces)?, progress))
}

impl Session {
    /// The top level is perfect in a game that has started with few pieces.
    pub(super) fn is_played_perfectly_by(&self, player: Player) -> bool {
        let start = self.game().start().position();
        player.as_level() == Some(Player::LEVELS) && start.pieces().count() <= MAX_PIECES
    }
}

/// A perfect action, unless the game has no tables. Whoever has the computer's whole patience waits for
/// them to be built, and anyone else for half of `time`.
pub(super) fn choose(
    node: &Node,
    time: Option<Duration>,
    stop: Option<&AtomicBool>,
) -> Option<Choice> {
    let (began, pieces) = (Instant::now(), node.position().pieces().count());
    let is_stopped = || {
        interrupt::is_raised()
            || stop.is_some_and(|stop| stop.load(Relaxed))
            || time.is_some_and(|time| time < PATIENCE && began.elapsed() > time / 2)
    };
    let progress = |_| {
        // The page ends a worker that stays silent.
        #[cfg(studio)]
        crate::host::browser::send("{}");
        if is_stopped() { Err(Fault::new("stopped")) } else { Ok(()) }
    };
    let choice = with_tables(node.rules(), |kept| {
        if pieces >= kept.too_many {
            return Ok(None);
        }
        let choice = kept.tables.choose(node, &progress);
        if choice.is_err() && !is_stopped() {
            kept.too_many = pieces;
        }
        choice
    });
    choice.ok().flatten()
}
