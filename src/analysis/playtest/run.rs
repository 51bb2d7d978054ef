//! Playing the games that are still missing, on all of the current pool's threads.

use std::sync::{Mutex, MutexGuard};

use super::plan::Shard;
use super::play::{Played, Playtest};
use super::results::Results;
use crate::host::thread;
use crate::kernel::{Fault, Result};
use crate::script::interrupt;

/// A game that is about to join the results. If its listener fails, it does not.
pub struct Event<'a> {
    pub playtest: &'a Playtest,
    pub played: &'a Played,
}

struct Shared<'a, Jobs, Listener> {
    jobs: Jobs,
    results: &'a mut Results,
    listen: Listener,
    /// That of the earliest game, so that it is the same at any thread count.
    failure: Option<((u64, usize), Fault)>,
}

impl Playtest {
    /// Each game's number and arm. The arms keep pace, so that a run can be stopped at any time.
    pub fn jobs(&self, shard: Shard, games: u64) -> impl Iterator<Item = (u64, usize)> + Send {
        let arms = self.variants.len();
        shard.games(games).flat_map(move |game| (0..arms).map(move |arm| (game, arm)))
    }

    /// After an interrupt or a failure, `results` holds the games that were finished.
    pub fn run(
        &self,
        shard: Shard,
        results: &mut Results,
        listen: impl FnMut(Event<'_>) -> Result<()> + Send,
    ) -> Result<()> {
        let jobs = self.jobs(shard, results.planned);
        let shared = Mutex::new(Shared { jobs, results, listen, failure: None });
        let next = || {
            let Shared { jobs, results, failure, .. } = &mut *lock(&shared);
            let go_on = failure.is_none() && !interrupt::is_raised();
            jobs.find(|&(game, arm)| !results.has(game, arm)).filter(|_| go_on)
        };
        thread::broadcast(|_| {
            while let Some(job) = next() {
                let played = self.play(job.0, job.1);
                let Shared { results, listen, failure, .. } = &mut *lock(&shared);
                let kept = played.and_then(|played| {
                    listen(Event { playtest: self, played: &played })?;
                    results.add(self, &played);
                    Ok(())
                });
                if let Err(fault) = kept
                    && failure.as_ref().is_none_or(|(earlier, _)| job < *earlier)
                {
                    *failure = Some((job, fault));
                }
            }
        });
        let failure = lock(&shared).failure.take();
        interrupt::check()?;
        failure.map_or(Ok(()), |(_, fault)| Err(fault))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread has panicked")
}
