//! What one search has found out about positions that it may meet again.

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Bound {
    #[default]
    AtLeast,
    AtMost,
    Exact,
}

#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub key: u64,
    pub value: i32,
    /// The best action's place in the node's list.
    pub best: u16,
    pub depth: u8,
    pub bound: Bound,
}

pub struct Table(Vec<Entry>);

impl Table {
    /// 8 MiB.
    const MAX_ENTRIES: u64 = 1 << 19;

    /// Most nodes are leaves, which are not stored.
    pub fn for_nodes(nodes: u64) -> Self {
        let entries = (nodes / 2).clamp(16, Self::MAX_ENTRIES).next_power_of_two();
        Self(vec![Entry::default(); entries as usize])
    }

    fn slot(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        Some(self.0[self.slot(key)]).filter(|entry| entry.key == key)
    }

    pub fn put(&mut self, entry: Entry) {
        let slot = self.slot(entry.key);
        self.0[slot] = entry;
    }
}
