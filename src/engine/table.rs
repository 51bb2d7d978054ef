//! The transposition table: what searches have found out about positions that they may meet again.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use prefetch_index::prefetch_index;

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

pub struct Table {
    buckets: Vec<Bucket>,
    /// The size that it was asked for.
    pub bytes: usize,
}

/// A slot for a search of some depth and one for a leaf, so that the many leaves never displace the rest.
#[derive(Default)]
#[repr(align(32))]
struct Bucket([Slot; 2]);

/// Threads share it without locks. Its first word is mixed with its second, so that an entry that two
/// threads wrote at once fits no key.
#[derive(Default)]
struct Slot([AtomicU64; 2]);

/// The low bits of the first word, which hold the best action in place of the key.
const BEST: u64 = 0xffff;

impl Table {
    /// It makes do with less if the memory is not there.
    pub fn new(bytes: usize) -> Self {
        let (mut buckets, mut count) = (Vec::new(), (bytes / size_of::<Bucket>()).max(8));
        while buckets.try_reserve_exact(count).is_err() && count > 8 {
            count /= 2;
        }
        buckets.resize_with(count, Default::default);
        Self { buckets, bytes }
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        (((key & 0xffff_ffff) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline]
    fn slots(&self, key: u64) -> &[Slot; 2] {
        &self.buckets[self.index(key)].0
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch_index(&self.buckets, self.index(key));
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        self.slots(key).iter().find_map(|slot| slot.get(key))
    }

    #[inline]
    pub fn put(&self, key: u64, entry: Entry) {
        self.slots(key)[usize::from(entry.depth <= 0)].put(key, entry);
    }
}

impl Slot {
    #[inline]
    fn get(&self, key: u64) -> Option<Entry> {
        let [check, data] = self.0.each_ref().map(|word| word.load(Relaxed));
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
    fn put(&self, key: u64, mut entry: Entry) {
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
        let [first, second] = &self.0;
        first.store(check ^ data, Relaxed);
        second.store(data, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_comes_back_whole_and_only_for_its_key() {
        let (table, key) = (Table::new(0), 0x1234_5678_9abc_def0);
        let (value, evaluation, best) = (-999_990, -500_000, Some(Hint(59_999)));
        table.put(key, Entry { value, evaluation, best, depth: -1, bound: Bound::Upper });
        let found = table.get(key).unwrap();
        assert_eq!((found.value, found.evaluation, found.best), (value, evaluation, best));
        assert!(found.depth == -1 && found.bound == Bound::Upper);
        assert!(table.get(key ^ 1 << 50).is_none());
        table.put(key, Entry { depth: 1, ..found });
        table.put(key ^ 1 << 50, found);
        assert_eq!(table.get(key).map(|it| it.depth), Some(1));
    }
}
