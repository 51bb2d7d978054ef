//! The search itself. Values are for the side that decides, which need not change with each action.
//!
//! With more than two teams it is a best-reply search: between two turns of its own team, only one
//! of the others chooses freely, and the rest take the action that is first in order.

mod branches;
mod endings;
mod exchange;
mod picker;
mod quiescence;
mod root;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::evaluate::{Evaluator, MAX_LEAD, Tables};
use super::history::{ActionKey, Before, CorrectionSlots, Corrections, History};
use super::network::Accumulator;
use super::shortcuts::Shortcuts;
use super::table::{Bound, Entry, Hint, Table};
use super::{Engine, Request};
use crate::game::Turn;
use crate::host::Instant;
use crate::kernel::{Action, Fault, Node, Side, Sides, Square};
use crate::script::interrupt;
use picker::{Pick, Picker};
pub use quiescence::Noise;
pub(super) use root::best;

const WON: i32 = 2 * MAX_LEAD;
const ANY: Window = Window { alpha: -WON, beta: WON };
const MAX_PLY: usize = 100;
/// The nodes between two looks at the clock.
const BATCH: u64 = 16;

/// What the threads of one search have in common.
struct Shared<'a> {
    engine: &'a Engine,
    request: &'a Request<'a>,
    table: &'a Table,
    noise: Noise,
    /// For each thread.
    max_nodes: u64,
    deadline: Option<Instant>,
    is_done: AtomicBool,
    /// The nodes of all threads but the first.
    helped: AtomicU64,
}

/// What one thread keeps from search to search.
pub struct Worker {
    history: History,
    corrections: Corrections,
    accumulator: Option<Accumulator>,
    #[expect(clippy::vec_box, reason = "a frame is moved out and back at every node")]
    spare: Vec<Box<Frame>>,
    plies: Vec<Ply>,
}

impl Worker {
    pub fn new(engine: &Engine, nodes: u64) -> Self {
        Self {
            history: History::for_nodes(nodes),
            corrections: Corrections::default(),
            accumulator: engine.network().map(Accumulator::new),
            spare: Vec::new(),
            plies: vec![Ply::default(); MAX_PLY + 3],
        }
    }
}

struct Search<'a> {
    shared: &'a Shared<'a>,
    evaluator: &'a Evaluator,
    shortcuts: &'a Shortcuts,
    /// The side that it plays for, and that side's team.
    side: Side,
    team: Sides,
    tables: Arc<Tables>,
    history: &'a mut History,
    corrections: &'a mut Corrections,
    accumulator: Option<&'a mut Accumulator>,
    #[expect(clippy::vec_box, reason = "a frame is moved out and back at every node")]
    spare: &'a mut Vec<Box<Frame>>,
    plies: &'a mut [Ply],
    /// The key of each position on the way from the root.
    keys: [u64; MAX_PLY + 1],
    /// The length of the line that was played last.
    reached: usize,
    /// The depth that the root is being searched to.
    horizon: i32,
    nodes: u64,
    is_helper: bool,
    /// How many more cycles may lead to no ending before the rules are taken to have none for them.
    patience: u32,
}

/// What is kept for each node on the way from the root.
#[derive(Clone, Default)]
struct Ply {
    /// What is being tried. `None` is a wait that lets no time pass.
    action: Option<Action>,
    /// The same with the two before it, if it is quiet and above the horizon.
    quiet: Option<(Action, Before)>,
    /// `None` in check.
    evaluation: Option<i32>,
    /// The latest quiet action that refuted the one before.
    killer: Option<Hint>,
    /// The best line from here.
    line: Vec<Action>,
}

/// The memory that trying a node's actions takes.
struct Frame {
    child: Node,
    picker: Picker,
    /// The actions that have been tried in vain.
    tried: Vec<Pick>,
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

impl Window {
    /// It only asks whether a value is greater than `alpha`.
    fn above(alpha: i32) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    fn is_narrow(self) -> bool {
        self.beta - self.alpha == 1
    }

    fn bound(self, value: i32) -> Bound {
        match value {
            _ if value >= self.beta => Bound::Lower,
            _ if value <= self.alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}

/// How the search came to a node.
#[derive(Clone, Copy)]
struct Path {
    ply: usize,
    /// Who decides. In real time, the search has the sides take turns.
    side: Side,
    before: Before,
    /// Where the latest action went.
    target: Option<Square>,
    /// The ply that the latest null move led to.
    passed_at: usize,
    /// In real time: the opponent has just chosen to wait.
    waiting: bool,
    /// Its first action is expected to refute the one before.
    expects_cut: bool,
    /// Another opponent has made the free reply to the team's last turn.
    is_answered: bool,
    in_check: bool,
    /// The node's key in the table.
    key: u64,
}

/// What is known of a node before any of its actions is tried.
#[derive(Clone, Copy)]
struct Visit {
    known: Option<Entry>,
    /// The evaluation as the table keeps it.
    plain: i32,
    slots: CorrectionSlots,
    evaluation: i32,
}

impl Visit {
    /// The evaluation, or what an earlier search has shown to be nearer the truth.
    fn estimate(&self) -> i32 {
        let is_better = |it: &Entry| it.value.abs() < MAX_LEAD && it.decides(self.evaluation);
        self.known.filter(is_better).map_or(self.evaluation, |it| it.value)
    }
}

impl<'a> Search<'a> {
    fn new(shared: &'a Shared<'a>, worker: &'a mut Worker, node: &Node, side: Side) -> Self {
        let (evaluator, board) = (&*shared.engine.evaluator, node.position().board());
        Self {
            shared,
            evaluator,
            shortcuts: &shared.engine.shortcuts,
            side,
            team: board.team(side),
            tables: evaluator.tables(board),
            history: &mut worker.history,
            corrections: &mut worker.corrections,
            accumulator: worker.accumulator.as_mut(),
            spare: &mut worker.spare,
            plies: &mut worker.plies,
            keys: [0; _],
            reached: 0,
            horizon: 0,
            nodes: 0,
            is_helper: false,
            patience: 8,
        }
    }

    fn frame(&mut self, node: &Node) -> Box<Frame> {
        let fresh =
            || Frame { child: node.clone(), picker: Picker::default(), tried: Vec::new() }.into();
        let mut frame = self.spare.pop().unwrap_or_else(fresh);
        frame.tried.clear();
        frame
    }

    #[inline]
    fn count_node(&mut self) -> Result<(), Halt> {
        let shared = self.shared;
        if self.nodes == shared.max_nodes {
            return Err(Halt::Spent);
        }
        if self.nodes.is_multiple_of(BATCH) {
            interrupt::check()?;
            let is_set = |flag: &AtomicBool| flag.load(Ordering::Relaxed);
            if shared.request.stop.is_some_and(is_set)
                || is_set(&shared.is_done)
                || shared.deadline.is_some_and(|end| self.nodes > 0 && Instant::now() > end)
            {
                return Err(Halt::Spent);
            }
            if self.is_helper && self.nodes > 0 {
                shared.helped.fetch_add(BATCH, Ordering::Relaxed);
            }
        }
        self.nodes += 1;
        Ok(())
    }

    /// Plays an action into `child`, which is to be searched to some depth, and gives the path to it.
    #[inline]
    fn play(
        &mut self,
        node: &Node,
        action: Action,
        child: &mut Node,
        path: &Path,
        depth: i32,
    ) -> Result<Path, Halt> {
        self.count_node()?;
        let waiting = !path.waiting && node.position().is_simultaneous() && node.is_clock(action);
        (self.plies[path.ply].action, self.reached) = ((!waiting).then_some(action), path.ply + 1);
        match waiting {
            // Time passes only once the opponent, too, has had the chance to act.
            true => child.clone_from(node),
            // Counted endings cost much and seldom hold, so near the horizon they wait for a later depth.
            false if path.ply > 1 && depth < if path.ply < 4 { 1 } else { 3 } => {
                node.play_uncounted(action, child)?
            }
            false => node.play_lazily(action, child)?,
        }
        let turn = child.position().turn();
        let side = match turn {
            Turn::Both => node.position().sides().after(path.side),
            _ => child.position().flow().side,
        };
        let mut next = Path {
            ply: path.ply + 1,
            side,
            before: [ActionKey::of(action), path.before[0]],
            target: action.to(),
            waiting,
            expects_cut: path.expects_cut == self.are_allies(side, path.side),
            is_answered: path.is_answered && !self.team.contains(side),
            ..*path
        };
        next.key = self.key(child, &next);
        // Memory answers while check is worked out.
        self.shared.table.prefetch(next.key);
        next.in_check = turn != Turn::Chance && child.position().in_check(side)?;
        Ok(next)
    }

    fn are_allies(&self, one: Side, other: Side) -> bool {
        self.team.contains(one) == self.team.contains(other)
    }

    /// A node's value for `viewer`.
    #[inline(always)]
    fn value_for(
        &mut self,
        viewer: Side,
        node: &mut Node,
        path: &Path,
        depth: i32,
        at: Window,
    ) -> Value {
        match self.are_allies(viewer, path.side) {
            true => self.value(node, path, depth, at),
            false => {
                Ok(-self.value(node, path, depth, Window { alpha: -at.beta, beta: -at.alpha })?)
            }
        }
    }

    fn value(&mut self, node: &mut Node, path: &Path, depth: i32, at: Window) -> Value {
        self.plies[path.ply].line.clear();
        if let Some(value) = self.ending(node, path) {
            return Ok(value);
        }
        if let Some(value) = self.cycle(node, path)? {
            return Ok(value);
        }
        if node.position().board().grows && self.tables.guesses.board != *node.position().board() {
            let inner = self.evaluator.tables(node.position().board());
            let outer = std::mem::replace(&mut self.tables, inner);
            let value = self.value(node, path, depth, at);
            self.tables = outer;
            return value;
        }
        // Mate-distance pruning: no line from here ends sooner than with the next action, or this one if it leaves no other.
        let soonest = WON - path.ply as i32;
        if at.alpha >= soonest || at.beta <= -soonest {
            return Ok(if at.alpha >= soonest { soonest } else { -soonest });
        }
        let shifted = |it: Entry| Entry { value: shift_win(it.value, -(path.ply as i32)), ..it };
        let known = self.shared.table.get(path.key).map(shifted);
        if let Some(entry) =
            known.filter(|it| at.is_narrow() && it.depth >= depth.max(-1) && it.decides(at.beta))
        {
            return Ok(entry.value);
        }
        let is_chance = node.position().turn() == Turn::Chance;
        if (path.in_check || is_chance || !at.is_narrow() || !self.shortcuts.margins)
            && let Some(value) = self.list(node, path)?
        {
            return Ok(value);
        }
        let plain =
            if let Some(known) = known { known.evaluation } else { self.evaluate(node, path)? };
        let slots =
            Corrections::slots(node.position(), path.side, self.shortcuts.structure, path.before);
        let evaluation = self.adjusted(node, plain + self.corrections.get(slots));
        let visit = &Visit { known, plain, slots, evaluation };
        self.plies[path.ply].evaluation = (!path.in_check).then_some(visit.evaluation);
        match depth {
            _ if path.ply == MAX_PLY => Ok(visit.evaluation),
            _ if is_chance => self.average(node, path, depth, visit.evaluation),
            ..=0 if !self.shortcuts.quiescence => Ok(visit.evaluation),
            ..=0 => self.quiesce(node, path, depth, at, visit),
            _ => self.expand(node, path, depth, at, visit),
        }
    }

    /// Lists a node's actions, and gives its value if that shows the game to be over.
    #[inline]
    fn list(&mut self, node: &mut Node, path: &Path) -> Result<Option<i32>, Halt> {
        match node.position().turn() {
            Turn::Side(_) => node.list_groups(&self.evaluator.rules)?,
            Turn::Chance | Turn::Both => node.list_actions(&self.evaluator.rules)?,
        }
        Ok(self.ending(node, path))
    }

    /// A node's key in the table, which tells apart all that bears on its value.
    #[inline(always)]
    fn key(&self, node: &Node, path: &Path) -> u64 {
        let position = node.position();
        // The count of quiet moves matters little until it has run for a while.
        let clock = (self.shortcuts.quiet_moves(position) - 8).max(0) / 4;
        let counters = self.shortcuts.counters.iter().map(|&(it, side)| position.value(it, side));
        let team = if position.board().sides().len() == 2 { None } else { self.team.iter().next() };
        let turn = path.side.index() * 2
            + usize::from(path.waiting)
            + usize::from(path.is_answered) * 32
            + team.map_or(0, Side::index) * 8;
        let fold = |key: u64, part: i32| {
            (key.rotate_left(29) ^ part as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        node.key() ^ counters.fold(fold(turn as u64, clock), fold)
    }

    fn store(
        &self,
        visit: &Visit,
        path: &Path,
        depth: i32,
        (value, bound): (i32, Bound),
        best: Option<Action>,
    ) {
        let (value, best) = (shift_win(value, path.ply as i32), best.map(Hint::of));
        self.shared
            .table
            .put(path.key, Entry { value, evaluation: visit.plain, best, depth, bound });
    }

    fn keep_line(&mut self, node: &Node, action: Action, ply: usize) {
        let (here, below) = self.plies.split_at_mut(ply + 1);
        here[ply].line.clear();
        here[ply].line.push(action);
        // What follows a wait is played at another time than the search supposed.
        if !node.is_clock(action) {
            here[ply].line.extend(&below[0].line);
        }
    }
}

/// The table counts a win's plies from its own position, and the search from the root.
fn shift_win(value: i32, plies: i32) -> i32 {
    if value.abs() > MAX_LEAD { value + value.signum() * plies } else { value }
}
