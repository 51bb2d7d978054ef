//! Searching ever deeper until the budget is spent, on one thread or several.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use super::branches::reduction;
use super::{ANY, Halt, Hint, MAX_LEAD, MAX_PLY, Noise, Path, Search, Shared, WON, Window, Worker};
use crate::engine::memory::Kept;
use crate::engine::{Choice, Engine, Request, Score};
use crate::host::{Instant, thread};
use crate::kernel::{Action, Fault, Node, Result, Side};
use crate::notation::fen;
use crate::script::interrupt;

const MAX_THREADS: usize = 256;
/// Half the width of the first aspiration window, around the last depth's value.
const ASPIRATION: i32 = 14;

/// One of the root's actions.
#[derive(Clone)]
struct Candidate {
    action: Action,
    /// The best line, from the action on. It is empty until the action has been the best.
    line: Vec<Action>,
    /// Its value when it was last the best, or else at the first depth.
    value: i32,
    depth: i32,
}

/// The best of `options`, of which there is at least one.
pub(in crate::engine) fn best(
    engine: &Engine,
    node: &Node,
    side: Side,
    options: &[Action],
    request: &Request<'_>,
    noise: Noise,
    kept: &mut Kept,
) -> Result<Choice> {
    let deadline = request.max_time().and_then(|time| Instant::now().checked_add(time));
    let ((table, worker), node) = (kept.tools(engine, request), &node.clone().sealed());
    let threads = request.threads.clamp(1, MAX_THREADS);
    let shared = Shared {
        engine,
        request,
        table,
        noise,
        max_nodes: request.max_nodes().div_ceil(threads as u64),
        deadline,
        is_done: false.into(),
        helped: 0.into(),
    };
    // Helpers only fill the table. If a rule fails for one, it fails for the first thread in time.
    let help = |number: usize| {
        let mut worker = Worker::new(engine, request.expected_nodes());
        let search = Search { is_helper: true, ..Search::new(&shared, &mut worker, node, side) };
        drop(search.run(node, side, options, 1 + number as i32 % 2));
    };
    thread::with_helpers(threads - 1, help, || {
        let choice = Search::new(&shared, worker, node, side).run(node, side, options, 1);
        shared.is_done.store(true, Relaxed);
        choice
    })
}

impl Search<'_> {
    fn run(
        mut self,
        node: &Node,
        side: Side,
        options: &[Action],
        first_depth: i32,
    ) -> Result<Choice> {
        let (request, before) = (self.shared.request, Default::default());
        let mut path = Path {
            ply: 0,
            side,
            before,
            target: None,
            passed_at: 0,
            waiting: false,
            expects_cut: false,
            is_answered: false,
            in_check: false,
            key: 0,
        };
        path.key = self.key(node, &path);
        let candidate = |&action| Candidate { action, line: Vec::new(), value: -WON, depth: 0 };
        let mut all: Vec<_> = options.iter().map(candidate).collect();
        let known = self.shared.table.get(path.key).and_then(|it| it.best);
        all.sort_by_cached_key(|&Candidate { action, .. }| {
            let gain = self.shortcuts.gain(&self.tables.guesses, node, action);
            Reverse((Some(Hint::of(action)) == known, gain, self.history.score(action, before)))
        });
        self.plies[..2].iter_mut().for_each(|ply| (ply.evaluation, ply.killer) = (None, None));
        self.keys[0] = node.key();
        let lines = if self.is_helper { 1 } else { request.lines.clamp(1, all.len()) };
        let last_depth = request.limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32 / 2);
        for depth in first_depth..=last_depth as i32 {
            self.horizon = depth;
            match (0..lines).try_for_each(|line| self.aspire(node, &path, &mut all[line..])) {
                Ok(()) => all[..lines].sort_by_key(|it| Reverse(it.value)),
                Err(Halt::Spent) => break,
                Err(Halt::Failed(fault)) => return Err(self.retraced(fault, node)),
            }
            if let Some(report) = request.report.filter(|_| !self.is_helper) {
                report(&all[..lines].iter().map(|it| self.choice(it)).collect::<Vec<_>>());
            }
            // Pruning may hide a shorter win for a few depths.
            let is_settled = |it: &Candidate| 2 * (WON - it.value.abs()) <= depth + 1;
            if all[..lines].iter().all(is_settled)
                || request.enough_nodes.is_some_and(|it| self.nodes >= it)
            {
                break;
            }
        }
        Ok(self.choice(&all[0]))
    }

    fn choice(&self, candidate: &Candidate) -> Choice {
        let Candidate { action, ref line, value, depth } = *candidate;
        let plies = (WON - value.abs()).unsigned_abs();
        let score = match value {
            _ if value > MAX_LEAD => Score::Wins(plies),
            _ if value < -MAX_LEAD => Score::Loses(plies),
            _ => Score::Lead(value * 100 / self.tables.guesses.unit),
        };
        Choice {
            action,
            score: (depth > 0).then_some(score),
            line: if line.is_empty() { vec![action] } else { line.clone() },
            nodes: self.nodes + self.shared.helped.load(Relaxed),
            depth: depth as u32,
        }
    }

    /// Adds to a rule's failure where the search had got to.
    fn retraced(&self, fault: Fault, root: &Node) -> Fault {
        let line: Vec<Action> =
            self.plies[..self.reached].iter().filter_map(|it| it.action).collect();
        let Some((&last, before)) = line.split_last().filter(|_| !interrupt::is_raised()) else {
            return fault;
        };
        let (mut node, mut ids) = (root.clone(), Vec::new());
        for &action in before {
            // An action from a list of captures alone may have its details at another place.
            if !node.actions().contains(&action) && node.position().null_move() != Some(action) {
                return fault;
            }
            ids.push(node.id(action));
            let Ok(next) = node.play(action) else { return fault };
            node = next;
        }
        ids.push(node.id(last));
        let position =
            fen::write(node.position()).map(|fen| format!(", the last of them in {fen}"));
        let position = position.ok().filter(|_| !before.is_empty()).unwrap_or_default();
        fault.with_note(format!("the engine was trying {}{position}", ids.join(" ")))
    }

    /// Brings the best candidate to the front, in a window that widens until the value is inside.
    fn aspire(&mut self, node: &Node, path: &Path, all: &mut [Candidate]) -> Result<(), Halt> {
        let (guess, mut width) = (all[0].value, ASPIRATION + all[0].value.abs() / 16);
        let mut at = match self.horizon >= 4 && guess.abs() < MAX_LEAD {
            true => Window { alpha: guess - width, beta: guess + width },
            false => ANY,
        };
        loop {
            let value = self.deepen(node, path, all, at)?;
            width = (width * 2).min(WON);
            match value {
                _ if value <= at.alpha && at.alpha > -WON => at.alpha = (value - width).max(-WON),
                _ if value >= at.beta && at.beta < WON => at.beta = (value + width).min(WON),
                _ => return Ok(()),
            }
        }
    }

    /// Searches to the horizon. The best so far comes first, so a search that is cut off still counts.
    fn deepen(
        &mut self,
        node: &Node,
        path: &Path,
        all: &mut [Candidate],
        at: Window,
    ) -> Result<i32, Halt> {
        let (mut frame, mut alpha, mut best) = (self.frame(node), at.alpha, -WON);
        for number in 0..all.len() {
            let action = all[number].action;
            let next = self.play(node, action, &mut frame.child, path, self.horizon)?;
            let checks = self.horizon > 1 && next.in_check;
            let depth = self.horizon - 1 + i32::from(checks);
            let is_quiet = self.shortcuts.gain(&self.tables.guesses, node, action) <= 0;
            let reduced = match is_quiet && !checks && number > 1 {
                true => (reduction(self.horizon, number as i32 + 1) - 1).min(depth - 1).max(0),
                false => 0,
            };
            // A full window lists the replies, so the first depth sees each action that leaves none.
            let is_thorough = self.horizon == 1 && self.shared.request.enough_nodes.is_none();
            let reduced = (number > 0 && !is_thorough).then_some(reduced);
            let value =
                self.probe(path, (&mut frame, &next), depth, Window { alpha, ..at }, reduced)?;
            best = best.max(value);
            if self.horizon == 1 {
                all[number].value = value;
            }
            if value > alpha {
                alpha = value;
                self.keep_line(node, action, 0);
                let line = self.plies[0].line.clone();
                all[number] = Candidate { action, line, value, depth: self.horizon };
                all[..=number].rotate_right(1);
                if value >= at.beta {
                    break;
                }
            }
        }
        if self.horizon == 1 {
            all[1..].sort_by_key(|it| Reverse(it.value));
        }
        self.spare.push(frame);
        Ok(best)
    }
}
