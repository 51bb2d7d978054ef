//! Builds tables: one pass forwards over every slot, and then the retrograde analysis.

use std::collections::BTreeSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::index::Index;
use super::material::Material;
use super::setting::Stage;
use super::steps::{Mask, Step, Steps};
use super::{Listed, Table, Tables, packed};
use crate::analysis::solve::Progress;
use crate::analysis::solve::explore::{Atlas, Explorer, Graph, Room, Stop, Target, Walker};
use crate::analysis::solve::retrograde::{Unmoves, Value, Values};
use crate::engine::dice::Dice;
use crate::host::thread::parallel::*;
use crate::kernel::{Node, Outcome, Result, Side};

/// What a slot takes while its table is built: its mask, its cell and its value.
pub const SLOT_BYTES: usize = 14;
/// How many positions are sampled for their steps, for each square of the board.
const SAMPLES: usize = 48;
/// The slots that a thread takes at a time.
const CHUNK: usize = 1 << 12;
/// The share of the time that the pass forwards takes.
const FORWARDS: f64 = 0.7;

/// A table that is yet to be built.
pub struct Plan {
    pub index: Index,
    steps: Steps,
}

impl Plan {
    pub fn new(tables: &Tables, index: Index) -> Result<Self> {
        let (mut stage, mut seen) = (tables.stage(&index), BTreeSet::<Step>::new());
        let mut dice = Dice::new(0, 0);
        for _ in 0..(SAMPLES * index.cells).min(4 * index.slots()) {
            if stage.set_up(dice.below(index.slots()))? {
                for &action in stage.node.actions() {
                    seen.extend(match stage.foreseen(action) {
                        None if !action.is_capture() => {
                            stage.taken(action, &stage.node.play(action)?)
                        }
                        step => step,
                    });
                }
            }
        }
        seen.retain(|step| !tables.setting.is_barred(index.material.0[step.piece], step.to));
        Ok(Self { steps: Steps::new(&index, &seen), index })
    }
}

/// Tables that are built as one, since each leads to the others. Mostly there is just one.
pub struct Group<'a> {
    tables: &'a Tables,
    /// Each with the number of its first slot.
    plans: Vec<(&'a Plan, usize)>,
    slots: usize,
    /// A material that play leads to, and that has no table yet.
    wanted: OnceLock<Material>,
}

pub enum Built {
    /// The values of each table's slots, and the positions that are not plain.
    Done(Vec<Vec<i16>>, Listed),
    Wanting(Material),
    TooLarge,
}

impl<'a> Group<'a> {
    pub fn new(tables: &'a Tables, plans: &'a [Plan]) -> Self {
        let mut slots = 0;
        let mut first = |plan: &Plan| {
            slots += plan.index.slots();
            slots - plan.index.slots()
        };
        let plans = plans.iter().map(|plan| (plan, first(plan))).collect();
        Self { tables, plans, slots, wanted: OnceLock::new() }
    }

    /// A group without tables lists what follows from `root`. `bytes` is the memory that is left for
    /// all that has no slot.
    pub fn build(
        &self,
        root: Option<&Node>,
        bytes: usize,
        progress: Progress<'_>,
    ) -> Result<Built> {
        let Tables { rules, setting, .. } = self.tables;
        let room = Room { first: self.slots as u32, positions: u32::MAX, bytes };
        let explorer = Explorer::new(rules, &setting.identity, self, room);
        let (mut masks, done) = (vec![0; self.slots], AtomicUsize::new(0));
        let share = |_| progress(FORWARDS * done.load(Relaxed) as f64 / self.slots as f64);
        let forwards = match root {
            Some(root) => explorer.explore(root, &|_| progress(0.0)),
            None => self.plans.iter().try_for_each(|&(plan, first)| {
                let chunks = masks[first..][..plan.index.slots()].par_chunks_mut(CHUNK).enumerate();
                chunks.try_for_each(|(chunk, masks)| {
                    done.fetch_add(masks.len(), Relaxed);
                    self.fill(plan, first, (chunk * CHUNK..).zip(masks), explorer.walker(&share))
                })
            }),
        };
        match (forwards, self.wanted.get()) {
            (Err(Stop::Fault(fault)), _) => return Err(fault),
            (_, Some(material)) => return Ok(Built::Wanting(material.clone())),
            (Err(_), None) => return Ok(Built::TooLarge),
            (Ok(()), None) => {}
        }
        let Graph { cells, edges, numbers } = explorer.finish();
        let count = cells.len();
        let share = |settled| progress(FORWARDS + (1.0 - FORWARDS) * settled as f64 / count as f64);
        let values = Values::new(cells, (&edges, &Masks { group: self, masks }), 0, &share)?;
        let pack =
            |ids: std::ops::Range<usize>| ids.map(|id| packed(values.of(id as u32))).collect();
        let tables =
            self.plans.iter().map(|&(plan, first)| pack(first..first + plan.index.slots()));
        let listed = Listed { numbers, first: self.slots as u32, values: pack(self.slots..count) };
        Ok(Built::Done(tables.collect(), listed))
    }

    /// Goes forwards from some slots of a table, and gives each its mask.
    fn fill<'m>(
        &self,
        plan: &Plan,
        first: usize,
        slots: impl Iterator<Item = (usize, &'m mut Mask)>,
        mut walker: Walker<'_, Self>,
    ) -> Result<(), Stop> {
        let mut stage = self.tables.stage(&plan.index);
        for (slot, mask) in slots {
            if stage.set_up(slot)? {
                *mask = expand(&mut stage, &plan.steps, &mut walker, (first + slot) as u32)?;
            }
        }
        walker.flush()
    }
}

/// Notes the successors of the node on a stage, and gives the mask of those that are steps.
#[inline]
fn expand(
    stage: &mut Stage<'_>,
    steps: &Steps,
    walker: &mut Walker<'_, Group<'_>>,
    id: u32,
) -> Result<Mask, Stop> {
    let (mut tally, mut mask) = (walker.open(&mut stage.node, id)?, 0);
    for &action in stage.node.actions() {
        if let Some(bit) = stage.foreseen(action).and_then(|step| steps.mask(step)) {
            mask |= bit;
            continue;
        }
        let next = walker.play(&stage.node, action)?;
        match stage.taken(action, &next).and_then(|step| steps.mask(step)) {
            Some(bit) => {
                mask |= bit;
                walker.recycle(next);
            }
            None => walker.follow(&mut tally, &stage.node, next)?,
        }
    }
    tally.successors += mask.count_ones();
    walker.close(tally).map(|()| mask)
}

impl Atlas for Group<'_> {
    #[inline]
    fn locate(&self, node: &Node) -> Result<Option<Target>, Stop> {
        let position = node.position();
        let Some((material, squares)) = self.tables.setting.plain(position) else {
            return Ok(None);
        };
        let slot = |index: &Index| index.slot(position.flow().side, &squares);
        if let Some((plan, first)) = self.plans.iter().find(|it| it.0.index.material == material) {
            Ok(Some(Target::Position((first + slot(&plan.index)) as u32)))
        } else if let Some(table @ Table { index, .. }) = self.tables.table(&material) {
            Ok(Some(Target::Exit(table.value(slot(index)))))
        } else {
            self.wanted.get_or_init(|| material);
            Err(Stop::Wanting)
        }
    }

    fn value(&self, outcome: Outcome) -> Value {
        won_or_lost(outcome)
    }
}

/// A table takes any win for a whole one.
pub fn won_or_lost(outcome: Outcome) -> Value {
    let margin = outcome.winner().map_or(0, |side| if side == Side::White { 1 } else { -1 });
    Value { margin, turns: 0 }
}

struct Masks<'a> {
    group: &'a Group<'a>,
    masks: Vec<Mask>,
}

impl Unmoves for Masks<'_> {
    #[inline]
    fn each(&self, to: u32, is_wanted: impl Fn(u32) -> bool, mut visit: impl FnMut(u32)) {
        for &(plan, first) in &self.group.plans {
            let slot = (to as usize).wrapping_sub(first);
            if slot < plan.index.slots() {
                plan.steps.each_origin(&plan.index, slot, |from, step| {
                    let from = first + from;
                    if is_wanted(from as u32) && self.masks[from] & step != 0 {
                        visit(from as u32);
                    }
                });
            }
        }
    }
}
