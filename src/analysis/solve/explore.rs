//! Lists every position that play can reach, and how they lead to one another.
//!
//! Of a position only its key and its number are kept. Each thread walks depth first from a position
//! that no other has claimed.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::identity::Identity;
use super::retrograde::{Cell, Edges, Value, cell, edge};
use super::{decider, turns_between};
use crate::engine::verdict;
use crate::host::thread::parallel::*;
use crate::kernel::{Action, Fault, Node, Outcome, Rules, Side};
use crate::script::interrupt;

/// What a listed position takes until it is solved: its entry, its cell and a copy, and its place in a queue.
const POSITION_BYTES: usize = Numbers::ENTRY_BYTES + 12;
const NODE_BYTES: usize = 2048;
const SHARDS: usize = 256;
/// A long line keeps the nodes of its last so many plies, and one in so many of the rest.
const KEPT: usize = 32;

/// Is told how many positions have been listed. If it fails, the work stops.
pub type OnListed<'a> = &'a (dyn Fn(u32) -> Result<(), Fault> + Sync);

/// Why a graph was left unfinished.
#[derive(Debug)]
pub enum Stop {
    TooLarge,
    /// The [`Atlas`] needs something else done first.
    Wanting,
    Fault(Fault),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

pub enum Target {
    Exit(Value),
    Position(u32),
}

/// Knows some positions without a list of them.
pub trait Atlas: Sync {
    fn locate(&self, _: &Node) -> Result<Option<Target>, Stop> {
        Ok(None)
    }

    fn value(&self, outcome: Outcome) -> Value {
        Value::of(outcome)
    }
}

impl Atlas for () {}

#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("only keys are hashed");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// The number of each listed position, by its key.
pub struct Numbers(Vec<Mutex<HashMap<u64, u32, BuildHasherDefault<KeyHasher>>>>);

impl Numbers {
    /// What a position takes in a hash table that is half full.
    pub const ENTRY_BYTES: usize = 36;

    fn shard(&self, key: u64) -> MutexGuard<'_, HashMap<u64, u32, BuildHasherDefault<KeyHasher>>> {
        lock(&self.0[(key >> 40) as usize % SHARDS])
    }

    pub fn get(&self, key: u64) -> Option<u32> {
        self.shard(key).get(&key).copied()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Graph {
    pub cells: Vec<Cell>,
    pub edges: Edges,
    pub numbers: Numbers,
}

/// How large a graph may grow.
#[derive(Clone, Copy)]
pub struct Room {
    /// The numbers below this are the [`Atlas`]'s.
    pub first: u32,
    pub positions: u32,
    pub bytes: usize,
}

pub struct Explorer<'a, A> {
    rules: &'a Arc<Rules>,
    identity: &'a Identity,
    atlas: &'a A,
    room: Room,
    numbers: Numbers,
    listed: AtomicU32,
    bytes: AtomicUsize,
    found: Mutex<(Vec<Cell>, Edges)>,
}

impl<'a, A: Atlas> Explorer<'a, A> {
    pub fn new(rules: &'a Arc<Rules>, identity: &'a Identity, atlas: &'a A, room: Room) -> Self {
        let numbers = Numbers((0..SHARDS).map(|_| Mutex::default()).collect());
        let found = Mutex::new((vec![0; room.first as usize], Edges::default()));
        Self { rules, identity, atlas, room, numbers, listed: 0.into(), bytes: 0.into(), found }
    }

    pub fn listed(&self) -> u32 {
        self.listed.load(Relaxed)
    }

    /// Lists all that follows from a node, on all threads. The node itself gets the number 0.
    pub fn explore(&self, root: &Node, progress: OnListed<'_>) -> Result<(), Stop> {
        // The root has a past of its own, so a return to it is listed as another position.
        self.listed.store(1, Relaxed);
        let (mut walker, mut layer) = (self.walker(progress), vec![(root.clone(), 0)]);
        while (1..256).contains(&layer.len()) {
            for (mut node, id) in std::mem::take(&mut layer) {
                let mut tally = walker.open(&mut node, id)?;
                for &action in node.actions() {
                    let mut next = node.clone();
                    node.play_lazily(action, &mut next)?;
                    layer.extend(walker.link(&mut tally, &node, &mut next)?.map(|id| (next, id)));
                }
                walker.close(tally)?;
            }
        }
        walker.flush()?;
        layer.into_par_iter().try_for_each(|(node, id)| {
            let mut walker = self.walker(progress);
            walker.descend(Box::new(node), id)?;
            walker.flush()
        })
    }

    pub fn walker<'w>(&'w self, progress: OnListed<'w>) -> Walker<'w, A> {
        let (cells, exits, spare) = Default::default();
        Walker {
            explorer: self,
            progress,
            cells,
            exits,
            edges: Default::default(),
            spare,
            bytes: 0,
        }
    }

    pub fn finish(self) -> Graph {
        let (cells, mut edges) = self.found.into_inner().unwrap_or_else(PoisonError::into_inner);
        edges.across.par_sort_unstable();
        edges.within.par_sort_unstable();
        Graph { cells, edges, numbers: self.numbers }
    }
}

/// What has been found of one position's successors.
pub struct Tally {
    id: u32,
    mover: Side,
    pub successors: u32,
    /// Of those outside the graph, only the best matters.
    exit: Option<Value>,
}

struct Frame {
    tally: Tally,
    /// How many of its actions have been played.
    played: usize,
    node: Option<Box<Node>>,
}

/// One thread's part in exploring. It hands over what it finds in batches.
pub struct Walker<'a, A> {
    explorer: &'a Explorer<'a, A>,
    progress: OnListed<'a>,
    cells: Vec<(u32, Cell)>,
    exits: Vec<(Value, u32)>,
    /// Those within a turn, and those across.
    edges: [Vec<u64>; 2],
    #[expect(clippy::vec_box, reason = "a node is moved out and back for every action")]
    spare: Vec<Box<Node>>,
    bytes: usize,
}

impl<A: Atlas> Walker<'_, A> {
    /// Readies a node for its actions to be played. Only the root goes into their history.
    #[inline]
    pub fn open(&mut self, node: &mut Node, id: u32) -> Result<Tally, Stop> {
        node.list_actions(self.explorer.rules)?;
        if id > 0 || self.explorer.room.first > 0 {
            node.skip_history();
        }
        let exit = node.outcome().map(|outcome| self.explorer.atlas.value(outcome));
        let mover = if exit.is_some() { Side::White } else { decider(node)? };
        Ok(Tally { id, mover, successors: 0, exit })
    }

    /// The node after an action, which goes back to [`follow`](Self::follow) or [`recycle`](Self::recycle).
    #[inline]
    pub fn play(&mut self, node: &Node, action: Action) -> Result<Box<Node>, Stop> {
        let mut next = self.spare.pop().unwrap_or_else(|| Box::new(node.clone()));
        node.play_lazily(action, &mut next)?;
        Ok(next)
    }

    pub fn recycle(&mut self, node: Box<Node>) {
        self.spare.push(node);
    }

    /// Notes a successor, and explores all that is new from there.
    pub fn follow(
        &mut self,
        tally: &mut Tally,
        node: &Node,
        mut next: Box<Node>,
    ) -> Result<(), Stop> {
        match self.link(tally, node, &mut next)? {
            Some(id) => self.descend(next, id)?,
            None => self.recycle(next),
        }
        Ok(())
    }

    /// Notes a successor, and gives its number if it is new.
    #[inline]
    fn link(
        &mut self,
        tally: &mut Tally,
        node: &Node,
        next: &mut Node,
    ) -> Result<Option<u32>, Stop> {
        let Explorer { rules, identity, atlas, room, numbers, listed, .. } = self.explorer;
        let turns = turns_between(node, next).min(1);
        if turns == 0 || identity.needs_actions {
            next.list_actions(rules)?;
        }
        let mut new = None;
        let target = if let Some(outcome) = verdict(next) {
            Target::Exit(atlas.value(outcome).later(1 - turns))
        } else if let Some(target) = atlas.locate(next)? {
            target
        } else {
            let key = identity.key(next.position());
            let claim = || *new.insert(room.first + listed.fetch_add(1, Relaxed));
            Target::Position(*numbers.shard(key).entry(key).or_insert_with(claim))
        };
        match target {
            Target::Exit(value) => {
                let exits = tally.exit.into_iter().chain([value.later(turns)]);
                tally.exit = exits.max_by_key(|it| it.worth_to(tally.mover, 0));
            }
            Target::Position(to) => {
                tally.successors += 1;
                self.edges[turns as usize].push(edge(tally.id, to));
            }
        }
        self.bytes += if new.is_some() { POSITION_BYTES } else { 0 };
        Ok(new)
    }

    #[inline]
    pub fn close(&mut self, Tally { id, mover, successors, exit }: Tally) -> Result<(), Stop> {
        self.cells.push((id, cell(mover, successors + u32::from(exit.is_some()))));
        self.exits.extend(exit.map(|value| (value, id)));
        if self.cells.len() >= 4096 { self.flush() } else { Ok(()) }
    }

    fn descend(&mut self, mut node: Box<Node>, id: u32) -> Result<(), Stop> {
        let mut line =
            vec![Frame { tally: self.open(&mut node, id)?, played: 0, node: Some(node) }];
        let mut deepest = 2 * KEPT;
        while !line.is_empty() {
            self.replay(&mut line)?;
            let Some(Frame { tally, played, node: Some(node) }) = line.last_mut() else { break };
            let Some(&action) = node.actions().get(*played) else {
                let Some(Frame { tally, node, .. }) = line.pop() else { break };
                self.spare.extend(node);
                self.close(tally)?;
                continue;
            };
            *played += 1;
            let mut next = self.play(node, action)?;
            let Some(id) = self.link(tally, node, &mut next)? else {
                self.recycle(next);
                continue;
            };
            line.push(Frame { tally: self.open(&mut next, id)?, played: 0, node: Some(next) });
            if let Some(old) = line.len().checked_sub(2 * KEPT).filter(|it| it % KEPT != 0) {
                self.spare.extend(line[old].node.take());
            }
            if line.len() > deepest + KEPT {
                deepest = line.len();
                self.bytes += NODE_BYTES + KEPT * size_of::<Frame>();
                self.flush()?;
            }
        }
        Ok(())
    }

    /// Brings back the last nodes of a line, if they were let go.
    #[inline]
    fn replay(&mut self, line: &mut [Frame]) -> Result<(), Stop> {
        let kept = line.iter().rposition(|frame| frame.node.is_some()).unwrap_or(0);
        for ply in kept + 1..line.len() {
            let Frame { played, node: Some(node), .. } = &line[ply - 1] else { break };
            let mut next = self.play(node, node.actions()[played - 1])?;
            self.open(&mut next, line[ply].tally.id)?;
            line[ply].node = Some(next);
        }
        Ok(())
    }

    /// Hands over what has been found, unless there is no room for it.
    pub fn flush(&mut self) -> Result<(), Stop> {
        interrupt::check()?;
        let (explorer, listed) = (self.explorer, self.explorer.listed());
        let edges = self.edges.iter().map(|it| size_of_val(it.as_slice())).sum::<usize>();
        let bytes = std::mem::take(&mut self.bytes) + edges + 6 * self.exits.len();
        if explorer.bytes.fetch_add(bytes, Relaxed) + bytes > explorer.room.bytes
            || listed > explorer.room.positions
        {
            return Err(Stop::TooLarge);
        }
        (self.progress)(listed)?;
        let (cells, edges) = &mut *lock(&explorer.found);
        let count = cells.len().max((explorer.room.first + listed) as usize);
        make_room(cells, count);
        cells.resize(count, 0);
        self.cells.drain(..).for_each(|(id, cell)| cells[id as usize] = cell);
        self.exits.drain(..).for_each(|(value, id)| edges.exits.entry(value).or_default().push(id));
        for (all, found) in [&mut edges.within, &mut edges.across].into_iter().zip(&mut self.edges)
        {
            make_room(all, all.len() + found.len());
            all.append(found);
        }
        Ok(())
    }
}

/// Grows a list by an eighth, where doubling could pass the limit on memory.
fn make_room<T>(list: &mut Vec<T>, length: usize) {
    if length > list.capacity() {
        list.reserve_exact(length + length / 8 - list.len());
    }
}
