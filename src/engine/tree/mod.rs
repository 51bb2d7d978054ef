//! The search itself. Values are for the side that decides, which need not change with each action.
//!
//! With more than two sides, it supposes that all the others are in league against its own team.

mod leaves;
mod root;

pub use leaves::Noise;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::aims::verdict;
use super::evaluate::{Judge, MAX_LEAD, Mobility};
use super::order::{self, GAINFUL, Order};
use super::table::{Bound, Entry, Table};
use super::terrain::Terrain;
use super::{Player, Request};
use crate::host::Instant;
use crate::kernel::{Action, Fault, Node, Scores, Side, Sides, Square, Timing, Turn};
use crate::script::interrupt;

const WON: i32 = 2 * MAX_LEAD;
const ANY: Window = Window { alpha: -WON, beta: WON };
const PART_OF_A_POINT: i32 = 20;
const MAX_PLY: usize = 64;
/// What a quiet action could gain, for each ply of depth.
const MARGIN: i32 = 110;

pub struct Search<'a> {
    judge: &'a Judge,
    /// The team that it plays for.
    team: Sides,
    terrain: Arc<Terrain>,
    table: Table,
    order: Order,
    #[expect(clippy::vec_box, reason = "a frame is moved out and back at every node")]
    spare: Vec<Box<Frame>>,
    /// By ply: the best line from there.
    lines: Vec<Vec<Action>>,
    /// The line that was played last. `None` is a wait that lets no time pass.
    trail: Vec<Option<Action>>,
    noise: Noise,
    /// The depth that the root is being searched to.
    horizon: i32,
    nodes: u64,
    max_nodes: u64,
    deadline: Option<Instant>,
    request: Request<'a>,
}

/// The memory that trying a node's actions takes.
struct Frame {
    child: Node,
    /// Each untried action's rank and index.
    untried: Vec<(i32, u32)>,
}

enum Halt {
    Spent,
    Failed(Fault),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Failed(fault)
    }
}

type Value = Result<i32, Halt>;

/// Only values strictly between these have to be exact.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

/// How the search came to a node.
#[derive(Clone, Copy)]
struct Path {
    ply: usize,
    /// Who decides. In real time, the search has the sides take turns.
    side: Side,
    /// How many actions each side last had when it was not in check.
    mobility: Mobility,
    /// Where the latest action went.
    target: Option<Square>,
    /// In real time: the opponent has just chosen to wait.
    waiting: bool,
}

impl<'a> Search<'a> {
    pub fn new(judge: &'a Judge, node: &Node, request: &Request<'a>, noise: Noise) -> Self {
        let (max_nodes, time) = match request.player {
            Player::Random => (0, None),
            Player::Nodes(nodes) => (nodes, None),
            Player::Time(time) => (u64::MAX, Some(time)),
        };
        let time = time.into_iter().chain(request.limits.time).min();
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        let expected = match request.player {
            Player::Time(time) => time.as_micros().try_into().unwrap_or(u64::MAX),
            _ => max_nodes,
        };
        Self {
            judge,
            team: Sides::default(),
            terrain: judge.terrain(node.position().board()),
            table: Table::for_nodes(expected),
            order: Order::new(MAX_PLY),
            spare: Vec::new(),
            lines: vec![Vec::new(); MAX_PLY + 2],
            trail: Vec::new(),
            noise,
            horizon: 0,
            nodes: 0,
            max_nodes,
            deadline,
            request: *request,
        }
    }

    fn frame(&mut self, node: &Node) -> Box<Frame> {
        let fresh = || Box::new(Frame { child: node.clone(), untried: Vec::new() });
        let mut frame = self.spare.pop().unwrap_or_else(fresh);
        frame.untried.clear();
        frame
    }

    /// Plays an action into `child`, and gives the path to it.
    #[inline]
    fn play(
        &mut self,
        node: &Node,
        action: Action,
        child: &mut Node,
        path: Path,
    ) -> Result<Path, Halt> {
        interrupt::check()?;
        if self.nodes == self.max_nodes
            || self.request.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|end| self.nodes % 16 == 15 && Instant::now() > end)
        {
            return Err(Halt::Spent);
        }
        self.nodes += 1;
        let waiting = !path.waiting && node.position().is_simultaneous() && node.is_clock(action);
        self.trail.truncate(path.ply);
        self.trail.push((!waiting).then_some(action));
        match waiting {
            // Time passes only once the opponent, too, has had the chance to act.
            true => child.clone_from(node),
            false => node.play_into(action, child)?,
        }
        let side = match child.position().turn() {
            Turn::Both => path.side.other(),
            _ => child.position().flow().side,
        };
        Ok(Path { ply: path.ply + 1, side, target: action.to(), waiting, ..path })
    }

    /// A node's value for `viewer`.
    #[inline]
    fn value_for(
        &mut self,
        viewer: Side,
        node: &Node,
        path: Path,
        depth: i32,
        at: Window,
    ) -> Value {
        match self.team.contains(viewer) == self.team.contains(path.side) {
            true => self.value(node, path, depth, at),
            false => {
                Ok(-self.value(node, path, depth, Window { alpha: -at.beta, beta: -at.alpha })?)
            }
        }
    }

    fn value(&mut self, node: &Node, mut path: Path, depth: i32, window: Window) -> Value {
        let position = node.position();
        self.lines[path.ply].clear();
        let (won, is_ours) = (WON - path.ply as i32, self.team.contains(path.side));
        if (self.team - position.flow().out).is_empty() {
            return Ok(if is_ours { -won } else { won });
        }
        if let Some(outcome) = verdict(node) {
            let best = |ours| {
                let sides =
                    position.board().sides().iter().filter(|&it| self.team.contains(it) == ours);
                sides.map(|side| outcome.scores.of(side)).max().unwrap_or(0)
            };
            let (own, other) = (best(is_ours), best(!is_ours));
            return Ok(match own - other {
                // A part of a point is worth as much as a large lead, and less than a sure win.
                margin if margin.abs() < Scores::POINT => margin * PART_OF_A_POINT,
                margin => margin.signum() * won,
            });
        }
        if depth >= 0 && !path.waiting && position.repetitions().0 > 1 {
            return Ok(0);
        }
        if self.terrain.board != *position.board() {
            let outer = std::mem::replace(&mut self.terrain, self.judge.terrain(position.board()));
            let value = self.value(node, path, depth, window);
            self.terrain = outer;
            return value;
        }
        if path.ply == MAX_PLY {
            return self.evaluate(node, path);
        }
        if position.turn() == Turn::Chance {
            return self.average(node, path, depth);
        }
        let in_check = position.in_check(path.side)?;
        if !in_check {
            path.count_actions(node);
        }
        let extended = in_check && depth >= 0 && (path.ply as i32) < 2 * self.horizon;
        match depth + i32::from(extended) {
            depth @ ..=0 => self.settle(node, path, depth, window, in_check),
            depth => self.expand(node, path, depth, window, in_check),
        }
    }

    fn expand(&mut self, node: &Node, path: Path, depth: i32, at: Window, in_check: bool) -> Value {
        let key = node.key() ^ (path.side.index() as u64 * 2 + u64::from(path.waiting));
        let known = self.table.get(key);
        let narrow = at.beta - at.alpha == 1;
        if let Some(entry) = known.filter(|entry| narrow && i32::from(entry.depth) >= depth) {
            let value = shift_win(entry.value, -(path.ply as i32));
            match entry.bound {
                Bound::AtLeast if value < at.beta => {}
                Bound::AtMost if value > at.alpha => {}
                _ => return Ok(value),
            }
        }
        let may_prune = narrow && !in_check && depth <= 3 && at.beta.abs() < MAX_LEAD;
        let static_value = match may_prune && !self.judge.aims.giveaway {
            true => Some(self.evaluate(node, path)?),
            false => None,
        };
        if let Some(least) = static_value.map(|it| it - MARGIN * depth).filter(|&it| it >= at.beta)
        {
            return Ok(least);
        }
        let hopeless =
            static_value.is_some_and(|static_value| static_value + MARGIN * depth <= at.alpha);

        let mut frame = self.frame(node);
        self.list(node, path, known.map(|entry| entry.best.into()), &mut frame.untried);
        let (mut alpha, mut best, mut best_index, mut tried) = (at.alpha, -WON, 0, 0);
        while let Some((rank, index)) = order::take_best(&mut frame.untried) {
            let (action, quiet) = (node.actions()[index], rank < GAINFUL);
            let late = static_value.is_some() && tried >= 8 + 6 * depth * depth;
            if quiet && best > -MAX_LEAD && (hopeless || late) {
                best = best.max(static_value.unwrap_or(best).min(alpha));
                break;
            }
            let next = self.play(node, action, &mut frame.child, path)?;
            let reduced = if quiet && !in_check { reduction(depth, tried) } else { 0 };
            let window = Window { alpha, ..at };
            let value =
                self.probe(path.side, &frame.child, next, depth - 1, window, tried, reduced)?;
            tried += 1;
            if value > best {
                (best, best_index) = (value, index);
            }
            if value >= at.beta {
                if quiet {
                    self.order.reward(action, depth, path.ply);
                }
                break;
            }
            if value > alpha {
                alpha = value;
                self.keep_line(node, action, path.ply);
            }
        }
        self.spare.push(frame);
        if tried == 0 {
            return self.evaluate(node, path);
        }
        let bound = match best {
            _ if best >= at.beta => Bound::AtLeast,
            _ if best <= at.alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        let value = shift_win(best, path.ply as i32);
        self.table.put(Entry { key, value, best: best_index as u16, depth: depth as u8, bound });
        Ok(best)
    }

    /// Any action but the first is only asked whether it is better, and a late one in less depth.
    #[expect(clippy::too_many_arguments, reason = "the usual ones, and two to place the action")]
    #[inline]
    fn probe(
        &mut self,
        viewer: Side,
        child: &Node,
        path: Path,
        depth: i32,
        window: Window,
        tried: i32,
        reduced: i32,
    ) -> Value {
        if tried > 0 && depth > 0 {
            let narrow = Window { beta: window.alpha + 1, ..window };
            let value = self.value_for(viewer, child, path, depth - reduced, narrow)?;
            if value <= window.alpha || (reduced == 0 && value >= window.beta) {
                return Ok(value);
            }
        }
        self.value_for(viewer, child, path, depth, window)
    }

    /// Ranks the deciding side's actions.
    fn list(&self, node: &Node, path: Path, first: Option<usize>, list: &mut Vec<(i32, u32)>) {
        let simultaneous = node.position().is_simultaneous();
        let wait = if simultaneous { super::wait(node) } else { None };
        for (index, &action) in node.actions().iter().enumerate() {
            let rank = match action {
                _ if Some(action) == wait => 0,
                _ if !path.may_take(node, action) => continue,
                _ => self.order.rank(&self.terrain, action, self.gain(node, action), path.ply),
            };
            list.push((if Some(index) == first { i32::MAX } else { rank }, index as u32));
        }
    }

    #[inline]
    fn gain(&self, node: &Node, action: Action) -> i32 {
        order::gain(&self.judge.aims, &self.terrain, node, action)
    }

    fn keep_line(&mut self, node: &Node, action: Action, ply: usize) {
        let (here, below) = self.lines.split_at_mut(ply + 1);
        here[ply].clear();
        here[ply].push(action);
        // What follows a wait is played at another time than the search supposed.
        if !node.is_clock(action) {
            here[ply].extend(&below[0]);
        }
    }
}

impl Path {
    #[inline]
    fn may_take(&self, node: &Node, action: Action) -> bool {
        action.side() == self.side && !(node.position().is_simultaneous() && node.is_clock(action))
    }

    /// Other phases, such as a choice of promotion, say nothing of a side's freedom.
    #[inline]
    fn count_actions(&mut self, node: &Node) {
        let phase = node.position().phase();
        if phase.timing == Timing::Main && !node.position().is_simultaneous() {
            self.mobility[self.side.index()] = node.actions().len() as u32;
        }
    }
}

fn reduction(depth: i32, tried: i32) -> i32 {
    i32::from(depth >= 3 && tried >= 3) + i32::from(depth >= 4 && tried >= 10)
}

/// The table counts a win's plies from its own position, and the search from the root.
fn shift_win(value: i32, plies: i32) -> i32 {
    if value.abs() > MAX_LEAD { value + value.signum() * plies } else { value }
}
