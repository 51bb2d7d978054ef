//! Endgame tables: the value of every position of a few pieces, under a script's own rules.
//!
//! Start with [`Tables`]. `index.rs` numbers the positions, up to the symmetries that `symmetry.rs` has
//! proved, and `build.rs` fills a table in. Counted endings are ignored, and nothing is kept on disk.

mod build;
mod index;
mod material;
mod setting;
mod steps;
mod summary;
mod symmetry;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use build::{Built, Group, Plan, SLOT_BYTES, won_or_lost};
use index::Index;
pub use material::{MAX_PIECES, Material};
use setting::{Setting, Stage};
pub use summary::{Summary, against_bare_king};

use super::explore::Numbers;
use super::reading::decisive_repetition;
use super::retrograde::Value;
use super::{MAX_MEMORY, Progress, obstacle, roughly, turns_between};
use crate::engine::{Choice, Score};
use crate::kernel::{Action, Fault, Node, Result, Rules};

/// The longest line that is played out.
const MAX_LINE: usize = 2000;
const OVERGROWN: &str = "the marks, variables and turns that its pieces lead to take more";

/// The tables of one game that have been built so far.
pub struct Tables {
    rules: Arc<Rules>,
    setting: Setting,
    /// Any node of the game, in which counted endings are not judged.
    spare: Node,
    tables: Vec<Table>,
    listed: Vec<Listed>,
    /// The most bytes that they may take, also while one is built.
    memory: usize,
}

struct Table {
    index: Index,
    values: Vec<i16>,
}

/// The positions that a table leads to and that have no slots.
struct Listed {
    numbers: Numbers,
    first: u32,
    values: Vec<i16>,
}

/// A value in two bytes: one more than its turns, and negative where Black wins.
fn packed(value: Value) -> i16 {
    value.margin.signum() as i16 * i16::try_from(value.turns + 1).unwrap_or(i16::MAX)
}

fn unpacked(value: i16) -> Value {
    Value { margin: value.signum().into(), turns: value.unsigned_abs().saturating_sub(1).into() }
}

impl Table {
    fn value(&self, slot: usize) -> Value {
        unpacked(self.values[slot])
    }
}

impl Tables {
    pub fn new(rules: &Arc<Rules>) -> Result<Self> {
        let by_history = |name| format!("the rule `{name}` asks about earlier positions");
        let by_history = || decisive_repetition(rules, false).map(|rule| by_history(&rule.name));
        if let Some(reason) = obstacle(rules).map(String::from).or_else(by_history) {
            return Err(Fault::new(format!("this game has no endgame tables, since {reason}")));
        }
        let (setting, spare) = (Setting::new(rules)?, Node::start(rules, 0)?.without_counting());
        let (tables, listed) = Default::default();
        Ok(Self { rules: rules.clone(), setting, spare, tables, listed, memory: MAX_MEMORY })
    }

    fn table(&self, material: &Material) -> Option<&Table> {
        self.tables.iter().rev().find(|table| table.index.material == *material)
    }

    fn stage<'a>(&'a self, index: &'a Index) -> Stage<'a> {
        Stage::new(&self.setting, index, &self.spare)
    }

    /// Builds the table of a material and all that it leads to, on all threads.
    pub fn build(&mut self, material: &Material, progress: Progress<'_>) -> Result<()> {
        // Each group waits for the one after it.
        let mut groups = Vec::new();
        if self.table(material).is_none() {
            groups.push(vec![self.plan(material.clone())?]);
        }
        let slots = |plans: &[Plan]| plans.iter().map(|it| it.index.slots()).sum::<usize>();
        let mut done = 0;
        while let Some(plans) = groups.last() {
            let all = done + groups.iter().map(|plans| slots(plans)).sum::<usize>();
            let share = |share| progress((done as f64 + share * slots(plans) as f64) / all as f64);
            let spare = self.room_beside(&plans[0].index.material, slots(plans))?;
            match Group::new(self, plans).build(None, spare, &share)? {
                Built::TooLarge => return Err(self.too_large(material, OVERGROWN)),
                Built::Wanting(wanted) => {
                    let has =
                        |plans: &Vec<Plan>| plans.iter().any(|it| it.index.material == wanted);
                    let plans = match groups.iter().position(has) {
                        Some(circle) => groups.drain(circle..).flatten().collect(),
                        None => vec![self.plan(wanted)?],
                    };
                    groups.push(plans);
                }
                Built::Done(values, listed) => {
                    done += slots(plans);
                    let built = groups.pop().into_iter().flatten().zip(values);
                    self.tables
                        .extend(built.map(|(plan, values)| Table { index: plan.index, values }));
                    self.listed.extend((!listed.values.is_empty()).then_some(listed));
                }
            }
        }
        Ok(())
    }

    fn plan(&self, material: Material) -> Result<Plan> {
        /// No board has more symmetries.
        const MOST: f64 = 24.0;
        let (blank, pieces) = (self.setting.blank(), material.0.len());
        let positions = 2.0 * (blank.board().cells() as f64).powi(pieces as i32);
        let size = format!("it has some {} positions", roughly(positions));
        if pieces > MAX_PIECES {
            let cause =
                format!("{material} has {pieces} pieces, and a table holds {MAX_PIECES} at most");
            return Err(Fault::new(cause).with_note(size));
        } else if positions / MOST * SLOT_BYTES as f64 > self.memory as f64 {
            return Err(self.too_large(&material, &size));
        }
        let symmetries = symmetry::symmetries(blank, &self.setting.identity, material.kinds())?;
        let index = Index::new(material, symmetries);
        self.room_beside(&index.material, index.slots())?;
        Plan::new(self, index)
    }

    /// The memory that is left while so many slots are built.
    fn room_beside(&self, material: &Material, slots: usize) -> Result<usize> {
        let tables = self.tables.iter().map(|it| size_of_val(it.values.as_slice()));
        let listed = self.listed.iter().map(|it| it.values.len() * Numbers::ENTRY_BYTES);
        let kept: usize = tables.chain(listed).sum();
        let needed = slots.saturating_mul(SLOT_BYTES).saturating_add(kept);
        self.memory.checked_sub(needed).ok_or_else(|| {
            let size = format!("its {} positions take {} MiB", roughly(slots as f64), needed >> 20);
            self.too_large(material, &size)
        })
    }

    fn too_large(&self, material: &Material, reason: &str) -> Fault {
        let limit = self.memory >> 20;
        Fault::new(format!("the table of {material} does not fit in {limit} MiB: {reason}"))
            .with_help("try fewer pieces, or a smaller board")
    }

    fn value(&self, node: &Node) -> Option<Value> {
        let position = node.position();
        if let Some(outcome) = node.outcome() {
            return Some(won_or_lost(outcome));
        } else if let Some((material, squares)) = self.setting.plain(position) {
            let table = self.table(&material)?;
            return Some(table.value(table.index.slot(position.flow().side, &squares)));
        }
        let key = self.setting.identity.key(position);
        let listed = |it: &Listed| Some(it.values[(it.numbers.get(key)? - it.first) as usize]);
        self.listed.iter().find_map(listed).map(unpacked)
    }

    /// Each action with its value, if the tables know them all.
    fn values(&self, node: &Node) -> Result<Option<Vec<(Action, Value)>>> {
        let valued = |&action: &Action| {
            let next = node.play(action)?;
            let ends_turn = turns_between(node, &next) > 0 || next.outcome().is_some();
            Ok(self.value(&next).map(|value| (action, value.later(ends_turn.into()))))
        };
        node.actions().iter().map(valued).collect()
    }

    /// Builds and lists all that follows from a node. Even where its own table is there, a position
    /// that is not plain may have been listed only as its mirror image.
    fn cover(&mut self, node: &Node, progress: Progress<'_>) -> Result<()> {
        let root = node.clone().without_counting();
        let material = Material::new(
            &self.rules,
            node.position().pieces().filter_map(|(_, side, kind)| Some((side?, kind))),
        );
        loop {
            match Group::new(self, &[]).build(
                Some(&root),
                self.room_beside(&material, 0)?,
                progress,
            )? {
                Built::TooLarge => return Err(self.too_large(&material, OVERGROWN)),
                Built::Wanting(wanted) => self.build(&wanted, progress)?,
                Built::Done(_, listed) => {
                    self.listed.push(listed);
                    return Ok(());
                }
            }
        }
    }

    /// The best action and its value, unless the game is over. Of equals it takes a capture.
    fn best(&mut self, node: &Node, progress: Progress<'_>) -> Result<Option<(Action, Value)>> {
        if self.values(node)?.is_none() {
            self.cover(node, progress)?;
        }
        let worth = |(action, value): &(Action, Value)| {
            (value.worth_to(action.side(), 0), action.is_capture())
        };
        Ok(self.values(node)?.into_iter().flatten().max_by_key(worth))
    }

    /// Perfect play to the end of a position that one side wins.
    fn line(&mut self, node: &Node, progress: Progress<'_>) -> Result<Vec<Action>> {
        let (mut node, mut line) = (node.clone().without_counting(), Vec::new());
        while let Some((action, _)) = self.best(&node, progress)?.filter(|_| line.len() < MAX_LINE)
        {
            line.push(action);
            node = node.play(action)?;
        }
        Ok(line)
    }

    /// A perfect action in a node of few pieces. The tables that it needs are built first.
    pub fn choose(&mut self, node: &Node, progress: Progress<'_>) -> Result<Option<Choice>> {
        let Some((action, value)) = self.best(node, progress)? else { return Ok(None) };
        let mut line = vec![action];
        if value.margin != 0 {
            line.extend(self.line(&node.play(action)?, progress)?);
        }
        let depth = line.len() as u32;
        let score = match value.worth_to(action.side(), 0).0 {
            0 => Score::Lead(0),
            1.. => Score::Wins(depth),
            _ => Score::Loses(depth),
        };
        Ok(Some(Choice { action, score: Some(score), line, nodes: 0, depth }))
    }
}
