//! Thinks about one move on a thread of its own, so that the GUI can still be heard.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::table::{self, Table};
use super::{complain, send};
use crate::engine::{Choice, Engine, Limits, Player, Request, Score};
use crate::host;
use crate::kernel::{Node, Result};
use crate::notation::uci::{Dialect, goes_on};
use crate::view::text;

/// When to stop. With no limit, the search goes on until it is stopped.
#[derive(Clone, Copy, Default)]
pub struct Order {
    pub limits: Limits,
    pub nodes: Option<u64>,
    /// The move is held back until the search is stopped.
    pub is_endless: bool,
    pub hides_thinking: bool,
}

/// The time for one move, given the side's clock.
pub fn share_of(clock: Duration, increment: Duration, moves_to_go: Option<u32>) -> Duration {
    const USUAL_MOVES: u32 = 30;
    /// What the GUI and the pipe may take.
    const OVERHEAD: Duration = Duration::from_millis(30);
    let share =
        clock / moves_to_go.unwrap_or(USUAL_MOVES).clamp(1, USUAL_MOVES) + increment * 3 / 4;
    share.min(clock.saturating_sub(OVERHEAD) * 3 / 4).max(Duration::from_millis(1))
}

#[derive(Default)]
struct Signals {
    stop: AtomicBool,
    silence: AtomicBool,
}

pub struct Search {
    thread: JoinHandle<Option<String>>,
    signals: Arc<Signals>,
    is_endless: bool,
}

struct Thinker {
    engine: Arc<Engine>,
    order: Order,
    dialect: Dialect,
    signals: Arc<Signals>,
    threads: usize,
    hash: usize,
    lines: usize,
    began: Instant,
}

impl Search {
    pub fn start(
        engine: Arc<Engine>,
        node: Node,
        order: Order,
        dialect: Dialect,
        table: &Table,
    ) -> Result<Self> {
        let (&Table { threads, hash, lines, .. }, signals) = (table, Arc::<Signals>::default());
        let thinker = Thinker {
            engine,
            order,
            dialect,
            signals: signals.clone(),
            threads,
            hash,
            lines,
            began: Instant::now(),
        };
        let thread = host::thread::spawn("search", move || thinker.answer(node))?;
        Ok(Self { thread, signals, is_endless: order.is_endless })
    }

    pub fn stop(&self, silently: bool) {
        self.signals.silence.fetch_or(silently, Ordering::SeqCst);
        self.signals.stop.store(true, Ordering::SeqCst);
        self.thread.thread().unpark();
    }

    pub fn finish(self) -> Option<String> {
        if self.is_endless {
            self.stop(false);
        }
        self.thread.join().ok().flatten()
    }
}

/// Tells XBoard that the game is over, if it is.
pub fn announce(node: &Node) {
    if let Some((result, outcome)) = table::result(node).zip(node.outcome()) {
        send(format!(
            "{result} {{{}}}",
            text::verdict(node.rules(), outcome).replace(['{', '}'], "")
        ));
    }
}

impl Thinker {
    fn answer(&self, node: Node) -> Option<String> {
        let found = self.whole_move(node).unwrap_or_else(|fault| {
            complain(self.dialect.is_xboard, &fault);
            None
        });
        while self.order.is_endless && !self.signals.stop.load(Ordering::SeqCst) {
            thread::park();
        }
        match (found, self.dialect.is_xboard) {
            _ if self.signals.silence.load(Ordering::SeqCst) => None,
            (found, false) => {
                send(format!("bestmove {}", found.map_or("(none)".into(), |it| it.0)));
                None
            }
            (Some((text, next)), true) if !self.order.is_endless => {
                // XBoard wants each leg but the last on a line of its own.
                text.split_inclusive(',').for_each(|leg| send(format!("move {leg}")));
                announce(&next);
                Some(text)
            }
            (_, true) => None,
        }
    }

    /// The best move and the node that it leads to.
    fn whole_move(&self, node: Node) -> Result<Option<(String, Node)>> {
        if node.playable().is_empty() {
            return Ok(None);
        }
        let (start, mut now, mut actions) = (node.clone(), node, Vec::new());
        let phases = start.rules().phases().len() as u32;
        loop {
            // It is for the GUI to end a game by repetition or the like.
            let root = if now.outcome().is_some() { now.clone().played_on() } else { now.clone() };
            let report = |lines: &[Choice]| self.report(&start, lines);
            let time = self.order.limits.time.map(|time| {
                let left = time.saturating_sub(self.began.elapsed());
                if actions.is_empty() && phases == 1 { left } else { left * 2 / 3 }
            });
            let request = Request {
                stop: Some(&self.signals.stop),
                limits: Limits { time, ..self.order.limits },
                lines: self.lines,
                threads: self.threads,
                hash: Some(self.hash),
                report: (actions.is_empty() && !self.order.hides_thinking).then_some(&report as _),
                ..Request::new(Player::Nodes(self.order.nodes.unwrap_or(u64::MAX).max(1)), 0)
            };
            let action = self.engine.choose(&root, &request)?.action;
            actions.push(action);
            now = now.play(action)?;
            if !goes_on(action, &now) {
                return Ok(self.dialect.line(&start, &actions)?.pop().map(|text| (text, now)));
            }
        }
    }

    fn report(&self, start: &Node, lines: &[Choice]) {
        const XBOARD_MATE: i32 = 100_000;
        let millis = self.began.elapsed().as_millis();
        let in_moves =
            |actions: u32| actions.div_ceil(2 * start.rules().phases().len() as u32) as i32;
        for (index, Choice { score, line, nodes, depth, .. }) in lines.iter().enumerate() {
            let line = self.dialect.line(start, line).unwrap_or_default().join(" ");
            let (unit, value) = match score.unwrap_or(Score::Lead(0)) {
                Score::Lead(lead) => ("cp", lead),
                Score::Wins(actions) => ("mate", in_moves(actions)),
                Score::Loses(actions) => ("mate", -in_moves(actions)),
            };
            if self.dialect.is_xboard {
                let value =
                    if unit == "mate" { value + XBOARD_MATE * value.signum() } else { value };
                send(format!("{depth} {value} {} {nodes} {line}", millis / 10));
            } else {
                let (number, speed) = (index + 1, u128::from(*nodes) * 1000 / millis.max(1));
                send(format!(
                    "info depth {depth} multipv {number} score {unit} {value} nodes {nodes} nps {speed} time {millis} pv {line}"
                ));
            }
        }
    }
}
