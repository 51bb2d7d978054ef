//! The pool, on the current rayon pool's threads. `workers.rs` takes its place in the studio.

use std::sync::{Mutex, MutexGuard};

use super::Job;
use crate::host::thread;
use crate::kernel::{Fault, Result};
use crate::script::interrupt;

struct Queue<Jobs, Take> {
    jobs: Jobs,
    take: Take,
    /// That of the earliest job, so that it is the same at any thread count.
    failure: Option<(usize, Fault)>,
}

/// Starts the jobs in order, each when a core is free, and hands each output to `take` as it comes.
/// After a failure or an interrupt it starts no more.
pub async fn run<J: Job>(
    shared: &J::Shared,
    jobs: impl Iterator<Item = J> + Send,
    take: impl FnMut(J::Output) -> Result<()> + Send,
) -> Result<()> {
    let queue = Mutex::new(Queue { jobs: jobs.enumerate(), take, failure: None });
    let next = || {
        let Queue { jobs, failure, .. } = &mut *lock(&queue);
        (failure.is_none() && !interrupt::is_raised()).then(|| jobs.next())?
    };
    thread::broadcast(|_| {
        while let Some((number, job)) = next() {
            let output = job.run(shared);
            let Queue { take, failure, .. } = &mut *lock(&queue);
            if let Err(fault) = output.and_then(take)
                && failure.as_ref().is_none_or(|&(earliest, _)| number < earliest)
            {
                *failure = Some((number, fault));
            }
        }
    });
    let failure = lock(&queue).failure.take();
    interrupt::check()?;
    failure.map_or(Ok(()), |(_, fault)| Err(fault))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread has panicked")
}
