//! The engine's search of one node, in the background, so that a front end goes on answering.
//!
//! A browser has no threads, so there a search is over by the time that it has been started.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, LazyLock};

use super::endgames;
use crate::analysis::solve;
use crate::engine::{Choice, Engine, Limits, Memory, Player, Report, Request};
use crate::game::Game;
use crate::host::Instant;
use crate::host::thread::{self, Task};
use crate::kernel::{Action, Fault, Node, Result, Side};

type MakeEngine = Box<dyn FnOnce() -> Result<Engine> + Send>;

/// The engine for one set of rules, and its memory. Making it takes a while, so that is left to the
/// first search. Clones share both.
#[derive(Clone)]
pub struct LazyEngine(Arc<LazyLock<Result<Engine>, MakeEngine>>, Arc<Memory>);

impl LazyEngine {
    /// For example, `LazyEngine::new(move || Engine::load(&rules))`.
    pub fn new(make: impl FnOnce() -> Result<Engine> + Send + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(make))), Arc::default())
    }

    pub fn get(&self) -> Result<&Engine> {
        self.0.as_ref().as_ref().map_err(Fault::clone)
    }
}

/// What to search for, and for how long. The fields are those of a [`Request`], owned.
#[derive(Clone)]
pub struct Order {
    pub player: Player,
    pub seed: u64,
    pub side: Option<Side>,
    /// The time includes what it takes to make the engine.
    pub limits: Limits,
    pub lines: usize,
    pub threads: usize,
    pub hash: Option<usize>,
    pub only: Vec<Action>,
    pub game: Option<Game>,
    /// Look for a mate in so many moves, and miss none.
    pub mate: Option<u32>,
    /// Play from endgame tables, if the game has them.
    pub is_perfect: bool,
}

impl Order {
    /// The same for the present node of a game, whose past tells something if there are secrets.
    pub fn after(self, game: &Game) -> Self {
        Self { game: game.now().rules().has_secrets().then(|| game.clone()), ..self }
    }

    pub fn new(player: Player, seed: u64) -> Self {
        let Request { side, limits, lines, threads, hash, .. } = Request::new(player, seed);
        Self {
            player,
            seed,
            side,
            limits,
            lines,
            threads,
            hash,
            only: Vec::new(),
            game: None,
            mate: None,
            is_perfect: false,
        }
    }

    /// Searches on the caller's thread, where what a script prints can be captured.
    pub fn run(
        &self,
        engine: &LazyEngine,
        node: &Node,
        stop: Option<&AtomicBool>,
        report: Option<Report<'_>>,
    ) -> Result<Choice> {
        let began = Instant::now();
        if self.is_perfect
            && let Some(choice) = endgames::choose(node, self.limits.time, stop)
        {
            return Ok(choice);
        }
        let (memory, engine) = (Some(&*engine.1), engine.get()?);
        let time_left = || self.limits.time.map(|time| time.saturating_sub(began.elapsed()));
        let mate_depth = self.mate.map(|moves| moves.saturating_mul(2));
        let depth = self.limits.depth.into_iter().chain(mate_depth).min();
        let request = Request {
            side: self.side,
            stop,
            limits: Limits { depth, time: time_left() },
            lines: self.lines,
            threads: self.threads,
            hash: self.hash,
            only: &self.only,
            game: self.game.as_ref(),
            memory,
            report,
            ..Request::new(self.player, self.seed)
        };
        let choice = engine.choose(node, &request)?;
        let Some(moves) = self.mate.filter(|&moves| !solve::mates_in(node, &choice, moves)) else {
            return Ok(choice);
        };
        // The engine finds most mates sooner than the prover, but its pruning hides some.
        let is_spent = |nodes: u64| {
            stop.is_some_and(|stop| stop.load(Relaxed))
                || time_left().is_some_and(|time| time.is_zero())
                || matches!(self.player, Player::Nodes(most) if choice.nodes + nodes >= most)
        };
        Ok(match solve::shortest_mate(node, &self.only, moves, &is_spent)? {
            Some(mate) => Choice { nodes: choice.nodes + mate.nodes, ..mate },
            None => choice,
        })
    }
}

/// A search on a thread of its own. Dropping it stops it.
pub struct Search {
    stop: Arc<AtomicBool>,
    reports: Receiver<Vec<Choice>>,
    choice: Receiver<Result<Choice>>,
}

/// Is called on the search's thread whenever there is a new report, and once the choice is made.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

impl Search {
    /// Only a search with a `waker` makes [reports](Self::reports).
    pub fn start(
        engine: &LazyEngine,
        node: &Node,
        order: Order,
        waker: Option<Waker>,
    ) -> Result<Self> {
        let ((report_to, reports), (choice_to, choice)) = (mpsc::channel(), mpsc::channel());
        let search = Self { stop: Arc::default(), reports, choice };
        let (engine, node, stop) = (engine.clone(), node.clone(), search.stop.clone());
        Task::start("engine", move || {
            let wake = || waker.iter().for_each(|wake| wake());
            let reported_nodes = AtomicU64::new(0);
            let report = |lines: &[Choice]| {
                reported_nodes.store(lines[0].nodes, Relaxed);
                drop(report_to.send(lines.to_vec()));
                wake();
            };
            let report = waker.is_some().then_some(&report as Report<'_>);
            let choice = thread::catch_panic(|| order.run(&engine, &node, Some(&stop), report));
            let choice = choice.unwrap_or_else(|| Err(failure()));
            // A depth that was cut off, or a proof, may have changed the best line.
            if let (Some(report), Ok(choice)) = (report, &choice)
                && choice.score.is_some()
                && choice.nodes != reported_nodes.load(Relaxed)
            {
                report(std::slice::from_ref(choice));
            }
            drop(choice_to.send(choice));
            wake();
        })?;
        Ok(search)
    }

    /// Has it choose the best action so far.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// The best lines of each depth that has been finished since the last call.
    pub fn reports(&self) -> impl Iterator<Item = Vec<Choice>> {
        self.reports.try_iter()
    }

    /// Takes its choice, if it has made one.
    pub fn poll(&self) -> Option<Result<Choice>> {
        self.choice.try_recv().ok()
    }

    pub fn wait(self) -> Result<Choice> {
        self.choice.recv().unwrap_or_else(|_| Err(failure()))
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop();
    }
}

fn failure() -> Fault {
    Fault::new("the engine failed")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::{Opening, Session};

    fn chess() -> (LazyEngine, Node) {
        let session = Session::new(&"chess".parse().unwrap(), &Opening::default()).ok().unwrap();
        let rules = session.now().rules().clone();
        (LazyEngine::new(move || Engine::new(&rules)), session.now().clone())
    }

    #[test]
    fn a_search_in_the_background_chooses_as_one_on_the_callers_thread() {
        let (engine, node) = chess();
        let order = Order::new(Player::level(2).unwrap(), 7);
        let search = Search::start(&engine, &node, order.clone(), None).unwrap();
        assert_eq!(search.wait().unwrap(), order.run(&chess().0, &node, None, None).unwrap());
    }

    #[test]
    fn an_endless_search_reports_until_it_is_dropped() {
        let (engine, node) = chess();
        let (waker, woken) = mpsc::channel();
        let waker: Waker = Arc::new(move || waker.send(()).unwrap());
        let order = Order::new(Player::Nodes(u64::MAX), 0);
        let search = Search::start(&engine, &node, order, Some(waker)).unwrap();
        woken.recv().unwrap();
        assert_eq!(search.reports().next().unwrap()[0].depth, 1);
        assert!(search.poll().is_none());
        drop(search);
        // The thread holds the waker, so this ends only when the thread does.
        assert!(woken.iter().count() > 0);
    }
}
