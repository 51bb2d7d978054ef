//! What the tabs of a game are shown, in parts, so that only those that change are sent.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use crate::kernel::Side;
use crate::web::kept::Summary;

/// All that a game's tabs share. A tab that joins gets the latest, however busy the table is.
#[derive(Clone, Default, PartialEq)]
pub struct Snapshot {
    pub summary: Summary,
    /// Whether all that there is of the game is on disk.
    pub is_kept: bool,
    /// Each part as JSON, for each seat.
    parts: BTreeMap<(Option<Side>, &'static str), Arc<str>>,
}

fn json(value: &impl Serialize) -> Arc<str> {
    serde_json::to_string(value).expect("every key is a string").into()
}

/// Each side's seat, and none for a tab that plays both.
fn seats() -> impl Iterator<Item = Option<Side>> {
    Side::ALL.map(Some).into_iter().chain([None])
}

impl Snapshot {
    pub fn set(&mut self, part: &'static str, value: &impl Serialize) {
        let json = json(value);
        self.parts.extend(seats().map(|seat| ((seat, part), json.clone())));
    }

    /// Sets a part that depends on whose view a seat has.
    pub fn set_by_viewer<T: Serialize>(
        &mut self,
        part: &'static str,
        viewer: impl Fn(Option<Side>) -> Option<Side>,
        value: impl Fn(Option<Side>) -> T,
    ) {
        let mut made = BTreeMap::new();
        for seat in seats() {
            let json = made.entry(viewer(seat)).or_insert_with_key(|&viewer| json(&value(viewer)));
            self.parts.insert((seat, part), json.clone());
        }
    }

    /// Becomes `newer`, and tells whether that is a change.
    pub fn update(&mut self, newer: &Self) -> bool {
        *newer != std::mem::replace(self, newer.clone())
    }

    pub fn is_blank(&self) -> bool {
        self.parts.is_empty()
    }
}

/// The parts that one tab has been sent.
#[derive(Default)]
pub struct Sent {
    parts: BTreeMap<&'static str, Arc<str>>,
    /// The parts that it is never sent.
    pub withheld: &'static [&'static str],
    /// Members for the next message that are the tab's own, and no part of the game.
    pub extras: Vec<String>,
}

impl Sent {
    /// The message with what a tab in this seat has yet to see.
    pub fn catch_up(&mut self, snapshot: &Snapshot, seat: Option<Side>) -> String {
        let mut members = std::mem::take(&mut self.extras);
        for (&(owner, part), json) in &snapshot.parts {
            let is_shown = owner == seat && !self.withheld.contains(&part);
            if is_shown && self.parts.insert(part, json.clone()).as_ref() != Some(json) {
                members.push(format!("{part:?}:{json}"));
            }
        }
        format!("{{{}}}", members.join(","))
    }
}
