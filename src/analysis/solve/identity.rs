//! When two positions are the same for a proof.
//!
//! A position's own key is for repetition, so it leaves counters out. A proof adds those that a rule
//! acts on. The clock of quiet moves is one only while counted draws are judged.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::reading::{closure, has_ending_by_action, has_part, in_play};
use crate::game::{Field, Role};
use crate::kernel::{Body, Edit, Number, Part, Position, Reads, Region, Rule, Rules, Slot};
use crate::notation::declared;

pub struct Identity {
    /// The counters that bear on play.
    counters: Vec<Slot>,
    /// The names of those that do not.
    idle: Vec<String>,
    /// What is legal depends on the action before.
    recalls_action: bool,
    /// A node may be over by the way in which it was reached, which only shows once its actions are listed.
    pub needs_actions: bool,
}

impl Identity {
    /// `counts` says whether counted endings are judged.
    pub fn new(rules: &Rules, counts: bool) -> Self {
        let clock = declared::clock(rules.schema()).map(Slot::Variable);
        let all = || rules.schema().fields().filter(|(field, _)| field.role != Role::State);
        let recalls = |rule: &Rule| {
            !matches!(rule.body, Body::Ending(_) | Body::Trigger { .. } | Body::Instead { .. })
                && has_part(rule, |it| {
                    closure(it).is_some_and(|uses| uses.reads.intersects(Reads::LAST_ACTION))
                })
        };
        let mut identity = Self {
            counters: Vec::new(),
            idle: all().map(|(field, _)| field.name.clone()).collect(),
            recalls_action: in_play(rules, counts).any(recalls),
            needs_actions: has_ending_by_action(rules, counts),
        };
        while let Some((field, slot)) = all().find(|&(field, slot)| {
            let mut acting = in_play(rules, counts).filter(|rule| !identity.only_counts(rule));
            identity.idle.contains(&field.name)
                && acting.any(|rule| may_read(rule, field, Some(slot) == clock))
        }) {
            identity.idle.retain(|name| *name != field.name);
            identity.counters.push(slot);
        }
        identity
    }

    /// Whether it makes no difference by which action a position was reached.
    pub fn ignores_last_action(&self) -> bool {
        !(self.recalls_action || self.needs_actions)
    }

    /// Whether a rule only keeps counters that have no bearing on play.
    pub fn only_counts(&self, rule: &Rule) -> bool {
        matches!(&rule.body, Body::Trigger { edit, .. } if self.ignores(edit))
    }

    /// Whether an edit leaves every position the same.
    pub fn ignores(&self, edit: &Edit) -> bool {
        let is_idle = |name: &str| self.idle.iter().any(|it| it == name);
        match edit {
            Edit::Set(name, _) => is_idle(&name.text),
            Edit::Mark(name, ..) => is_idle(&name.text),
            Edit::If(_, inner) | Edit::Opponent(inner) => self.ignores(inner),
            Edit::All(edits) => edits.iter().all(|it| self.ignores(it)),
            _ => false,
        }
    }

    /// The position's own key, with all else joined to it by exclusive or.
    #[inline]
    pub fn key(&self, position: &Position) -> u64 {
        let mut rest = 0;
        for &slot in &self.counters {
            for side in position.sides().iter() {
                match slot {
                    Slot::Variable(all) => all
                        .places()
                        .for_each(|it| rest = fold(rest, position.value(it, side) as u64)),
                    Slot::SquareMark(mark) => position
                        .members(mark.index(side))
                        .for_each(|it| rest = fold(rest, it.index() as u64)),
                    Slot::PieceMark(bits) => position.pieces().for_each(|(square, ..)| {
                        rest = fold(rest, bits.get(position.marks_at(square)).into())
                    }),
                    Slot::Link(_) => {}
                }
                rest = fold(rest, u64::MAX);
            }
        }
        if self.recalls_action {
            let last = (position.effects().action, &position.effects().victims);
            rest ^= BuildHasherDefault::<DefaultHasher>::default().hash_one(last);
        }
        position.key() ^ rest
    }
}

/// A key that tells one more number apart.
#[inline]
pub fn fold(key: u64, value: u64) -> u64 {
    let mixed = (key ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32)
}

/// A closure is taken to read every counter but the clock, which nearly every game has, unless it names that.
fn may_read(rule: &Rule, field: &Field, is_clock: bool) -> bool {
    has_part(rule, |part| match part {
        Part::Number(Number::Variable(name)) => *name.text == field.name,
        Part::Region(Region::Marked(name)) => *name.text == field.name,
        _ => closure(part).is_some_and(|uses| !is_clock || uses.names.contains(&*field.name)),
    })
}
