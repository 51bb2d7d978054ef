//! The keys of earlier positions, cheap to copy and to search.

use std::sync::{Arc, OnceLock};

use crate::kernel::state::{Action, share};

/// An earlier position.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub key: u64,
    /// A key of the pieces' squares alone. It is cheap to predict, so it is compared first.
    pub placement: u64,
    /// What was played in that position.
    pub action: Action,
}

/// The latest entries, and the rest in sealed pages that all later positions share.
#[derive(Clone, Debug, Default)]
pub struct History {
    latest: Vec<Entry>,
    earlier: Option<Arc<Page>>,
}

#[derive(Debug)]
struct Page {
    entries: Vec<Entry>,
    /// A bit for each placement on the page, to pass over most pages unread.
    filter: [u64; 16],
    /// For each entry, its [`Repetitions`] at the time, once they have been counted.
    counted: [OnceLock<Repetitions>; PAGE],
    earlier: Option<Arc<Page>>,
}

/// How often a position has stood, and how many actions ago it first did.
pub type Repetitions = (usize, usize);

const PAGE: usize = 32;

fn filter_bit(placement: u64) -> (usize, u64) {
    ((placement >> 60) as usize, 1 << (placement % 64))
}

impl History {
    #[inline(always)]
    pub fn push(&mut self, entry: Entry) {
        self.latest.push(entry);
        if self.latest.len() == PAGE {
            self.seal();
        }
    }

    /// Puts the latest entries on a page, be it full or not.
    #[inline(never)]
    pub fn seal(&mut self) {
        let mut filter = [0; 16];
        for entry in &self.latest {
            let (word, bit) = filter_bit(entry.placement);
            filter[word] |= bit;
        }
        let entries = self.latest.drain(..).collect();
        let (counted, earlier) = (Default::default(), self.earlier.take());
        self.earlier = Some(Arc::new(Page { entries, filter, counted, earlier }));
    }

    /// Whether the pieces have stood on these squares before.
    pub fn has_seen(&self, placement: u64) -> bool {
        let holds = |entries: &[Entry]| entries.iter().any(|entry| entry.placement == placement);
        holds(&self.latest) || self.pages_with(placement).any(|(_, page)| holds(&page.entries))
    }

    /// The repetitions of a position that follows this history. Its key is only worked out if needed.
    pub fn repetitions(&self, placement: u64, key: impl Fn() -> u64) -> Repetitions {
        let mut own_key = None;
        let mut is_same = |entry: &Entry| {
            entry.placement == placement && entry.key == *own_key.get_or_insert_with(&key)
        };
        let (mut count, mut span) = (1, 0);
        for (age, _) in (1..).zip(self.latest.iter().rev()).filter(|(_, entry)| is_same(entry)) {
            (count, span) = (count + 1, age);
        }
        // The youngest sealed entry keeps the count, so a long game is not read through again.
        let mut youngest = None;
        'pages: for (newer, page) in self.pages_with(placement) {
            let entries = (newer + 1..).zip(page.entries.iter().zip(&page.counted).rev());
            for (age, (_, counted)) in entries.filter(|(_, (entry, _))| is_same(entry)) {
                youngest.get_or_insert((counted, count, age));
                let (times, before) = counted.get().copied().unwrap_or((1, 0));
                (count, span) = (count + times, age + before);
                if counted.get().is_some() {
                    break 'pages;
                }
            }
        }
        if let Some((counted, later, age)) = youngest {
            counted.get_or_init(|| (count - later, span - age));
        }
        (count, span)
    }

    fn pages(&self) -> impl Iterator<Item = &Page> {
        std::iter::successors(self.earlier.as_deref(), |page| page.earlier.as_deref())
    }

    /// The pages that may hold a placement, youngest first, each with the number of entries after it.
    fn pages_with<'h>(&'h self, placement: u64) -> impl Iterator<Item = (usize, &'h Page)> {
        let (word, bit) = filter_bit(placement);
        let number = |newer: &mut usize, page: &'h Page| {
            Some((std::mem::replace(newer, *newer + page.entries.len()), page))
        };
        let numbered = self.pages().scan(self.latest.len(), number);
        numbered.filter(move |(_, page)| page.filter[word] & bit != 0)
    }

    /// The actions that were played, the latest first.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        let sealed = self.pages().flat_map(|page| page.entries.iter().rev());
        self.latest.iter().rev().chain(sealed).map(|entry| entry.action)
    }

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        if !(self.latest.is_empty() && other.latest.is_empty()) {
            self.latest.clone_from(&other.latest);
        }
        share(&mut self.earlier, &other.earlier);
    }
}

impl Drop for Page {
    /// Unlinks in a loop, since a long game's chain would overflow the stack.
    fn drop(&mut self) {
        let mut next = self.earlier.take();
        while let Some(mut page) = next.and_then(Arc::into_inner) {
            next = page.earlier.take();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::{Kind, Side, Square};

    #[test]
    fn kept_counts_agree_with_counting_afresh() {
        let keys: Vec<u64> = (0..500_u64).map(|ply| ply * ply % 23).collect();
        let mut history = History::default();
        for (ply, &key) in keys.iter().enumerate() {
            let count = keys[..=ply].iter().filter(|&&other| other == key).count();
            let first = keys.iter().position(|&other| other == key).unwrap();
            assert_eq!(history.repetitions(key % 5, || key), (count, ply - first));
            history.push(Entry {
                key,
                placement: key % 5,
                action: Action::new(0, Side::White, Kind::NONE, Square::NONE),
            });
        }
    }
}
