//! Shares jobs out among the cores: on threads, or in the studio on web workers.
//!
//! A worker cannot block while it waits for others, so [`run`] is `async`, and so is whatever calls
//! it. On threads it never yields, and [`finish`] gives its value without a runtime.

#[cfg_attr(studio, path = "workers.rs")]
mod threads;

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::kernel::Result;
pub use threads::*;

/// A piece of work that needs no other. Between workers, it and its parts travel as JSON.
#[cfg_attr(not(studio), allow(dead_code, reason = "threads send no messages"))]
pub trait Job: Serialize + DeserializeOwned + Send {
    /// Tells a worker which sort of job it has been sent.
    const NAME: &str;
    /// What all the jobs of a run read. A worker keeps it from one job to the next.
    type Shared: Serialize + DeserializeOwned + Sync + 'static;
    type Output: Serialize + Send;

    fn run(&self, shared: &Self::Shared) -> Result<Self::Output>;

    /// Reads the output that a worker has sent.
    fn receive(shared: &Self::Shared, json: &str) -> Result<Self::Output>;
}

/// The value of work that waits for nothing but threads.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => value,
        Poll::Pending => unreachable!("only the studio's workers are waited for"),
    }
}
