//! The engine at a table. It thinks on other threads, so the table goes on answering.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::engine::{Engine, Player, Request};
use crate::host::thread::spawn;
use crate::kernel::{Action, Fault, Node, Result, Side, Turn};
use crate::notation::san;
use crate::web::message::Reply;

/// The longest that it thinks over a turn, however slow the script.
const PATIENCE: Duration = Duration::from_secs(10);
/// The longest that it thinks in real time, and for a hint.
const THINKING: Duration = Duration::from_millis(400);
/// How long its hand takes between two moves in real time, at level 1. Level N takes an Nth.
const SLOWEST_HAND: Duration = Duration::from_secs(4);

/// The engine for one set of rules, made by the first search that needs it.
#[derive(Clone, Default)]
struct Mind(Arc<OnceLock<Result<Engine>>>);

impl Mind {
    fn choose(&self, node: &Node, request: &Request<'_>) -> Result<Action> {
        let engine = self.0.get_or_init(|| Engine::load(node.rules()));
        Ok(engine.as_ref().map_err(Fault::clone)?.choose(node, request)?.action)
    }
}

struct Search {
    /// Gives the id of its choice, or nothing if it would rather wait.
    thread: JoinHandle<Result<Option<String>>>,
    stop: Stop,
    deadline: Instant,
}

/// A search that nobody waits for is stopped.
#[derive(Default)]
struct Stop(Arc<AtomicBool>);

impl Drop for Stop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

#[derive(Default)]
struct Chair {
    level: Option<usize>,
    search: Option<Search>,
    /// In real time, when it next looks at the board.
    ready: Option<Instant>,
}

#[derive(Default)]
pub struct Opponent {
    mind: Mind,
    chairs: [Chair; Side::ALL.len()],
}

impl Opponent {
    pub fn level(&self, side: Side) -> Option<usize> {
        self.chairs[side.index()].level
    }

    pub fn set_level(&mut self, side: Side, level: Option<usize>) -> Result<()> {
        level.map(Player::level).transpose()?;
        self.chairs[side.index()] = Chair { level, ..Chair::default() };
        Ok(())
    }

    pub fn is_thinking(&self) -> bool {
        self.chairs.iter().any(|chair| chair.search.is_some())
    }

    /// Drops the searches, whose position has gone.
    pub fn forget(&mut self) {
        self.chairs.iter_mut().for_each(|chair| (chair.search, chair.ready) = (None, None));
    }

    /// Drops all that it knows about the rules.
    pub fn reset(&mut self) {
        self.mind = Mind::default();
        self.forget();
    }

    /// Starts a search for each of its sides that may act and is not searching.
    pub fn think(&mut self, node: &Node, seed: u64) -> Result<()> {
        for (side, chair) in Side::ALL.into_iter().zip(&mut self.chairs) {
            let (Some(level), None) = (chair.level, &chair.search) else { continue };
            let (now, hand) = (Instant::now(), SLOWEST_HAND / level as u32);
            let limit = match node.turn() {
                Some(Turn::Side(due)) if due == side => PATIENCE,
                Some(Turn::Both) if *chair.ready.get_or_insert(now + hand) <= now => THINKING,
                _ => continue,
            };
            let (player, stop) = (Player::level(level)?, Stop::default());
            let (mind, node, flag) = (self.mind.clone(), node.clone(), stop.0.clone());
            let thread = spawn("engine", move || {
                let request =
                    Request { side: Some(side), stop: Some(&flag), ..Request::new(player, seed) };
                let action = mind.choose(&node, &request)?;
                Ok((!node.is_clock(action)).then(|| node.id(action)))
            })?;
            (chair.search, chair.ready) =
                (Some(Search { thread, stop, deadline: now + limit }), None);
        }
        Ok(())
    }

    /// The id of an action that a search has settled on.
    pub fn chosen(&mut self) -> Result<Option<String>> {
        for chair in &mut self.chairs {
            if let Some(search) = chair.search.take_if(|search| search.thread.is_finished()) {
                return search
                    .thread
                    .join()
                    .unwrap_or_else(|_| Err(Fault::new("the engine failed")));
            }
            if let Some(search) = chair.search.as_ref().filter(|it| it.deadline <= Instant::now()) {
                search.stop.0.store(true, Ordering::Relaxed);
            }
        }
        Ok(None)
    }

    /// Answers with a good action, once it has found one.
    pub fn hint(&self, node: &Node, side: Option<Side>, seed: u64, reply: Reply) {
        let (mind, node) = (self.mind.clone(), node.clone());
        let hint = move || {
            let action = mind
                .choose(&node, &Request { side, ..Request::new(Player::Time(THINKING), seed) })?;
            Ok(json!({ "id": node.id(action), "text": san::write(&node, action)? }))
        };
        // If no thread starts, the reply is dropped, which the tab is told.
        drop(spawn("engine", move || reply.send(hint())));
    }
}
