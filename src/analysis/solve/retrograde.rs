//! Retrograde analysis: works back from the endings to the value of every position.
//!
//! A position is won once one successor is, and lost once all are. What is never settled so is a
//! draw, since either side can keep play going round.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::host::thread::parallel::*;
use crate::kernel::{Outcome, Result, Side};
use crate::script::interrupt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value {
    /// White's score less Black's.
    pub margin: i32,
    /// The turns of both sides until the end, with any that is under way. A draw has none.
    pub turns: u32,
}

impl Value {
    pub fn of(outcome: Outcome) -> Self {
        Self { margin: outcome.scores.of(Side::White) - outcome.scores.of(Side::Black), turns: 0 }
    }

    pub fn later(self, turns: u32) -> Self {
        Self { turns: self.turns + turns, ..self }
    }

    /// Orders values as a side likes them. It hurries if it does better than `draw`, and otherwise delays.
    pub fn worth_to(self, side: Side, draw: i32) -> (i64, i64) {
        let lead = i64::from(self.margin) - i64::from(draw);
        let lead = if side == Side::White { lead } else { -lead };
        (lead, -lead.signum() * i64::from(self.turns))
    }
}

/// A position's state during the analysis, in one word. At first it holds the side to move and the
/// successors that are not yet lost for it, and in the end the index of a margin and the turns.
pub type Cell = u32;

const SETTLED: Cell = 1 << 31;
const BLACK: Cell = 1 << 30;
const TURN_BITS: u32 = 20;
/// How many different margins a cell can tell apart.
pub const MAX_MARGINS: usize = 1 << (31 - TURN_BITS);

pub fn cell(mover: Side, successors: u32) -> Cell {
    if mover == Side::Black { BLACK | successors } else { successors }
}

/// An edge as one number, which sorts by the position that it leads to.
pub fn edge(from: u32, to: u32) -> u64 {
    u64::from(to) << 32 | u64::from(from)
}

/// How positions, which go by their numbers, lead to one another.
#[derive(Default)]
pub struct Edges {
    /// The actions that end a turn.
    pub across: Vec<u64>,
    pub within: Vec<u64>,
    /// The positions that are over, or have a successor outside the graph, by the best such value.
    pub exits: BTreeMap<Value, Vec<u32>>,
}

/// More actions that end a turn, which are worked out and not listed.
pub trait Unmoves: Sync {
    /// Visits the origin of each one that leads to a position, if it `is_wanted`.
    fn each(&self, to: u32, is_wanted: impl Fn(u32) -> bool, visit: impl FnMut(u32));
}

impl Unmoves for () {
    fn each(&self, _: u32, _: impl Fn(u32) -> bool, _: impl FnMut(u32)) {}
}

pub struct Values {
    cells: Vec<AtomicU32>,
    margins: Vec<i32>,
    /// The margin of endless play.
    pub draw: i32,
}

impl Values {
    /// The edges have to be sorted. `progress` is told how many positions are settled.
    pub fn new(
        cells: Vec<Cell>,
        (edges, unmoves): (&Edges, &impl Unmoves),
        draw: i32,
        progress: &dyn Fn(usize) -> Result<()>,
    ) -> Result<Self> {
        // The largest wins come first, so that a side settles for less only where it must.
        let mut margins: Vec<i32> = edges.exits.keys().map(|it| it.margin).collect();
        margins.dedup();
        margins.retain(|&margin| margin != draw);
        margins.sort_by_key(|margin| std::cmp::Reverse(margin.abs_diff(draw)));
        let values = Self { cells: cells.into_iter().map(AtomicU32::new).collect(), margins, draw };
        let mut count = 0;
        for index in 0..values.margins.len() {
            let (margin, mut settled) = (values.margins[index], Vec::new());
            let later = |turns| edges.exits.range(Value { margin, turns }..).next();
            for turns in 0..1 << TURN_BITS {
                if settled.is_empty() && later(turns).is_none_or(|(it, _)| it.margin != margin) {
                    break;
                }
                interrupt::check()?;
                settled = values.level(edges, unmoves, &settled, index, turns);
                count += settled.len();
                progress(count)?;
            }
        }
        Ok(values)
    }

    /// Settles the positions that are so many turns from one margin, given those that are one nearer.
    fn level(
        &self,
        edges: &Edges,
        unmoves: &impl Unmoves,
        nearer: &[u32],
        margin: usize,
        turns: u32,
    ) -> Vec<u32> {
        let winner = if self.margins[margin] > self.draw { 0 } else { BLACK };
        let value = SETTLED | (margin as u32) << TURN_BITS | turns;
        let is_open = |id: u32| self.cells[id as usize].load(Relaxed) & SETTLED == 0;
        let reach = |id: u32, settled: &mut Vec<u32>| {
            let settles = |cell: Cell| cell & BLACK == winner || cell & !BLACK == 1;
            let next =
                |cell| (cell & SETTLED == 0).then(|| if settles(cell) { value } else { cell - 1 });
            if self.cells[id as usize].fetch_update(Relaxed, Relaxed, next).is_ok_and(settles) {
                settled.push(id);
            }
        };
        let exits = edges.exits.get(&Value { margin: self.margins[margin], turns });
        let mut settled = gather(nearer, |id, settled| {
            origins(&edges.across, id).for_each(|from| reach(from, settled));
            unmoves.each(id, is_open, |from| reach(from, settled));
        });
        settled.extend(gather(exits.map_or(&[], Vec::as_slice), reach));
        let mut done = 0;
        while done < settled.len() && !edges.within.is_empty() {
            let more = gather(&settled[done..], |id, settled| {
                origins(&edges.within, id).for_each(|from| reach(from, settled))
            });
            done = settled.len();
            settled.extend(more);
        }
        // Neighbours then come one after the other, which the cache likes.
        settled.par_sort_unstable();
        settled
    }

    pub fn of(&self, id: u32) -> Value {
        match self.cells[id as usize].load(Relaxed) {
            cell if cell & SETTLED == 0 => Value { margin: self.draw, turns: 0 },
            cell => Value {
                margin: self.margins[((cell & !SETTLED) >> TURN_BITS) as usize],
                turns: cell & ((1 << TURN_BITS) - 1),
            },
        }
    }
}

fn origins(edges: &[u64], to: u32) -> impl Iterator<Item = u32> {
    let start = edges.partition_point(|&it| it < edge(0, to));
    edges[start..].iter().take_while(move |&&it| (it >> 32) as u32 == to).map(|&it| it as u32)
}

/// All that `visit` adds for some positions, on all threads.
fn gather(ids: &[u32], visit: impl Fn(u32, &mut Vec<u32>) + Sync) -> Vec<u32> {
    let of_chunk = |ids: &[u32]| {
        let mut found = Vec::new();
        ids.iter().for_each(|&id| visit(id, &mut found));
        found
    };
    ids.par_chunks(2048).map(of_chunk).collect::<Vec<_>>().concat()
}
