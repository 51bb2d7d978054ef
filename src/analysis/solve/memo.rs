//! The transposition table of the depth-first searches, which their threads share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// What is known of a position, in turns of both sides.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// The goal takes more than so many. [`u8::MAX`] stands for any number.
    pub more_than: u8,
    /// It takes so many at most, unless this is [`u8::MAX`].
    pub at_most: u8,
}

/// An entry is the upper 48 bits of a key and its bounds. The lower bits choose a pair of entries, of
/// which the first is kept for the deepest result.
pub struct Memo(Vec<[AtomicU64; 2]>);

const CHECK: u64 = !0xffff;

impl Memo {
    /// A table that suits a search of so many turns. It takes 128 MiB at most.
    pub fn new(turns: u32) -> Self {
        let most = if cfg!(target_family = "wasm") { 21 } else { 23 };
        let pairs = 1 << turns.saturating_mul(2).saturating_add(3).clamp(8, most);
        Self((0..pairs).map(|_| Default::default()).collect())
    }

    fn pair(&self, key: u64) -> &[AtomicU64; 2] {
        &self.0[key as usize & (self.0.len() - 1)]
    }

    pub fn get(&self, key: u64) -> Bounds {
        let mut entries = self.pair(key).iter().map(|entry| entry.load(Relaxed));
        match entries.find(|entry| (entry ^ key) & CHECK == 0) {
            Some(entry) => Bounds { more_than: entry as u8, at_most: (entry >> 8) as u8 },
            None => Bounds { more_than: 0, at_most: u8::MAX },
        }
    }

    pub fn put(&self, key: u64, bounds: Bounds) {
        let [deep, recent] = self.pair(key);
        let old = deep.load(Relaxed);
        let is_deep = (old ^ key) & CHECK == 0 || bounds.more_than >= old as u8;
        let entry = key & CHECK | u64::from(bounds.at_most) << 8 | u64::from(bounds.more_than);
        if is_deep { deep } else { recent }.store(entry, Relaxed);
    }
}
