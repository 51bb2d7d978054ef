//! A search on a thread of its own. `search_in_worker.rs` takes its place in the studio.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::opponent::Order;
use crate::engine::{Limits, Request};
use crate::host::thread::Task;
use crate::kernel::{Fault, Result};

/// It is stopped when nobody waits for it any longer.
pub struct Search {
    task: Task<Result<Option<String>>>,
    stop: Arc<AtomicBool>,
}

impl Search {
    pub fn start(
        Order { mind, node, session, side, player, limit, .. }: Order<'_>,
    ) -> Result<Self> {
        let stop = Arc::new(AtomicBool::new(false));
        let (mind, node, flag, seed) = (mind.clone(), node.clone(), stop.clone(), session.seed());
        let limits = Limits { time: Some(limit), ..Limits::default() };
        let task = Task::start("engine", move || {
            let request = Request {
                side: Some(side),
                stop: Some(&flag),
                limits,
                ..Request::new(player, seed)
            };
            mind.decide(&node, &request)
        })?;
        Ok(Self { task, stop })
    }

    /// Its choice, once it has made one.
    pub fn poll(&mut self) -> Option<Result<Option<String>>> {
        match self.task.wait(Duration::ZERO) {
            Ok(choice) => Some(choice),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err(Fault::new("the engine failed"))),
        }
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
