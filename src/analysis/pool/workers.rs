//! The pool, on web workers. `web/studio/pool.js` carries each job to one, and its output back.

use std::any::Any;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::future::poll_fn;
use std::task::Poll;

use serde::de::DeserializeOwned;
use serde_json::json;

use super::Job;
use crate::host::browser;
use crate::kernel::{Fault, Result};

thread_local! {
    /// The outputs that have come, each with the number of its job.
    static OUTPUTS: RefCell<VecDeque<(usize, Result<String>)>> = const { RefCell::new(VecDeque::new()) };
    /// In a worker of the pool: what its jobs share.
    static SHARED: RefCell<Option<Box<dyn Any>>> = const { RefCell::new(None) };
}

/// As in `threads.rs`. All travels as text, as JavaScript would round a large seed.
pub async fn run<J: Job>(
    shared: &J::Shared,
    jobs: impl Iterator<Item = J> + Send,
    mut take: impl FnMut(J::Output) -> Result<()> + Send,
) -> Result<()> {
    browser::send(&json!({ "shared": json!(shared).to_string(), "name": J::NAME }).to_string());
    let (mut jobs, mut running, mut failures) = (jobs.enumerate(), 0, Vec::new());
    loop {
        // The spare jobs keep the workers busy while this one takes an output.
        let room = if failures.is_empty() { 2 * browser::cores() - running } else { 0 };
        for (number, job) in jobs.by_ref().take(room) {
            browser::send(&json!({ "number": number, "job": json!(job).to_string() }).to_string());
            running += 1;
        }
        if running == 0 {
            let earliest = failures.into_iter().min_by_key(|&(number, _)| number);
            return earliest.map_or(Ok(()), |(_, fault)| Err(fault));
        }
        let next = || OUTPUTS.with_borrow_mut(VecDeque::pop_front);
        let (number, output) = poll_fn(|_| next().map_or(Poll::Pending, Poll::Ready)).await;
        running -= 1;
        let taken = output.and_then(|json| J::receive(shared, &json)).and_then(&mut take);
        failures.extend(taken.err().map(|fault| (number, fault)));
    }
}

/// Takes what a worker has answered. The work that waits for it has to be polled afterwards.
pub fn deliver(number: usize, output: Result<String, String>) {
    OUTPUTS.with_borrow_mut(|all| all.push_back((number, output.map_err(Fault::new))));
}

/// Does a job in a worker of the pool. `shared` is left out if it is that of the last job.
pub fn serve<J: Job>(shared: Option<&str>, job: &str) -> Result<String> {
    if let Some(shared) = shared {
        SHARED.set(None);
        SHARED.set(Some(Box::new(parse::<J::Shared>(shared)?)));
    }
    SHARED.with_borrow(|shared| {
        let shared = shared.as_ref().and_then(|it| it.downcast_ref());
        let shared = shared.ok_or_else(|| Fault::new("the worker could not load the rules"))?;
        Ok(json!(parse::<J>(job)?.run(shared)?).to_string())
    })
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| Fault::new(error.to_string()))
}
