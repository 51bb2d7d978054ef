//! The transposition table: what searches have found out about positions that they may meet again.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::kernel::{Action, Kind, Square};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    /// Only the evaluation is known.
    None,
    Lower,
    Upper,
    Exact,
}

/// An action in 16 bits: its target, and a hash that tells it from most others with that target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint(u16);

impl Hint {
    const NO_TARGET: usize = 1023;

    #[inline]
    pub fn of(action: Action) -> Self {
        let [from, partner] =
            [action.from(), action.partner()].map(|it| it.map_or(0, Square::index));
        let [kind, becomes] = [action.kind(), action.becomes()].map(|it| it.map_or(0, Kind::index));
        let hash = from + from / 64 + 5 * partner + 27 * kind + 7 * becomes;
        Self((action.to().map_or(Self::NO_TARGET, Square::index) << 6 | (hash % 64)) as u16)
    }

    pub fn target(self) -> Square {
        let index = usize::from(self.0 >> 6);
        if index == Self::NO_TARGET { Square::NONE } else { Square::new(index) }
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub value: i32,
    pub evaluation: i32,
    pub best: Option<Hint>,
    pub depth: i32,
    pub bound: Bound,
}

impl Entry {
    /// Whether it shows on which side of `beta` the value lies.
    pub fn decides(&self, beta: i32) -> bool {
        let needed = if self.value >= beta { Bound::Lower } else { Bound::Upper };
        self.bound == needed || self.bound == Bound::Exact
    }
}

/// Threads share it without locks. A slot's first word is mixed with its second, so that an entry
/// that two threads wrote at once fits no key.
pub struct Table(Vec<[AtomicU64; 2]>);

/// The low bits of the first word, which hold the best action in place of the key.
const BEST: u64 = 0xffff;

impl Table {
    const SLOT_BYTES: usize = 16;
    const MAX_MEGABYTES: usize = 1 << 14;

    pub fn for_nodes(nodes: u64) -> Self {
        Self::with_slots(nodes.saturating_mul(2).clamp(16, 1 << 19) as usize)
    }

    pub fn of_megabytes(megabytes: usize) -> Self {
        let slots = megabytes.clamp(1, Self::MAX_MEGABYTES) * ((1 << 20) / Self::SLOT_BYTES);
        Self::with_slots(slots)
    }

    /// It makes do with fewer if the memory is not there.
    fn with_slots(mut count: usize) -> Self {
        let mut slots = Vec::new();
        while slots.try_reserve_exact(count).is_err() && count > 16 {
            count /= 2;
        }
        slots.resize_with(count, Default::default);
        Self(slots)
    }

    #[inline]
    fn slot(&self, key: u64) -> &[AtomicU64; 2] {
        &self.0[(((key & 0xffff_ffff) * self.0.len() as u64) >> 32) as usize]
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let [check, data] = self.slot(key).each_ref().map(|word| word.load(Relaxed));
        let check = check ^ data;
        (data != 0 && (check ^ key) & !BEST == 0).then(|| Entry {
            value: (data as i64 >> 40) as i32,
            evaluation: ((data << 24) as i64 >> 40) as i32,
            best: (check as u16).checked_sub(1).map(Hint),
            depth: i32::from((data >> 8) as i8),
            bound: [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact][data as usize & 3],
        })
    }

    #[inline]
    pub fn put(&self, key: u64, mut entry: Entry) {
        if let Some(old) = self.get(key) {
            if old.depth > entry.depth + 3 && entry.bound != Bound::Exact {
                return;
            }
            entry.best = entry.best.or(old.best);
        }
        let field = |value: i32, bits: u32| u64::from(value.cast_unsigned()) & ((1 << bits) - 1);
        let data = field(entry.value, 24) << 40
            | field(entry.evaluation, 24) << 16
            | field(entry.depth, 8) << 8
            | 4
            | entry.bound as u64;
        let check = key & !BEST | entry.best.map_or(0, |best| best.0.wrapping_add(1).into());
        let [first, second] = self.slot(key);
        first.store(check ^ data, Relaxed);
        second.store(data, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_comes_back_whole_and_only_for_its_key() {
        let (table, key) = (Table::for_nodes(0), 0x1234_5678_9abc_def0);
        let (value, evaluation, best) = (-999_990, -500_000, Some(Hint(59_999)));
        table.put(key, Entry { value, evaluation, best, depth: -1, bound: Bound::Upper });
        let found = table.get(key).unwrap();
        assert_eq!((found.value, found.evaluation, found.best), (value, evaluation, best));
        assert!(found.depth == -1 && found.bound == Bound::Upper);
        assert!(table.get(key ^ 1 << 50).is_none());
    }
}
